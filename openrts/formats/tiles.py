"""A tile file, such as a `.tem`, gives the height, terrain and slope of each cell that the tile covers."""

from typing import NamedTuple

from construct import ConstructError, Int8ul, Int32ul, Padding, Struct

from openrts.formats.errors import InputError
from openrts.formats.mix import Extent

_HEADER = Struct("columns" / Int32ul, "rows" / Int32ul, Padding(8))
_CELL = Struct(Padding(40), "height" / Int8ul, "terrain" / Int8ul, "ramp" / Int8ul)
_MOST_CELLS = 256  # a map names a tile's cell in one byte


class SubTile(NamedTuple):
    height: int
    terrain: int
    ramp: int


def read_tile(extent: Extent) -> list[SubTile | None]:
    """Return a tile's cells in row order, with None for each that it leaves out."""
    data = extent.read()
    try:
        header = _HEADER.parse(data)
        count = header.columns * header.rows
        if not 0 < count <= _MOST_CELLS:
            raise InputError(extent.path, f"is not a tile file: it claims {count:,} cells")
        offsets = Int32ul[count].parse(data[_HEADER.sizeof() :])
        cells = [_CELL.parse(data[offset : offset + _CELL.sizeof()]) if offset else None for offset in offsets]
    except ConstructError:
        raise InputError(extent.path, "is not a tile file, or is cut short") from None
    return [SubTile(cell.height, cell.terrain, cell.ramp) if cell else None for cell in cells]
