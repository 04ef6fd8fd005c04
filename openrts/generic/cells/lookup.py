"""Which triggers an arrival at the centre of a cell reaches, and in what order."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, Literal, TypeVar

from openrts.generic.vectors import Cell

Scope = Literal["cell", "row", "column", "zone"]
_Trigger = TypeVar("_Trigger")


class TriggerLookup(Generic[_Trigger]):
    """This is an index of triggers by the cells that they cover. A trigger can be any value."""

    def __init__(self) -> None:
        self._cells: dict[Cell, list[_Trigger]] = {}
        self._rows: dict[int, list[_Trigger]] = {}
        self._columns: dict[int, list[_Trigger]] = {}
        self._zones: list[_Trigger] = []

    def add(self, scope: Scope, cell: Cell, trigger: _Trigger) -> None:
        """Put a trigger on a cell, or on the row, column or zone that the cell lies in."""
        if scope == "cell":
            self._cells.setdefault(cell, []).append(trigger)
        elif scope == "row":
            self._rows.setdefault(cell[1], []).append(trigger)
        elif scope == "column":
            self._columns.setdefault(cell[0], []).append(trigger)
        else:
            self._zones.append(trigger)

    def reached(self, cell: Cell, in_zone: Callable[[_Trigger], bool]) -> Iterator[tuple[Scope, Iterable[_Trigger]]]:
        """Yield the triggers on a cell, then on its row, its column and its zone, each in the order of adding.

        Zones differ between ways of walking, so `in_zone(trigger)` says whether the mover is in a trigger's zone. It
        is asked as each trigger's turn comes, since the triggers before it may have changed the ground.
        """
        if cell in self._cells:
            yield "cell", self._cells[cell]
        if cell[1] in self._rows:
            yield "row", self._rows[cell[1]]
        if cell[0] in self._columns:
            yield "column", self._columns[cell[0]]
        if self._zones:
            yield "zone", filter(in_zone, self._zones)
