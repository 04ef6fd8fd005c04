"""Some engines read only the start of a list of houses or buildings."""

from collections.abc import Iterator

from openrts.formats.ini import Ini, Row

_LISTS = ("Allies", "Owner", "Prerequisite", "RequiredHouses", "ForbiddenHouses")


def lists_longer_than(ini: Ini, characters: int) -> Iterator[Row]:
    """Look at the text first, since most of a map's lines are never needed as rows."""
    blocks = (block for file in ini.files for blocks in file.blocks.values() for block in blocks)
    for name in dict.fromkeys(block.name for block in blocks if any(key in block.body for key in _LISTS)):
        yield from (row for row in map(ini.section(name).row, _LISTS) if row and len(row.value) > characters)
