"""Write MIX archives and tile files, for tests and the fuzzer."""

import struct
from collections.abc import Mapping, Sequence

from Crypto.Cipher import Blowfish

from openrts.formats.mix import blowfish_key, member_id

KEY_SOURCE = bytes(range(1, 41)) * 2


def mix_archive(members: Mapping[str, bytes], *, encrypted: bool = False, flags: bool = True) -> bytes:
    """Without `flags` it has the oldest layout, which opens with the count."""
    entries, body = b"", b""
    for name, data in members.items():
        entries += struct.pack("<III", member_id(name), len(body), len(data))
        body += data
    index = struct.pack("<HI", len(members), len(body)) + entries
    if encrypted:
        cipher = Blowfish.new(blowfish_key(KEY_SOURCE), Blowfish.MODE_ECB)
        return b"\0\0\2\0" + KEY_SOURCE + cipher.encrypt(index + bytes(-len(index) % 8)) + body
    return bytes(4 * flags) + index + body


def tile_file(cells: Sequence[tuple[int, int, int] | None]) -> bytes:
    """A tile one row deep with no pictures. Each cell is a height, a terrain code and a ramp."""
    start = 16 + 4 * len(cells)
    offsets, body = b"", b""
    for cell in cells:
        offsets += struct.pack("<I", start + len(body) if cell else 0)
        body += bytes(40) + bytes(cell) + bytes(9) if cell else b""
    return struct.pack("<4I", len(cells), 1, 48, 24) + offsets + body


def string_table(texts: dict[str, str], language: int = 0) -> bytes:
    """Return a CSF file with one string for each label."""
    data = struct.pack("<4s5i", b" FSC", 3, len(texts), len(texts), 0, language)
    for label, text in texts.items():
        stored = bytes(255 - byte for byte in text.encode("utf-16-le"))
        data += struct.pack("<4sII", b" LBL", 1, len(label)) + label.encode("ascii")
        data += struct.pack("<4sI", b" RTS", len(stored) // 2) + stored
    return data
