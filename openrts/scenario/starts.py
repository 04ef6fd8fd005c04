"""Some engines let a map name a house by its start position, whoever comes to play there."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from openrts.formats.ini import Section


@dataclass(frozen=True, slots=True)
class StartPositions:
    """Positions count from 0, as their waypoints do."""

    names: tuple[str, ...]
    first_numbers: tuple[int, ...]
    _positions: Mapping[str, int]

    @classmethod
    def read(cls, section: Section) -> Self:
        spellings = (enumerate(section.get_list(key)) for key in ("Names", "OtherNames"))
        positions = {name.lower(): position for names in spellings for position, name in names}
        return cls(section.get_list("Names"), section.get_ints("FirstNumbers"), positions)

    def position(self, owner: str) -> int | None:
        """Return the position that an owner such as `Spawn1` stands for."""
        return self._positions.get(owner.lower())

    def numbers(self, position: int) -> tuple[int, ...]:
        """Return every number by which an event or action can name a position, with the usual one first."""
        return tuple(first + position for first in self.first_numbers)

    def name_at(self, number: int) -> str | None:
        """Return the name of the position whose usual number this is."""
        position = number - self.first_numbers[0]
        return self.names[position] if 0 <= position < len(self.names) else None
