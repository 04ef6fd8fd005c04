"""These functions read numbers, lists and waypoint letters as the game does, which never fails on a bad one."""

import math
import re
from functools import lru_cache

Cell = tuple[int, int]
"""A cell is given by its x and y."""
DIFFICULTIES = ("easy", "normal", "hard")

_INTEGER = re.compile(r"\s*([+-]?)0*([0-9]{1,30})", re.ASCII)
_HEXADECIMAL = re.compile(r"[0-9a-fA-F]{1,30}")
_FLOAT = re.compile(r"\s*[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?", re.ASCII)
_LETTERS = re.compile(r"[A-Za-z]+")


def _int32(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


@lru_cache(maxsize=16384)
def atoi(text: str) -> int:
    """Return the whole number that `text` starts with, wrapped to 32 bits, or 0 if there is none."""
    if len(text) < 10 and text.isascii() and text.isdigit():
        return int(text)
    match = _INTEGER.match(text)
    return _int32(int(match[1] + match[2])) if match else 0


@lru_cache(maxsize=4096)
def parse_int(text: str, default: int = 0) -> int:
    """Read a setting's whole number, which unlike a row's field may be hexadecimal, as in `$1F` or `1Fh`."""
    if text.startswith("$") or text.endswith(("h", "H")):
        match = _HEXADECIMAL.match(text.removeprefix("$"))
        return _int32(int(match[0], 16)) if match else default
    return atoi(text)


@lru_cache(maxsize=4096, typed=True)
def parse_float(text: str, default: float = 0.0) -> float:
    """Return the number that `text` starts with. A percent sign anywhere divides it by 100."""
    match = _FLOAT.match(text)
    if not match or not math.isfinite(number := float(match[0])):
        return default
    number = min(max(number, -(2.0**31)), 2.0**31)
    return number / 100 if "%" in text else number


def parse_bool(text: str, default: bool = False) -> bool:
    """Only the first letter counts."""
    first = text[:1].upper()
    if first in ("Y", "T", "1"):
        return True
    return False if first in ("N", "F", "0") else default


@lru_cache(maxsize=4096)
def parse_list(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def parse_ranges(text: str) -> list[int]:
    """Return every number that a list such as `2, 27-38` covers. Only our own tables write numbers so."""
    runs = (field.split("-") for field in split_fields(text))
    return [number for run in runs for number in range(int(run[0]), int(run[-1]) + 1)]


def split_fields(text: str) -> list[str]:
    """Return a row's fields. The game skips empty ones, so `,,` moves the rest up."""
    fields = text.split(",")
    return [field for field in fields if field] if "" in fields else fields


@lru_cache(maxsize=2048)
def waypoint_number(letters: str, most: int = 2) -> int | None:
    """`A` is waypoint 0 and `AA` is 26. Only so many letters are read, and with none there is no waypoint."""
    match = _LETTERS.match(letters, 0, most)
    if not match:
        return None
    number = 0
    for letter in match[0].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def optional_name(text: str) -> str | None:
    """Return a reference as written, or None for the spellings of "nothing"."""
    return None if text.lower() in ("", "none", "<none>") else text
