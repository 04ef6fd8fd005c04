"""Reading a `*.play.toml` file, strictly: a key that is misspelt would otherwise be a test that can't fail."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import fields
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from openrts.english import suggestion
from openrts.formats.errors import InputError
from openrts.formats.gamefolder import path_named
from openrts.formats.play import (
    DIFFICULTIES,
    FORMAT_VERSION,
    OUTCOMES,
    VERBS,
    Expectation,
    Facts,
    Firings,
    Order,
    Place,
    Play,
    Selector,
    Sequence,
    Watch,
    Who,
)
from openrts.formats.tomltext import entry_lines, read_toml, written_path
from openrts.formats.values import waypoint_number

_LARGEST = 2**31 - 1
_SUBJECTS = ("who", "house", "cell", "local", "global", "game")


def read_play(path: Path) -> Play:
    document, text = read_toml(path)
    if not document:
        raise InputError(path, "is empty")

    lines = entry_lines(text)
    settings: dict[str, Any] = {}
    for key, value in document.items():
        line, *entry_starts = lines.get(key, [None])
        with blamed_on(path, line):
            settings |= _read_fields({key: value}, _SETTINGS)
        if key in _ENTRIES:
            entries = []
            for entry, start in zip(settings[key], chain(entry_starts, repeat(line)), strict=False):
                with blamed_on(path, start):
                    entries.append(_ENTRIES[key](entry, start))
            settings[key] = tuple(entries)

    settings.pop("version", None)
    for key in settings.keys() & {"map", "game"}:
        settings[key] = path_named(path.parent, settings[key])
    settings["rules"] = tuple(path_named(path.parent, name) for name in settings.get("rules", ()))
    return Play(path=path, **settings)


def read_order(entry: dict[str, Any], line: int | None = None) -> Order:
    """One order from its table. Raises ValueError, saying what is wrong."""
    verb = entry.get("do")
    if not isinstance(verb, str):
        raise ValueError('an order needs a verb, as in do = "move"')
    if verb not in VERBS:
        raise ValueError(f"there is no order {verb!r}{suggestion(verb, VERBS)}")
    needed, optional = VERBS[verb]
    allowed = ("do", "frame", "after", "delay", *optional, *(key for keys in needed for key in keys.split("|")))
    values = _read_fields(entry, {key: _ORDER_FIELDS[key] for key in allowed})
    for keys in ("frame|after", *needed):
        _need_one(entry, keys.split("|"), f"a {verb} order")
    if "global" in values:
        values["global_"] = values.pop("global")
    return Order(**values, line=line)


@contextmanager
def blamed_on(path: Path, line: int | None) -> Iterator[None]:
    """Turn a ValueError about an entry of a play file into an error that names its line."""
    try:
        yield
    except ValueError as error:
        raise InputError(path, str(error), line) from None


def _read_watch(entry: dict[str, Any], line: int | None) -> Watch:
    readers = {"name": _text, "box": _list_of(_place, 2), "route": _list_of(_place), "width": _count, "who": _who}
    values = _read_fields(entry, readers)
    _need_one(entry, ["name"], "a watch")
    _need_one(entry, ["box", "route"], "a watch")
    return Watch(**values, line=line)


def _read_expectation(entry: dict[str, Any], line: int | None) -> Expectation:
    if "sequence" in entry:
        names = _read_fields(entry, {"sequence": _list_of(_text)})["sequence"]
        if not names:
            raise ValueError("a sequence needs a trigger")
        return Sequence(names, line)
    if entry.keys() & {"trigger", "watch", "record"}:
        values = _read_fields(entry, _FIRING_FIELDS)
        _need_one(entry, ["trigger", "watch", "record"], "an expectation")
        return Firings(**values, line=line)
    subject = next((key for key in _SUBJECTS if key in entry), None)
    if subject is None:
        raise ValueError(f"an expectation needs one of trigger, sequence, watch, record, {', '.join(_SUBJECTS)}")
    known = {key: entry[key] for key in (subject, "frame") if key in entry}
    values = _read_fields(known, _ORDER_FIELDS | {"cell": _place, "game": _table})
    facts = {key: value for key, value in entry.items() if key not in known} | values.get("game", {})
    if not facts:
        raise ValueError(f"this expectation says nothing about its {subject}")
    return Facts(subject, values[subject], facts, values.get("frame"), line)


def _read_fields(entry: dict[str, Any], readers: dict[str, Callable[[Any], Any]]) -> dict[str, Any]:
    values = {}
    for key, value in entry.items():
        if key not in readers:
            raise ValueError(f"{key!r} doesn't belong here{suggestion(key, readers)}")
        try:
            values[key] = readers[key](value)
        except TypeError as wanted:
            raise ValueError(f"{key} must be {wanted}, not {value!r:.60}") from None
    return values


def _need_one(entry: dict[str, Any], keys: list[str], what: str) -> None:
    given = sum(key in entry for key in keys)
    if given != 1:
        raise ValueError(f"{what} needs {' or '.join(keys)}{', not both' if given else ''}")


# Each reader returns its value, or raises TypeError with what it wanted.


def _of_type(kind: type, wanted: str) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise TypeError(wanted)
        return value

    return read


_text = _of_type(str, "text in quotes")
_flag = _of_type(bool, "true or false")
_table = _of_type(dict, "a table in { }")
_integer = _of_type(int, "a whole number")


def _count(value: Any) -> int:
    if type(value) is not int or not 0 <= value <= _LARGEST:
        raise TypeError(f"a whole number from 0 to {_LARGEST:,}")
    return value


def _list_of(read_item: Callable[[Any], Any], length: int | None = None) -> Callable[[Any], tuple[Any, ...]]:
    def read(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or length not in (None, len(value)):
            raise TypeError(f"a list of {length} in [ ]" if length else "a list in [ ]")
        try:
            return tuple(map(read_item, value))
        except TypeError as wanted:
            raise TypeError(f"a list in which each is {wanted}") from None

    return read


def _one_of(choices: Collection[str]) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if not isinstance(value, str) or value not in choices:
            raise TypeError(f"one of {', '.join(choices)}")
        return value

    return read


def _place(value: Any) -> Place:
    match value:
        case [int(x), int(y)]:
            return x, y
        case {"waypoint": int(number)} | int(number):
            return number
        case str() if value.isascii() and value.isalpha() and len(value) <= 2:
            return waypoint_number(value) or 0
    raise TypeError("a cell, as [x, y], or a waypoint")


def _who(value: Any) -> Who:
    if isinstance(value, str | Selector):
        return value
    if not isinstance(value, dict) or not value:
        raise TypeError('an object\'s name, as "Units:0", or a table, as { house = "Nod" }')
    kinds = _one_of(("vehicle", "infantry", "aircraft", "building"))
    return Selector(**_read_fields(value, {field.name: _text for field in fields(Selector)} | {"kind": kinds}))


def _path(value: Any) -> Path:
    return written_path(_text(value))


def _times(value: Any) -> Any:
    if isinstance(value, dict) and value:
        return _read_fields(value, {"min": _count, "max": _count})
    return _count(value)


def _version(value: Any) -> int:
    if _count(value) > FORMAT_VERSION:
        raise ValueError(f"this file is of format {value}, which needs a later openrts")
    return int(value)


_SETTINGS: dict[str, Callable[[Any], Any]] = {
    "version": _version,
    "map": _path,
    "game": _path,
    "rules": _list_of(_path),
    "engine": _text,
    "encoding": _text,
    "difficulty": _one_of(DIFFICULTIES),
    "seed": _integer,
    "frames": _count,
    "players": lambda value: _list_of(_text)(value) if isinstance(value, list) else _count(value),
    "globals": _list_of(_count),
    "outcome": _one_of(OUTCOMES),
    **dict.fromkeys(("orders", "watch", "expect"), _list_of(_table)),
}
_ORDER_FIELDS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("do", "after", "house", "type"), _text),
    **dict.fromkeys(("frame", "delay", "amount", "local", "global"), _count),
    **dict.fromkeys(("who", "target", "by"), _who),
    **dict.fromkeys(("to", "at"), _place),
}
_FIRING_FIELDS: dict[str, Callable[[Any], Any]] = {
    "trigger": _text,
    "watch": _text,
    "record": _table,
    "fires": _times,
    "frames": _list_of(_count),
    "between": _list_of(_count, 2),
    "never": _flag,
}
_ENTRIES: dict[str, Callable[[dict[str, Any], int | None], Any]] = {
    "orders": read_order,
    "watch": _read_watch,
    "expect": _read_expectation,
}
