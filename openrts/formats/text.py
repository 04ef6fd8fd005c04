"""These functions turn a file on disk into text, however the editor saved it."""

import codecs
import stat
from pathlib import Path

from openrts.formats import limits
from openrts.formats.errors import InputError

# Windows gives the five bytes that its code page leaves undefined the characters of the same number.
_WINDOWS_1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


def read_bytes(path: Path) -> bytes:
    """Return a whole file, if it is a plain one within the size limit."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(path, "is a folder, not a file")
        if not stat.S_ISREG(status.st_mode):
            raise InputError(path, "is not a plain file")
        check_size(path, status.st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError(path, "no such file") from None
    except (OSError, ValueError) as error:
        raise InputError(path, f"can't be read: {getattr(error, 'strerror', error)}") from error


def check_size(path: Path, size: int) -> None:
    if size > limits.INI_BYTES:
        raise InputError(path, f"is {size:,} bytes long, and the limit is {limits.INI_BYTES:,}")


def decode(data: bytes, path: Path, encoding: str | None = None) -> str:
    """Return text with LF line ends. Each line is UTF-8 if it can be, and otherwise `encoding` or Windows-1252."""
    if encoding is not None:
        _check_encoding(path, encoding)
    if _is_utf16(data):
        raise InputError(path, "is saved as UTF-16, in which the game finds no sections: save it as UTF-8 or ANSI")
    if b"\0" in data[:1024].rstrip(b"\0") or data.startswith(b"\0"):
        raise InputError(path, "is a binary file, not INI text")
    if b"\n" not in data and data.count(b"\r") > 1:
        raise InputError(path, "ends its lines with CR alone, so the game reads it as one line: save it with CRLF")
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r", b"")
    try:
        return data.decode()
    except UnicodeDecodeError:
        check_lines(path, data.count(b"\n"))
        return "\n".join([_decode_line(line, encoding) for line in data.split(b"\n")])


def check_lines(path: Path, count: int) -> None:
    if count > limits.INI_LINES:
        raise InputError(path, f"has {count:,} lines, and the limit is {limits.INI_LINES:,}")


def _is_utf16(data: bytes) -> bool:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return True
    even, odd = data[0:16:2], data[1:16:2]
    return len(odd) == 8 and any(not any(zeros) and min(text) >= 9 for zeros, text in ((even, odd), (odd, even)))


def _check_encoding(path: Path, encoding: str) -> None:
    try:
        usable = b"[A]=,;\\x\xff".decode(encoding, "replace").startswith("[A]=,;\\x")
    except (LookupError, ValueError):
        usable = False
    if not usable:
        raise InputError(path, f"can't be read as {encoding!r}: name a code page, such as cp1251")


def _decode_line(line: bytes, encoding: str | None) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(encoding, "replace") if encoding else codecs.charmap_decode(line, "strict", _WINDOWS_1252)[0]
