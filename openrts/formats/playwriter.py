"""Writing a play file that a person can read, and that `read_play` reads back as the same `Play`."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from openrts.formats.output import inert, write_whole
from openrts.formats.play import Facts, Play

_LISTS = ("orders", "watch", "expect")
_ALWAYS = ("difficulty", "seed", "frames")  # so that the file means the same if a default changes
_FIRST = ("frame", "after", "delay", "do")


def write_play(path: Path, play: Play, heading: str = "", comments: Sequence[str] = ()) -> None:
    """`comments` go above the orders, one each."""
    write_whole(path, "\n".join(_lines(play, path.parent, heading, comments)) + "\n", is_play_file=True)


def _lines(play: Play, folder: Path, heading: str, comments: Sequence[str]) -> Iterator[str]:
    if heading:
        yield f"# {inert(heading)}"
    for key, value in (_given(play) | {key: getattr(play, key) for key in _ALWAYS}).items():
        if key not in ("path", *_LISTS):
            yield f"{key} = {_spell(value, folder)}"
    for key in _LISTS:
        if entries := getattr(play, key):
            yield f"\n{key} = ["
            for entry, comment in zip(entries, chain(comments if key == "orders" else (), repeat("")), strict=False):
                if comment:
                    yield f"  # {inert(comment)}"
                yield f"  {_spell(entry, folder)},"
            yield "]"


def _given(entry: Any) -> dict[str, Any]:
    """The fields that differ from their defaults, by their keys in the file."""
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


def _spell(value: Any, folder: Path) -> str:
    if is_dataclass(value):
        value = _given(value)
    if isinstance(value, Path):
        value = _seen_from(folder, value)
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_spell(each, folder)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(_spell(each, folder) for each in value) + "]"
    if isinstance(value, str):
        return '"' + "".join(map(_escaped, value)) + '"'
    return json.dumps(value)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _spell(key, Path())


def _escaped(character: str) -> str:
    if character in '"\\':
        return f"\\{character}"
    return character if character.isprintable() else f"\\U{ord(character):08X}"


def _seen_from(folder: Path, path: Path) -> str:
    """Relative, so that the two can be moved together, unless they have nothing in common."""
    folder, path = folder.resolve(), path.parent.resolve() / path.name
    if folder.parts[:2] != path.parts[:2]:
        return path.as_posix()
    return Path(os.path.relpath(path, folder)).as_posix()
