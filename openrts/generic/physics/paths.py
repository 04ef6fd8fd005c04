"""Paths and walkable regions among static colliders, on the shared grid search.

The plane has no edges, so a window of cells is laid around the points, and widened where the search reaches its rim.
"""

import functools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from openrts.generic.grid import Bytes, Ints, no_links, open_exits
from openrts.generic.physics.geometry import Convex
from openrts.generic.physics.path_kernels import CLOSE, FREE, flood, mark_cells
from openrts.generic.physics.space import Space
from openrts.generic.search import new_workspace, search, visited
from openrts.generic.vectors import Point, Vector2

MARGIN_COST = 4
_FIRST_PADDING = 16
_MOST_CELLS = 2**24


def fits(width: int, height: int) -> bool:
    """Say whether a window of this size may be searched."""
    return width * height <= _MOST_CELLS


class Window:
    """A window is a rectangle of cells. Cell (0, 0) of the plane has its least corner at the origin."""

    def __init__(self, cell: float, left: int, top: int, width: int, height: int) -> None:
        if not fits(width, height):
            raise ValueError(f"the search needs {width} by {height} cells, which is too many: use a larger cell")
        self.cell, self.left, self.top, self.width, self.height = cell, left, top, width, height

    def node(self, point: Point) -> int | None:
        x, y = math.floor(point[0] / self.cell) - self.left, math.floor(point[1] / self.cell) - self.top
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def nodes(self, points: Sequence[Point]) -> list[int]:
        return [node for node in map(self.node, points) if node is not None]

    def centre(self, node: int) -> Vector2:
        y, x = divmod(node, self.width)
        return Vector2((self.left + x + 0.5) * self.cell, (self.top + y + 0.5) * self.cell)

    def marks(self, outlines: Sequence[Convex], clearance: float) -> Bytes:
        cells = np.zeros((self.height, self.width), np.uint8)
        for corners, rounding in outlines:
            in_cells = np.array(corners) / self.cell - (self.left, self.top)
            mark_cells(cells, in_cells, rounding / self.cell, clearance / self.cell)
        return cells

    def costs(self, space: Space, radius: float, ends: Sequence[Point]) -> Bytes:
        """A free cell costs 1, one that is too close to a collider but in the margin of an end 4, and others 0."""
        left, top = self.left * self.cell - radius, self.top * self.cell - radius
        nearby = space.near(
            (left, top, left + self.width * self.cell + 2 * radius, top + self.height * self.cell + 2 * radius)
        )
        solid = [each.outline() for each in nearby if each.body.kind == "static" and not each.is_trigger]
        cells = self.marks(solid, radius)
        cost: Bytes = (cells == FREE).astype(np.uint8)
        margin = math.ceil(radius / self.cell) + 1
        for node in self.nodes(ends):
            y, x = divmod(node, self.width)
            around = np.s_[max(y - margin, 0) : y + margin + 1, max(x - margin, 0) : x + margin + 1]
            cost[around][cells[around] == CLOSE] = MARGIN_COST
        return cost.reshape(-1)


class GrowingWindow:
    """It holds a window around some points, and widens each side until open ground lies beyond all the colliders."""

    def __init__(self, space: Space, points: Sequence[Point], cell: float, radius: float) -> None:
        self._space, self._cell, self._room = space, cell, math.ceil(radius / cell) + 2
        self._core = self._extent(points)
        self._padding = np.full(4, _FIRST_PADDING)
        self.window = Window(cell, *self._rectangle(self._padding))

    def widen(self, reached: NDArray[np.bool_]) -> bool:
        """Widen the sides that a search reached, given by row and column, and say whether to search again."""
        touched = np.array([rim.any() for rim in (reached[:, 0], reached[0], reached[:, -1], reached[-1])])
        if not touched.any():
            return False
        padding = np.where(touched, np.minimum(3 * self._padding, self._enough), 0).clip(self._padding)
        left, top, width, height = self._rectangle(padding)
        if (padding == self._padding).all() or not fits(width, height):
            return False
        self._padding, self.window = padding, Window(self._cell, left, top, width, height)
        return True

    @functools.cached_property
    def _enough(self) -> NDArray[np.int64]:
        boxes = [each.outline().bounds() for each in self._space.fixtures.values() if each.body.kind == "static"]
        corners = [corner for box in boxes for corner in (box[:2], box[2:])]
        return self._extent(corners) - self._core + self._room if corners else self._padding

    def _extent(self, points: Sequence[Point]) -> NDArray[np.int64]:
        """Return how many cells the points reach from the origin to the left, top, right and bottom."""
        cells = np.floor(np.array(points) / self._cell).astype(np.int64)
        return np.concatenate([-cells.min(0), cells.max(0)])

    def _rectangle(self, padding: NDArray[np.int64]) -> tuple[int, int, int, int]:
        left, top, right, bottom = (self._core + padding).tolist()
        return -left, -top, left + right + 1, top + bottom + 1


def run_search(
    window: Window, exits: Bytes, cost: Bytes, links: Ints, start: int, goal: int, max_nodes: int
) -> tuple[list[int], bool, NDArray[np.bool_]]:
    """Return the path, whether it reaches the goal, and the cells that were searched, by layer, row and column."""
    work, path = new_workspace(len(cost)), np.empty(min(len(cost), max_nodes), np.int32)
    length, reached, _ = search(exits, cost, links, window.width, window.height, start, goal, 0, max_nodes, work, path)
    return path[:length].tolist(), reached, visited(work, len(cost)).reshape(-1, window.height, window.width)


def find_path(space: Space, start: Point, goal: Point, cell: float, radius: float, max_nodes: int) -> list[Vector2]:
    # A goal that the node limit puts out of reach only gives the direction, so the window need not stretch to it.
    apart, limit = max(abs(goal[0] - start[0]), abs(goal[1] - start[1])), (max_nodes + 2) * cell + 2 * radius
    aim = goal
    if apart > 2 * limit:
        part = 2 * limit / apart
        aim = start[0] + (goal[0] - start[0]) * part, start[1] + (goal[1] - start[1]) * part
    growing = GrowingWindow(space, [start, aim], cell, radius)
    while True:
        window = growing.window
        cost = window.costs(space, radius, [start, goal])
        first, last = window.nodes([start, aim])
        exits = open_exits(cost, window.width, window.height)
        nodes, reached, searched = run_search(window, exits, cost, no_links(), first, last, max_nodes)
        if not growing.widen(searched[0]):
            break
    waypoints = [window.centre(node) for node in nodes]
    return [*waypoints[:-1], Vector2(*goal)] if reached else waypoints


def path_regions(space: Space, points: Sequence[Point], cell: float, radius: float, max_nodes: int) -> list[int]:
    if not points:
        return []
    growing = GrowingWindow(space, points, cell, radius)
    while True:
        window = growing.window
        cost, nodes = window.costs(space, radius, points), np.array(window.nodes(points))
        exits = open_exits(cost, window.width, window.height)
        flooded, queue = np.zeros(len(cost), np.int32), np.empty(len(cost), np.int32)
        labels, label = np.zeros(len(points), np.int32), 0
        for index, node in enumerate(nodes.tolist()):
            if not labels[index]:
                labels[index] = label = label + 1
                if cost[node]:  # a flood from inside a wall could join its two sides
                    flood(exits, window.width, node, max_nodes, label, flooded, queue)
                    labels[(labels == 0) & (flooded[nodes] == label)] = label
        if label == 1 or not growing.widen(flooded.reshape(window.height, window.width) > 0):
            break
    return [int(each) for each in labels]
