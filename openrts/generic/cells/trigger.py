"""A part of a grid that reports the movers walking through it."""

from collections.abc import Iterable
from typing import Any

from openrts.generic.cells.grid import CellGrid, checked_grid
from openrts.generic.cells.lookup import Scope
from openrts.generic.cells.stage import Board, CellStage
from openrts.generic.entity import Component, Entity
from openrts.generic.errors import whole
from openrts.generic.events import Collision, TriggerEntered, TriggerExited, TriggerMovers
from openrts.generic.vectors import Cell


class CellTrigger(Component):
    """It covers some `cells`, a `row`, a `column`, or a `zone`, which is all the ground connected to one cell.

    A mover is in it while the last centre that the mover reached is that of a covered cell. Each mover raises its
    own `TriggerEntered` and `TriggerExited`, however fast it goes.
    """

    _board: Board

    def __init__(
        self,
        grid: CellGrid,
        *,
        cells: Iterable[Cell] | None = None,
        row: int | None = None,
        column: int | None = None,
        zone: Cell | None = None,
    ) -> None:
        self._grid = checked_grid(grid)
        given: dict[Scope, Iterable[Cell]] = {}
        if cells is not None:
            given["cell"] = cells
        if row is not None:
            given["row"] = [(0, whole("row", row, grid.height - 1))]
        if column is not None:
            given["column"] = [(whole("column", column, grid.width - 1), 0)]
        if zone is not None:
            given["zone"] = [zone]
        if len(given) != 1:
            raise TypeError("a cell trigger takes exactly one of cells, row, column and zone")
        self._scope, anchors = given.popitem()
        self._anchors = {grid._cell(grid._node(cell)) for cell in anchors}
        self._inside: set[Entity] = set()
        self._entered: set[Entity] = set()
        self._lost: list[Entity] = []

    @property
    def grid(self) -> CellGrid:
        return self._grid

    @property
    def inside(self) -> bool:
        """This is true while any mover is in the trigger."""
        return bool(self.movers.inside)

    @property
    def movers(self) -> TriggerMovers:
        self._require_started()
        return TriggerMovers(_living(self._inside), _living(self._entered))

    def _begin_step(self) -> None:
        self._entered.clear()
        while self._lost:
            self.entity.world._emit(TriggerExited(self.entity, Collision(self._lost.pop(0))))

    def _enter(self, mover: Entity) -> None:
        self._inside.add(mover)
        self._entered.add(mover)
        self.entity.world._emit(TriggerEntered(self.entity, Collision(mover)))

    def _exit(self, mover: Entity) -> None:
        self._inside.remove(mover)
        self.entity.world._emit(TriggerExited(self.entity, Collision(mover)))

    def _lose(self, mover: Entity) -> None:
        """A mover was destroyed in the trigger, and the next step reports its exit."""
        self._inside.remove(mover)
        self._lost.append(mover)

    def _start(self) -> None:
        self._board = self.entity.world._stage(CellStage).board(self.entity.area, self._grid)
        self._board.add_trigger(self)

    def _stop(self) -> None:
        self._board.remove_trigger(self)

    def _dump(self) -> dict[str, Any]:
        return {"cell_trigger": {"inside": self.inside}, "cell_trigger_movers": self.movers.by_key()}


def _living(movers: set[Entity]) -> list[Entity]:
    return sorted((each for each in movers if each.alive), key=lambda each: each.uid)
