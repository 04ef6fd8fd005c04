"""This module reads a CSF file, the string table of Red Alert 2."""

import re
import struct
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from openrts.formats import limits
from openrts.formats.errors import InputError

ANY_LANGUAGE = -1
_HEADER = struct.Struct("<4s5i")
_LABEL = struct.Struct("<4sII")
_STRING = struct.Struct("<4sI")
_LENGTH = struct.Struct("<I")
_INVERTED = bytes(range(255, -1, -1))
_SPARE_SPACES = re.compile(r"(?<![^\n\t ]) | (?= *+(?:[\n\t]|\Z))")


class Csf(NamedTuple):
    language: int
    texts: dict[str, bytes]  # by label in lower case, and as stored, since a map shows few of them
    damaged_at: int | None  # the offset of the record at which the game stops reading, if that is before the end


def text_of(stored: bytes) -> str:
    """Decode one of a table's texts, without the spaces that the game drops."""
    return _SPARE_SPACES.sub("", stored.translate(_INVERTED).decode("utf-16-le", "replace"))


@lru_cache(maxsize=8)
def read_csf(path: Path, data: bytes) -> Csf:
    """As in the game, the first use of a label counts, and the labels before a damaged record are kept."""
    if len(data) < _HEADER.size or not data.startswith(b" FSC"):
        raise InputError(path, "is not a string table: it does not begin with a CSF header")
    _, version, labels, strings, _, language = _HEADER.unpack_from(data)
    if max(labels, strings) > limits.STRINGS:
        raise InputError(path, f"has more than {limits.STRINGS:,} labels or strings, which is the limit")
    language = language if version >= 2 else 0
    texts: dict[str, bytes] = {}
    at = _HEADER.size
    for _ in range(labels):
        try:
            label, text, at = _read_label(data, at)
        except (struct.error, ValueError):
            return Csf(language, texts, at)
        texts.setdefault(label, text)
    return Csf(language, texts, None)


def _read_label(data: bytes, at: int) -> tuple[str, bytes, int]:
    """Return a label, its first string, and the offset of the next label."""
    tag, count, length = _LABEL.unpack_from(data, at)
    if tag != b" LBL":
        raise ValueError(tag)
    start = at + _LABEL.size
    at = start + length
    label, first = data[start:at], b""
    for index in range(count):  # each turn moves on through the data or raises, whatever the count claims
        tag, length = _STRING.unpack_from(data, at)
        start = at + _STRING.size
        at = start + 2 * length
        if index == 0:
            first = data[start:at]
        if tag == b"WRTS":
            at += _LENGTH.size + _LENGTH.unpack_from(data, at)[0]
        elif tag != b" RTS":
            raise ValueError(tag)
    if at > len(data):
        raise ValueError(at)
    return label.decode("latin-1").lower(), first, at
