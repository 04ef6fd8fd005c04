"""Write a map's packed sections, so that tests and example missions can have real terrain.

    text += terrain_sections(40, 30, cells={(35, 20): (60, 0, 4)}, overlay={(36, 22): (2, 0)})

The stock theaters' first tile of each kind: 0 clear, 40 ramp, 60 cliff, 150 rough, 195 dirt road, 333 water.
Stock overlays: 0 sandbags, 2 wall, 24 and 25 high bridge along x and y, 74 low bridge, 102 tiberium.
"""

import base64
import struct
from collections.abc import Callable, Mapping
from itertools import groupby

import numpy as np
from lzallright import LZOCompressor

from openrts.formats.packs import BLOCK_SIZE, CELL_RECORD, OVERLAY_SIDE

Cell = tuple[int, int]
_ROW_LENGTH = 70
_LONGEST_LITERAL, _SHORTEST_FILL, _LONGEST_FILL = 63, 5, 0xFFFF


def encode_lcw(data: bytes) -> bytes:
    """Valid LCW from fills and literals alone, which is all that an overlay needs."""
    out, literal = bytearray(), bytearray()

    def flush() -> None:
        for start in range(0, len(literal), _LONGEST_LITERAL):
            part = literal[start : start + _LONGEST_LITERAL]
            out.extend(bytes([0x80 + len(part)]) + part)
        literal.clear()

    for byte, group in groupby(data):
        run = bytes(group)
        if len(run) < _SHORTEST_FILL:
            literal += run
            continue
        flush()
        for start in range(0, len(run), _LONGEST_FILL):
            out += struct.pack("<BHB", 0xFE, min(len(run) - start, _LONGEST_FILL), byte)
    flush()
    return bytes(out) + b"\x80"


def encode_lzo(data: bytes) -> bytes:
    return LZOCompressor().compress(data)


def pack(data: bytes, encode: Callable[[bytes], bytes]) -> bytes:
    blocks = (data[start : start + BLOCK_SIZE] for start in range(0, len(data), BLOCK_SIZE))
    return b"".join(struct.pack("<HH", len(packed := encode(block)), len(block)) + packed for block in blocks)


def section(name: str, data: bytes) -> str:
    text = base64.b64encode(data).decode()
    starts = enumerate(range(0, len(text), _ROW_LENGTH), 1)
    return f"[{name}]\n" + "".join(f"{key}={text[start : start + _ROW_LENGTH]}\n" for key, start in starts) + "\n"


def playfield(width: int, height: int) -> list[Cell]:
    side = range(1, width + height)
    return [(x, y) for y in side for x in side if width < x + y <= width + 2 * height and abs(x - y) < width]


def terrain_sections(
    width: int,
    height: int,
    cells: Mapping[Cell, tuple[int, int, int]] | None = None,
    overlay: Mapping[Cell, tuple[int, int]] | None = None,
) -> str:
    """The three packs of a map of that `Size`.

    `cells` gives tile, sub-tile and height where the ground is not flat and clear; `overlay` gives type and frame.
    """
    records = [(*cell, *(cells or {}).get(cell, (0, 0, 0)), 0) for cell in playfield(width, height)]
    types = np.full((OVERLAY_SIDE, OVERLAY_SIDE), 255, np.uint8)
    frames = np.zeros_like(types)
    for (x, y), (kind, frame) in (overlay or {}).items():
        types[y, x], frames[y, x] = kind, frame
    return (
        section("IsoMapPack5", pack(np.array(records, CELL_RECORD).tobytes() + bytes(4), encode_lzo))
        + section("OverlayPack", pack(types.tobytes(), encode_lcw))
        + section("OverlayDataPack", pack(frames.tobytes(), encode_lcw))
    )
