"""Reading the values of a play file. Each reader returns its value, or raises TypeError with what it wanted."""

from collections.abc import Callable, Collection
from typing import Any

from openrts.english import suggestion
from openrts.formats.play import Place, Selector, Who
from openrts.formats.values import waypoint_number

_LARGEST = 2**31 - 1


def fields(entry: dict[str, Any], readers: dict[str, Callable[[Any], Any]]) -> dict[str, Any]:
    """Read each value of a table with the reader for its key. Raises ValueError."""
    values = {}
    for key, value in entry.items():
        if key not in readers:
            raise ValueError(f"{key!r} doesn't belong here{suggestion(key, readers)}")
        try:
            values[key] = readers[key](value)
        except TypeError as wanted:
            raise ValueError(f"{key} must be {wanted}, not {value!r:.60}") from None
    return values


def _of_type(kind: type, wanted: str) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise TypeError(wanted)
        return value

    return read


text = _of_type(str, "text in quotes")
flag = _of_type(bool, "true or false")
table = _of_type(dict, "a table in { }")
integer = _of_type(int, "a whole number")


def count(value: Any) -> int:
    if type(value) is not int or not 0 <= value <= _LARGEST:
        raise TypeError(f"a whole number from 0 to {_LARGEST:,}")
    return value


def list_of(read_item: Callable[[Any], Any], length: int | None = None) -> Callable[[Any], tuple[Any, ...]]:
    def read(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or length not in (None, len(value)):
            raise TypeError(f"a list of {length} in [ ]" if length else "a list in [ ]")
        try:
            return tuple(map(read_item, value))
        except TypeError as wanted:
            raise TypeError(f"a list in which each is {wanted}") from None

    return read


def one_of(choices: Collection[str]) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if not isinstance(value, str) or value not in choices:
            raise TypeError(f"one of {', '.join(choices)}")
        return value

    return read


def place(value: Any) -> Place:
    match value:
        case [int(x), int(y)]:
            return x, y
        case {"waypoint": int(number)} | int(number):
            return number
        case str() if value.isascii() and value.isalpha() and len(value) <= 2:
            return waypoint_number(value) or 0
    raise TypeError("a cell, as [x, y], or a waypoint")


def who(value: Any) -> Who:
    if isinstance(value, str | Selector):
        return value
    if isinstance(value, list | tuple) and value:
        return tuple(map(who, value))
    if not isinstance(value, dict) or not value:
        raise TypeError('an object\'s name, as "Units:0", a group\'s name, or a table, as { house = "Nod" }')
    if "within" in value and "near" not in value:
        raise ValueError("within is a distance from near, so this selector needs near")
    return Selector(**fields(value, _SELECTOR_FIELDS))


def ordinal(value: Any) -> int:
    if type(value) is not int or not 1 <= value <= _LARGEST:
        raise TypeError("a whole number from 1 up")
    return value


def _one_or_more(read_item: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: (list_of(read_item) if isinstance(value, list | tuple) and value else read_item)(value)


_SELECTOR_FIELDS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("tag", "team", "group"), text),
    **dict.fromkeys(("house", "type"), _one_or_more(text)),
    "kind": _one_or_more(one_of(("vehicle", "infantry", "aircraft", "building"))),
    "visible": flag,
    "without": who,
    "nth": _one_or_more(ordinal),
    "near": place,
    "within": count,
    "limit": ordinal,
}
