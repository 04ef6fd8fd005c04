"""A map's binary sections are rows of Base64. They hold blocks of LCW or LZO, which hold the cells."""

import binascii
from collections.abc import Callable

import numpy as np
from construct import FormatField
from lzallright import LZOCompressor, LZOError
from numpy.typing import NDArray

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.ini import Ini

OVERLAY_SIDE = 512
BLOCK_SIZE = 8192
TILE_PACKS = ("IsoMapPack", "IsoMapPack2", "IsoMapPack3", "IsoMapPack4", "IsoMapPack5")
PACKS = (*TILE_PACKS, "OverlayPack", "OverlayDataPack", "PreviewPack")

_FIELDS = [("x", "<u2"), ("y", "<u2"), ("tile", "<u4"), ("sub_tile", "u1"), ("height", "u1")]
CELL_RECORD = np.dtype([*_FIELDS, ("ice_growth", "u1")])
_CELL_RECORDS = {"IsoMapPack4": np.dtype(_FIELDS), "IsoMapPack5": CELL_RECORD}

_BLOCK_HEADER = FormatField("<", "L")  # the packed size in its low half, the unpacked size in its high half


class DamagedError(ValueError):
    """The bytes are not what their format promises."""


def decode_lcw(data: bytes, size: int) -> bytes:
    """Decode Westwood's LCW ("Format 80"), which must come to exactly `size` bytes."""
    out = bytearray()
    at, end = 0, len(data)
    try:
        while at < end and len(out) < size:
            command = data[at]
            if command == 0xFE:
                out += bytes((data[at + 3],)) * (data[at + 1] | data[at + 2] << 8)
                at += 4
                continue
            if command < 0x80:
                count, source = (command >> 4) + 3, len(out) - ((command & 0xF) << 8 | data[at + 1])
                at += 2
            elif command == 0x80:
                break
            elif command < 0xC0:
                out += data[at + 1 : at + command - 0x7F]
                at += command - 0x7F
                continue
            elif command == 0xFF:
                count, source = data[at + 1] | data[at + 2] << 8, data[at + 3] | data[at + 4] << 8
                at += 5
            else:
                count, source = (command & 0x3F) + 3, data[at + 1] | data[at + 2] << 8
                at += 3
            if not 0 <= source < len(out):
                raise DamagedError("it copies bytes that are not there")
            run = out[source : source + count]
            # A copy that overlaps its own output repeats what it has copied so far.
            out += run if len(run) == count else (run * (count // len(run) + 1))[:count]
    except IndexError:
        raise DamagedError("it ends in the middle of a command") from None
    if len(out) < size:
        raise DamagedError(f"it unpacks to {len(out)} bytes, not {size}")
    return bytes(out[:size])


def decode_lzo(data: bytes, size: int) -> bytes:
    try:
        out: bytes = LZOCompressor.decompress(data, output_size_hint=size)
    except LZOError:
        raise DamagedError("it doesn't decompress") from None
    if len(out) != size:
        raise DamagedError(f"it unpacks to {len(out)} bytes, not {size}")
    return out


def unpack(data: bytes, decode: Callable[[bytes, int], bytes]) -> bytes:
    """Join the blocks of a pack, each of which opens with its packed and unpacked sizes."""
    blocks: list[bytes] = []
    at = total = 0
    while at + 4 <= len(data):
        size, packed = divmod(_BLOCK_HEADER.parse(data[at : at + 4]), 1 << 16)
        if not packed or not size:
            break
        total += size
        at += 4 + packed
        if total > limits.PACK_BYTES or len(blocks) == limits.PACK_BLOCKS:
            raise DamagedError(f"it holds over {limits.PACK_BYTES:,} bytes or {limits.PACK_BLOCKS:,} blocks, the limit")
        if at > len(data):
            raise DamagedError(f"block {len(blocks) + 1} is cut short")
        try:
            blocks.append(decode(data[at - packed : at], size))
        except DamagedError as error:
            raise DamagedError(f"block {len(blocks) + 1} is wrong: {error}") from None
    return b"".join(blocks)


def read_cells(ini: Ini) -> NDArray[np.void]:
    """Return the map's cell records, a later one over an earlier one. A pack may lack its closing record."""
    packs = []
    for name, record in _CELL_RECORDS.items():
        data = _read_pack(ini, name, decode_lzo)
        cells = np.frombuffer(data, record, len(data) // record.itemsize)
        closing = np.flatnonzero((cells["x"] == 0) & (cells["y"] == 0))
        cells = cells[: closing[0]] if closing.size else cells
        if cells.size:
            packs.append(cells[[field for field, _ in _FIELDS]])
    if len(packs) == 1:
        return packs[0]
    return np.concatenate([np.empty(0, _FIELDS), *(pack.astype(_FIELDS) for pack in packs)])


def read_overlay(ini: Ini, name: str, blank: int, *, wide: bool = False) -> NDArray[np.uint8]:
    """Return one byte for each cell of the game's whole grid, indexed [y, x].

    A `wide` pack has two bytes for each cell. A number that doesn't fit one byte is then read as 255, which is none.
    """
    size = OVERLAY_SIDE**2 * (2 if wide else 1)
    cells = np.frombuffer(_read_pack(ini, name, decode_lcw)[:size].ljust(size, bytes([blank])), np.uint8)
    if wide:
        cells = np.minimum(cells.view("<u2"), 255).astype(np.uint8)
    return cells.reshape(OVERLAY_SIDE, OVERLAY_SIDE)


def _read_pack(ini: Ini, name: str, decode: Callable[[bytes, int], bytes]) -> bytes:
    # Rows of two packs can't be mixed, so a map's own pack replaces that of the map it is based on.
    file = next((file for file in reversed(ini.files) if name in file.blocks), None)
    if file is None:
        return b""
    text = file.joined_values(name)
    try:
        try:
            data = binascii.a2b_base64(text + "==")
        except ValueError:
            raise DamagedError("its Base64 text is cut short or has foreign characters") from None
        return unpack(data, decode)
    except DamagedError as error:
        raise InputError(file.path, f"[{name}] is damaged: {error}", file.blocks_read(name)[0].line) from None
