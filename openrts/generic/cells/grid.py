"""A rectangle of cells, each with the cost of walking into it."""

import functools
import operator
from collections.abc import Iterable

import numpy as np

from openrts.generic.errors import whole
from openrts.generic.grid import Bytes, Ints, no_links, open_exits
from openrts.generic.regions import label_regions
from openrts.generic.search import new_workspace, search
from openrts.generic.vectors import Cell

_HIGHEST_COST = 255


class CellGrid:
    """Cells are a metre wide and lie in the x-y plane. Cell (0, 0) has its least corner at the origin.

    A row is a sequence of costs, or a string in which "#" costs 0, a digit costs itself and anything else costs 1.
    A cost of 0 blocks a cell, and any other divides the speed of a step into it. `grid[x, y]` reads and sets a cost.
    """

    def __init__(self, rows: Iterable[Iterable[int | str]]) -> None:
        if isinstance(rows, str):
            raise TypeError("a grid takes a list of rows, not one string")
        costs = [[_cost_of(each) for each in row] for row in rows]
        if len(set(map(len, costs))) != 1 or not costs[0]:
            raise ValueError("a grid needs at least one cell, and its rows must be equally long")
        self._width, self._height = len(costs[0]), len(costs)
        self._cost: Bytes = np.array(costs, np.uint8).reshape(-1)
        self._workspace = new_workspace(len(self._cost))
        self._changes = 0

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return self._height

    def __getitem__(self, cell: Cell) -> int:
        return int(self._cost[self._node(cell)])

    def __setitem__(self, cell: Cell, cost: int) -> None:
        node, cost = self._node(cell), _cost_of(cost)
        if self._cost[node] != cost:
            self._cost[node] = cost
            self._changes += 1
            for derived in ("_exits", "_zones"):
                vars(self).pop(derived, None)

    @functools.cached_property
    def _exits(self) -> Bytes:
        return open_exits(self._cost, self._width, self._height)

    @functools.cached_property
    def _zones(self) -> Ints:
        return label_regions(self._exits, self._cost, no_links(), self._width, self._height)

    def _node(self, cell: Cell) -> int:
        try:
            x, y = map(operator.index, cell)
        except (TypeError, ValueError):
            raise TypeError(f"a cell is two whole numbers, not {cell!r}") from None
        if not (0 <= x < self._width and 0 <= y < self._height):
            raise ValueError(f"cell {(x, y)} is outside the grid, which is {self._width} by {self._height}")
        return y * self._width + x

    def _cell(self, node: int) -> Cell:
        return node % self._width, node // self._width

    def _share_zone(self, one: Cell, other: Cell) -> bool:
        return bool(0 != self._zones[self._node(one)] == self._zones[self._node(other)])

    def _route(self, start: int, goal: int) -> tuple[list[int], bool]:
        """Return the nodes after `start` up to the goal, or else up to the nearest, and whether that is the goal."""
        nodes, size = len(self._cost), (self._width, self._height)
        path = np.empty(nodes, np.int32)
        length, reached, _ = search(
            self._exits, self._cost, no_links(), *size, start, goal, 0, nodes, self._workspace, path
        )
        return path[:length].tolist(), bool(reached)


def _cost_of(given: int | str) -> int:
    if isinstance(given, str):
        given = int(given) if given.isdecimal() else int(given != "#")
    return whole("cost", given, _HIGHEST_COST)


def checked_grid(grid: CellGrid) -> CellGrid:
    if not isinstance(grid, CellGrid):
        raise TypeError(f"expected a CellGrid, not {grid!r}")
    return grid
