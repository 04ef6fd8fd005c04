"""Reading a `*.play.toml` file, strictly: a key that is misspelt would otherwise be a test that can't fail."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from openrts.english import suggestion
from openrts.formats import playvalues as read
from openrts.formats.errors import InputError
from openrts.formats.gamefolder import path_named
from openrts.formats.play import (
    FORMAT_VERSION,
    OUTCOMES,
    VERBS,
    Condition,
    Expectation,
    Facts,
    Firings,
    Mark,
    Order,
    Play,
    Sequence,
    Watch,
    is_object_name,
)
from openrts.formats.tomltext import entry_lines, read_toml, written_path
from openrts.formats.values import DIFFICULTIES

_CUES = ("frame", "after", "meanwhile")
_TIMING = (*_CUES, "delay", "until", "timeout")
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
            settings |= read.fields({key: value}, _SETTINGS)
        if key in _ENTRIES:
            entries = []
            for entry, start in zip(settings[key], chain(entry_starts, repeat(line)), strict=False):
                with blamed_on(path, start):
                    entries.append(_ENTRIES[key](entry, start))
            settings[key] = tuple(entries)

    _check_sequence(path, settings.get("orders", ()))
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
    allowed = ("do", *_TIMING, *optional, *(key for keys in needed for key in keys.split("|")))
    values = read.fields(entry, {key: _ORDER_FIELDS[key] for key in allowed})
    what = f"{'an' if verb[0] in 'aeiou' else 'a'} {verb} order"
    for keys in needed:
        _need_one(entry, keys.split("|"), what)
    if len(cues := [key for key in _CUES if key in entry]) > 1:
        raise ValueError(f"{what} needs {cues[0]} or {cues[1]}, not both")
    if values.get("all") and "at" in values:
        raise ValueError("all goes with a target, and not with at")
    if "global" in values:
        values["global_"] = values.pop("global")
    return Order(**values, line=line)


def _check_sequence(path: Path, orders: tuple[Order, ...]) -> None:
    """Refuse an order with nothing to follow, and an ending that nothing waits for."""
    if orders and orders[0].follows:
        raise InputError(
            path, "the first order needs frame or after, as there is none for it to follow", orders[0].line
        )
    is_awaited = False
    for order in reversed(orders):
        if not is_awaited and (order.until is not None or order.timeout is not None):
            problem = "until and timeout say when the next order starts, but no order waits for this one to finish"
            raise InputError(path, problem, order.line)
        is_awaited = is_awaited if order.meanwhile else order.follows


@contextmanager
def blamed_on(path: Path, line: int | None) -> Iterator[None]:
    """Turn a ValueError about an entry of a play file into an error that names its line."""
    try:
        yield
    except ValueError as error:
        raise InputError(path, str(error), line) from None


def _read_mark(entry: dict[str, Any], _line: int | None) -> Mark:
    values = read.fields(entry, {"frame": read.count, "text": read.text})
    if len(values) < 2:
        raise ValueError("a mark needs a frame and a text")
    return Mark(**values)


def _read_watch(entry: dict[str, Any], line: int | None) -> Watch:
    readers = {
        "name": read.text,
        "box": read.list_of(read.place, 2),
        "route": read.list_of(read.place),
        "width": read.count,
        "who": read.who,
    }
    values = read.fields(entry, readers)
    _need_one(entry, ["name"], "a watch")
    _need_one(entry, ["box", "route"], "a watch")
    return Watch(**values, line=line)


def _read_expectation(entry: dict[str, Any], line: int | None) -> Expectation:
    if "sequence" in entry:
        names = read.fields(entry, {"sequence": read.list_of(read.text)})["sequence"]
        if not names:
            raise ValueError("a sequence needs a trigger")
        return Sequence(names, line)
    if entry.keys() & {"trigger", "watch", "record"}:
        values = read.fields(entry, _FIRING_FIELDS)
        _need_one(entry, ["trigger", "watch", "record"], "an expectation")
        return Firings(**values, line=line)
    if entry.keys().isdisjoint(_SUBJECTS):
        raise ValueError(f"an expectation needs one of trigger, sequence, watch, record, {', '.join(_SUBJECTS)}")
    return _read_facts(entry, line)


def _condition(value: Any) -> Condition:
    if isinstance(value, str):
        return value
    if not isinstance(value, dict) or value.keys().isdisjoint(("trigger", "watch", *_SUBJECTS)):
        raise TypeError(
            f"the name of a trigger or a watch, or a table with one of trigger, watch, {', '.join(_SUBJECTS)}"
        )
    if value.keys() & {"trigger", "watch"}:
        _need_one(value, ["trigger", "watch"], "a condition")
        return Firings(**read.fields(value, {"trigger": read.text, "watch": read.text, "fires": read.ordinal}))
    if "frame" in value:
        raise ValueError("a condition has no frame, as it is judged until it holds")
    return _read_facts(value, None)


def _read_facts(entry: dict[str, Any], line: int | None) -> Facts:
    subject = next(key for key in _SUBJECTS if key in entry)
    known = {key: entry[key] for key in (subject, "frame") if key in entry}
    values = read.fields(known, _ORDER_FIELDS | {"cell": read.place, "game": read.table})
    facts = {key: value for key, value in entry.items() if key not in known} | values.get("game", {})
    if not facts:
        raise ValueError(f"this table says nothing about its {subject}")
    return Facts(subject, values[subject], facts, values.get("frame"), line)


def _need_one(entry: dict[str, Any], keys: list[str], what: str) -> None:
    given = sum(key in entry for key in keys)
    if given != 1:
        raise ValueError(f"{what} needs {' or '.join(keys)}{', not both' if given else ''}")


def _path(value: Any) -> Path:
    return written_path(read.text(value))


def _group_name(value: Any) -> str:
    if not read.text(value) or is_object_name(value):
        raise TypeError("a word with no : or # in it")
    return str(value)


def _times(value: Any) -> Any:
    if isinstance(value, dict) and value:
        return read.fields(value, {"min": read.count, "max": read.count})
    return read.count(value)


def _version(value: Any) -> int:
    if read.count(value) > FORMAT_VERSION:
        raise ValueError(f"this file is of format {value}, which needs a later openrts")
    return int(value)


_SETTINGS: dict[str, Callable[[Any], Any]] = {
    "version": _version,
    "map": _path,
    "game": _path,
    "rules": read.list_of(_path),
    "engine": read.text,
    "encoding": read.text,
    "difficulty": read.one_of(DIFFICULTIES),
    "seed": read.integer,
    "frames": read.count,
    "players": lambda value: read.list_of(read.text)(value) if isinstance(value, list) else read.count(value),
    "globals": read.list_of(read.count),
    "outcome": read.one_of(OUTCOMES),
    **dict.fromkeys(("orders", "watch", "expect", "marks"), read.list_of(read.table)),
}
_ORDER_FIELDS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("do", "house", "type", "goal"), read.text),
    **dict.fromkeys(("after", "until"), _condition),
    **dict.fromkeys(("meanwhile", "all", "on", "strict"), read.flag),
    "name": _group_name,
    "via": read.list_of(read.place),
    **dict.fromkeys(("frame", "delay", "timeout", "amount", "local", "global"), read.count),
    **dict.fromkeys(("who", "target", "by"), read.who),
    **dict.fromkeys(("to", "at"), read.place),
}
_FIRING_FIELDS: dict[str, Callable[[Any], Any]] = {
    "trigger": read.text,
    "watch": read.text,
    "record": read.table,
    "fires": _times,
    "frames": read.list_of(read.count),
    "between": read.list_of(read.count, 2),
    "never": read.flag,
}
_ENTRIES: dict[str, Callable[[dict[str, Any], int | None], Any]] = {
    "orders": read_order,
    "watch": _read_watch,
    "expect": _read_expectation,
    "marks": _read_mark,
}
