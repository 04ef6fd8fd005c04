"""The tables behind each grid's movers and triggers, and the part of the world's step that runs them."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from openrts.generic.cells.grid import CellGrid
from openrts.generic.cells.lookup import TriggerLookup
from openrts.generic.cells.rows import Table, columns
from openrts.generic.cells.stepping import Walker, glide
from openrts.generic.jit import kernel
from openrts.generic.world import CELLS, Area, World

if TYPE_CHECKING:
    from openrts.generic.cells.mover import CellMover
    from openrts.generic.cells.trigger import CellTrigger

# RATE is progress a second, or 0 at rest. OWED is the fraction of progress that the integers could not yet take.
# SPARE is the time that was left when the mover arrived, or -1 if it did not arrive.
RATE, OWED, SPARE, _MOTION_FIELDS = range(4)
_ROUNDING = 1e-6


@columns
class MoverRow(Walker):
    step_cost: int  # This is the cost of the cell that it is stepping into, or 0 between steps.


@kernel
def _walk(
    walkers: Table[Walker], motion: NDArray[np.float64], first: int, end: int, seconds: float, width: int, height: int
) -> None:
    """Move the walkers of a range of slots for some seconds, each no farther than the end of its step."""
    for slot in range(first, end):
        walker, rate = walkers[slot], motion[slot, RATE]
        motion[slot, SPARE] = -1
        if rate:
            earned = rate * seconds + motion[slot, OWED]
            taken = int(min(earned + _ROUNDING, walker.step_length - walker.progress))
            motion[slot, OWED] = max(earned - taken, 0.0)
            if glide(walker, taken, width, height)[1]:
                motion[slot, SPARE], motion[slot, OWED] = motion[slot, OWED] / rate, 0


class Board:
    """A board holds all that is on one grid in one area. A mover's `_slot` is its row in both tables."""

    def __init__(self, grid: CellGrid) -> None:
        self.grid = grid
        self.movers: list[CellMover] = []
        self.triggers: dict[CellTrigger, None] = {}
        self.walkers: Any = np.zeros(8, MoverRow.dtype)
        self.motion = np.zeros((8, _MOTION_FIELDS))
        self.placed: set[CellMover] = set()
        self._standing: dict[CellMover, list[CellTrigger]] = {}
        self._lookup: TriggerLookup[CellTrigger] = TriggerLookup()
        self._indexed_changes: int | None = None

    def add_mover(self, mover: "CellMover") -> None:
        mover._slot = len(self.movers)
        if mover._slot == len(self.walkers):
            self.walkers = np.resize(self.walkers, 2 * mover._slot)
            self.motion = np.vstack([self.motion, self.motion])
        self.movers.append(mover)

    def remove_mover(self, mover: "CellMover") -> None:
        self.placed.discard(mover)
        for trigger in self._standing.pop(mover, ()):
            trigger._lose(mover.entity)
        last = self.movers.pop()
        if last is not mover:
            slot = mover._slot
            self.walkers[slot], self.motion[slot] = self.walkers[last._slot], self.motion[last._slot]
            self.movers[slot], last._slot = last, slot

    def add_trigger(self, trigger: "CellTrigger") -> None:
        self.triggers[trigger] = self._indexed_changes = None

    def remove_trigger(self, trigger: "CellTrigger") -> None:
        del self.triggers[trigger]
        self._indexed_changes = None

    def step(self, dt: float) -> None:
        for trigger in self.triggers:
            trigger._begin_step()
        if self._indexed_changes != self.grid._changes:
            self._index_triggers()
        for mover in sorted(self.placed, key=_uid):
            self._report(mover)
        self.placed.clear()

        count, size = len(self.movers), (self.grid.width, self.grid.height)
        _walk(self.walkers, self.motion, 0, count, dt, *size)
        arrived = [self.movers[slot] for slot in np.flatnonzero(self.motion[:count, SPARE] >= 0)]
        for mover in sorted(arrived, key=_uid):
            while (spare := self.motion[mover._slot, SPARE]) >= 0:  # A fast mover takes several steps.
                self._report(mover)
                mover._take_next_step()
                _walk(self.walkers, self.motion, mover._slot, mover._slot + 1, spare, *size)

    def _index_triggers(self) -> None:
        """A new trigger or a changed zone can take in a mover that stands still, so each is looked up again."""
        self._lookup, self._indexed_changes = TriggerLookup(), self.grid._changes
        for trigger in self.triggers:
            for cell in trigger._anchors:
                self._lookup.add(trigger._scope, cell, trigger)
        self.placed.update(self.movers)

    def _report(self, mover: "CellMover") -> None:
        cell = self.grid._cell(int(self.walkers[mover._slot].node))
        reached = self._lookup.reached(cell, lambda trigger: self.grid._share_zone(cell, *trigger._anchors))
        before, now = self._standing.get(mover, []), [each for _, triggers in reached for each in triggers]
        self._standing[mover] = now
        for trigger in before:
            if trigger.alive and trigger not in now:
                trigger._exit(mover.entity)
        for trigger in now:
            if trigger not in before:
                trigger._enter(mover.entity)


def _uid(mover: "CellMover") -> int:
    return mover.entity.uid


class CellStage:
    order = CELLS

    def __init__(self, world: World) -> None:
        self._world = world
        self._boards: dict[tuple[Area, CellGrid], Board] = {}

    def board(self, area: Area, grid: CellGrid) -> Board:
        if (area, grid) not in self._boards:
            self._boards[area, grid] = Board(grid)
        return self._boards[area, grid]

    def step(self) -> None:
        self._boards = {key: each for key, each in self._boards.items() if each.movers or each.triggers}
        for board in self._boards.values():
            board.step(self._world.dt)
