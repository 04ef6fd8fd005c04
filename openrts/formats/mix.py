"""A MIX archive finds its members by a checksum of their names, in an index that may be encrypted."""

import base64
import zlib
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from construct import Int16ul, Int32ul, Struct

from openrts.formats.errors import InputError
from openrts.formats.text import check_size

_HEADER = Struct("count" / Int16ul, "body_size" / Int32ul)
_HEADER_SIZE, _FLAGS_SIZE, _ENTRY_SIZE = 6, 4, 12
_ENCRYPTED = 2

# The index is under Blowfish, whose key is stored in two RSA blocks. This is the public key that opens them.
_MODULUS = int.from_bytes(base64.b64decode("AihRvNoIbTn85FZRYNZRcT+i6KpU+maCsEqr3Q5q+LDB5tH7Tz2qQ38V")[2:])
_EXPONENT = 0x10001
_RSA_BLOCK, _KEY_SOURCE_SIZE, _KEY_SIZE, _CIPHER_BLOCK = 40, 80, 56, 8


@lru_cache(maxsize=4096)
def member_id(name: str) -> int:
    """Return the CRC-32 of the name in capitals, padded to whole words in the game's own way."""
    data = name.upper().encode("latin-1", "replace")
    if spare := len(data) % 4:
        data += bytes([spare]) + data[-spare:][:1] * (3 - spare)
    return zlib.crc32(data)


@lru_cache(maxsize=8)
def _member_ids(names: frozenset[str]) -> frozenset[int]:
    return frozenset(map(member_id, names))


def blowfish_key(source: bytes) -> bytes:
    blocks = (int.from_bytes(source[start : start + _RSA_BLOCK], "little") for start in (0, _RSA_BLOCK))
    plain = (pow(block, _EXPONENT, _MODULUS).to_bytes(_RSA_BLOCK, "little")[:-1] for block in blocks)
    return b"".join(plain)[:_KEY_SIZE]


@dataclass(frozen=True, slots=True)
class Extent:
    """An extent is a run of bytes in a file. `path` names it for people, as in `TibSun.MIX/local.mix/rules.ini`."""

    path: Path
    file: Path
    start: int
    size: int
    modified: int = 0  # the file's time stamp, which makes an extent a safe key for a cache

    @classmethod
    def whole(cls, path: Path) -> "Extent":
        status = path.stat()
        return cls(path, path, 0, status.st_size, status.st_mtime_ns)

    def read(self, offset: int = 0, count: int | None = None) -> bytes:
        if count is None:
            count = self.size - offset
            check_size(self.path, count)
        try:
            with self.file.open("rb") as file:
                file.seek(self.start + offset)
                data = file.read(max(0, min(count, self.size - offset)))
        except OSError as error:
            raise InputError(self.path, f"can't be read: {error.strerror}") from error
        if len(data) < count:
            raise InputError(self.path, "is cut short")
        return data


class Archive:
    """An archive reads only its index. Members stay on disk until they are asked for."""

    def __init__(self, extent: Extent) -> None:
        self.extent = extent
        index, self._body = _read_index(extent)
        entries = np.frombuffer(index, "<u4").reshape(-1, 3).tolist()
        self._members: dict[int, tuple[int, int]] = {key: (offset, size) for key, offset, size in entries}

    def __contains__(self, name: str) -> bool:
        return member_id(name) in self._members

    def holds_any(self, names: frozenset[str]) -> bool:
        return not self._members.keys().isdisjoint(_member_ids(names))

    def find(self, name: str) -> Extent | None:
        if (member := self._members.get(member_id(name))) is None:
            return None
        offset, size = member
        if self._body + offset + size > self.extent.size:
            raise InputError(self.extent.path, f"is cut short: {name} lies past its end")
        return replace(
            self.extent, path=self.extent.path / name, start=self.extent.start + self._body + offset, size=size
        )


def _read_index(extent: Extent) -> tuple[bytes, int]:
    """Return the index's entries, and where the members' data starts."""
    opening = extent.read(0, _FLAGS_SIZE)
    has_flags = opening[:2] == b"\0\0"  # the oldest archives start with their count, which is never zero
    if has_flags and opening[2] & _ENCRYPTED:
        return _decrypt_index(extent)
    start = _FLAGS_SIZE if has_flags else 0
    size = _HEADER.parse(extent.read(start, _HEADER_SIZE)).count * _ENTRY_SIZE
    return extent.read(start + _HEADER_SIZE, size), start + _HEADER_SIZE + size


def _decrypt_index(extent: Extent) -> tuple[bytes, int]:
    from Crypto.Cipher import Blowfish

    cipher = Blowfish.new(blowfish_key(extent.read(_FLAGS_SIZE, _KEY_SOURCE_SIZE)), Blowfish.MODE_ECB)
    start = _FLAGS_SIZE + _KEY_SOURCE_SIZE
    size = _HEADER_SIZE + _HEADER.parse(cipher.decrypt(extent.read(start, _CIPHER_BLOCK))).count * _ENTRY_SIZE
    padded = size + -size % _CIPHER_BLOCK
    return cipher.decrypt(extent.read(start, padded))[_HEADER_SIZE:size], start + padded
