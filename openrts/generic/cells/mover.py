"""A point that walks a grid."""

from collections import deque
from typing import Any, cast

from openrts.generic.cells.grid import CellGrid, checked_grid
from openrts.generic.cells.stage import RATE, Board, CellStage, MoverRow
from openrts.generic.cells.stepping import PROGRESS, aim
from openrts.generic.entity import Placer
from openrts.generic.errors import non_negative
from openrts.generic.grid import UNITS
from openrts.generic.vectors import Cell, Vector3


class CellMover(Placer):
    """It carries its entity from the centre of one cell to the next, eight ways and without cutting corners.

    It always finishes a step that it has begun. Movers pass through each other.
    """

    _board: Board
    _slot: int

    def __init__(self, grid: CellGrid, cell: Cell, *, speed: float = 1.0) -> None:
        self._grid = checked_grid(grid)
        self._first_node = grid._node(cell)
        self._speed = non_negative("speed", speed)
        self._goal: int | None = None
        self._route: deque[int] = deque()
        self._routed_changes = 0

    @property
    def grid(self) -> CellGrid:
        return self._grid

    @property
    def cell(self) -> Cell:
        """The cell changes halfway through a step. Setting it stops the mover there, and passes no cell between."""
        walker = self._walker()
        return int(walker.cell_x), int(walker.cell_y)

    @cell.setter
    def cell(self, cell: Cell) -> None:
        walker, node = self._walker(), self._grid._node(cell)
        walker.cell_x, walker.cell_y = x, y = self._grid._cell(node)
        walker.x, walker.y = x * UNITS + UNITS // 2, y * UNITS + UNITS // 2
        walker.node, walker.progress, walker.step_cost = node, 0, 0
        self._board.motion[self._slot] = 0
        self._board.placed.add(self)
        self.stop()

    @property
    def speed(self) -> float:
        """The mover covers this many cells a second where they cost 1."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._require_started()
        self._speed = non_negative("speed", speed)
        self._set_rate()

    @property
    def moving(self) -> bool:
        """This is true until the mover has come to the end of its route."""
        return bool(self._walker().step_cost)

    def go_to(self, cell: Cell) -> bool:
        """Set off by the cheapest route, and return whether it reaches the cell. If not, it ends at the nearest.

        If the grid changes on the way, the mover looks for a route again at its next cell.
        """
        walker, self._goal = self._walker(), self._grid._node(cell)
        reaches = self._find_route(int(walker.next_node if self.moving else walker.node), self._goal)
        if not self.moving:
            self._take_next_step()
        return reaches

    def stop(self) -> None:
        """Give up the route at the end of the present step."""
        self._require_started()
        self._goal = None
        self._route.clear()

    def _find_route(self, start: int, goal: int) -> bool:
        nodes, reaches = self._grid._route(start, goal)
        self._route, self._routed_changes = deque(nodes), self._grid._changes
        return reaches

    def _take_next_step(self) -> None:
        grid, walker = self._grid, self._walker()
        if self._goal is not None and self._routed_changes != grid._changes:
            self._find_route(int(walker.node), self._goal)
        walker.step_cost = 0
        if self._route:
            node = self._route.popleft()
            walker.step_cost = int(grid._cost[node])
            aim(walker, node, grid.width, grid.height)
        self._set_rate()

    def _set_rate(self) -> None:
        cost = self._walker().step_cost
        self._board.motion[self._slot, RATE] = self._speed * PROGRESS / cost if cost else 0

    def _walker(self) -> MoverRow:
        self._require_started()
        return cast(MoverRow, self._board.walkers[self._slot])

    def _start(self) -> None:
        self._board = self.entity.world._stage(CellStage).board(self.entity.area, self._grid)
        self._board.add_mover(self)
        self.cell = self._grid._cell(self._first_node)

    def _stop(self) -> None:
        super()._stop()
        self._board.remove_mover(self)

    def _pose(self) -> tuple[Vector3, Vector3]:
        walker, (position, rotation) = self._walker(), super()._pose()
        return Vector3(int(walker.x) / UNITS, int(walker.y) / UNITS, position.z), rotation

    def _place(self, position: Vector3, rotation: Vector3) -> None:
        here = self.entity.position
        if (position.x, position.y) != (here.x, here.y):
            raise ValueError(f"{self.entity.key} walks a grid: set its mover's cell instead")

    def _dump(self) -> dict[str, Any]:
        return {"cell_mover": {"cell": [*self.cell], "speed": self._speed, "moving": self.moving}}
