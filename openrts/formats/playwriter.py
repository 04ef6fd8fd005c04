"""This module writes a play file that a person can read, and that `read_play` reads back as the same `Play`."""

import os
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Array, Item

from openrts.formats.output import write_whole
from openrts.formats.play import Facts, Play
from openrts.terminal import inert

_INDENT = "  "
_LISTS = ("orders", "watch", "expect", "marks")
_ALWAYS = ("difficulty", "seed", "frames")  # so that the file means the same if a default changes
_FIRST = ("frame", "after", "meanwhile", "delay", "do")


def write_play(path: Path, play: Play, heading: str = "", comments: Sequence[str] = ()) -> None:
    """Write `play` to `path`. The heading opens the file, and each of `comments` stands above one order."""
    document = tomlkit.document()
    if heading:
        document.add(tomlkit.comment(inert(heading)))
    for key, value in (_given(play) | {key: getattr(play, key) for key in _ALWAYS}).items():
        if key not in ("path", *_LISTS):
            document[key] = _item(value, path.parent)
    for key in _LISTS:
        if entries := [_item(entry, path.parent) for entry in getattr(play, key)]:
            document.add(tomlkit.nl())
            document[key] = _one_to_a_line(entries, comments if key == "orders" else ())
    write_whole(path, "".join(map(_visible, document.as_string())), is_play_file=True)


def _one_to_a_line(entries: list[Item], comments: Sequence[str]) -> Array:
    array = tomlkit.array()
    for entry, comment in zip(entries, chain(comments, repeat("")), strict=False):
        if comment:
            array.add_line(comment=inert(comment), indent=_INDENT)
        array.add_line(entry, indent=_INDENT)
    array.add_line(indent="")
    return array


def _given(entry: Any) -> dict[str, Any]:
    """Return the fields that differ from their defaults, by their keys in the file."""
    if isinstance(entry, Facts):
        timing = {} if entry.frame is None else {"frame": entry.frame}
        return (
            {"game": entry.facts} if entry.subject == "game" else {entry.subject: entry.which} | entry.facts
        ) | timing
    values = {
        field.name.rstrip("_"): getattr(entry, field.name)
        for field in fields(entry)
        if field.name != "line" and getattr(entry, field.name) != field.default
    }
    return {key: values[key] for key in _FIRST if key in values} | values


def _item(value: Any, folder: Path) -> Item:
    if is_dataclass(value):
        value = _given(value)
    if isinstance(value, dict):
        table = tomlkit.inline_table().append(None, tomlkit.ws(" "))
        table.update({key: _item(each, folder) for key, each in value.items()})
        return table.append(None, tomlkit.ws(" "))
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(_item(each, folder) for each in value)
        return array
    item: Item = tomlkit.item(_seen_from(folder, value) if isinstance(value, Path) else value)
    return item


def _visible(character: str) -> str:
    """TOML lets a string hold invisible characters, which would mislead whoever reads the file."""
    return character if character.isprintable() or character == "\n" else f"\\U{ord(character):08X}"


def _seen_from(folder: Path, path: Path) -> str:
    """Make a path relative, so that the two files can be moved together, unless they share no folder."""
    folder, path = folder.resolve(), path.parent.resolve() / path.name
    if folder.parts[:2] != path.parts[:2]:
        return path.as_posix()
    return Path(os.path.relpath(path, folder)).as_posix()
