"""Paths and walkable regions among static colliders, on the shared grid search.

The plane has no edges, so a window of cells is laid around the points, and widened while the search reaches its rim.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from openrts.generic.grid import Bytes, Ints, no_links, open_exits
from openrts.generic.physics.geometry import Convex
from openrts.generic.physics.path_kernels import CLOSE, FREE, flood, mark_cells
from openrts.generic.physics.space import Space
from openrts.generic.search import new_workspace, search, visited
from openrts.generic.vectors import Point, Vector2

MARGIN_COST = 4
_MOST_CELLS = 2**24


class Window:
    """A rectangle of cells. Cell (0, 0) of the plane has its least corner at the origin."""

    def __init__(self, cell: float, left: int, top: int, width: int, height: int) -> None:
        if width * height > _MOST_CELLS:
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
        """1 for a free cell, 4 for one that is too close to a collider but in the margin of an end, else 0."""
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

    def reaches_rim(self, reached: NDArray[np.bool_]) -> bool:
        layers = reached.reshape(-1, self.height, self.width)
        return bool(layers[:, [0, -1]].any() or layers[:, :, [0, -1]].any())


def windows(space: Space, points: Sequence[Point], cell: float, radius: float) -> Iterator[Window]:
    """Ever wider windows around the points. The last has open ground all round every static collider."""
    cells = np.floor(np.array(points) / cell).astype(np.int64)
    low, high = cells.min(0), cells.max(0)
    padding, widest = 16, None
    while True:
        first, last = low - padding, high + padding
        if widest is not None:
            first, last = np.maximum(first, widest[0]), np.minimum(last, widest[1])
        yield Window(cell, *first.tolist(), *(last - first + 1).tolist())
        if widest is None:
            boxes = [each.outline().bounds() for each in space.fixtures.values() if each.body.kind == "static"]
            corners = np.floor(np.array([*points, *(box[:2] for box in boxes), *(box[2:] for box in boxes)]) / cell)
            room = math.ceil(radius / cell) + 2
            widest = corners.min(0).astype(np.int64) - room, corners.max(0).astype(np.int64) + room
        if (first <= widest[0]).all() and (last >= widest[1]).all():
            return
        padding *= 3


def run_search(
    window: Window, exits: Bytes, cost: Bytes, links: Ints, start: int, goal: int, max_nodes: int
) -> tuple[list[int], bool, bool]:
    """The path, whether it reaches the goal, and whether a wider window could change it."""
    work, path = new_workspace(len(cost)), np.empty(min(len(cost), max_nodes), np.int32)
    length, reached, _ = search(exits, cost, links, window.width, window.height, start, goal, 0, max_nodes, work, path)
    return path[:length].tolist(), reached, window.reaches_rim(visited(work, len(cost)))


def find_path(space: Space, start: Point, goal: Point, cell: float, radius: float, max_nodes: int) -> list[Vector2]:
    # A goal that the node limit puts out of reach only gives the direction, so the window need not stretch to it.
    apart, limit = max(abs(goal[0] - start[0]), abs(goal[1] - start[1])), (max_nodes + 2) * cell + 2 * radius
    aim = goal
    if apart > 2 * limit:
        part = 2 * limit / apart
        aim = start[0] + (goal[0] - start[0]) * part, start[1] + (goal[1] - start[1]) * part
    for window in windows(space, [start, aim], cell, radius):
        cost = window.costs(space, radius, [start, goal])
        first, last = window.nodes([start, aim])
        exits = open_exits(cost, window.width, window.height)
        nodes, reached, cramped = run_search(window, exits, cost, no_links(), first, last, max_nodes)
        if not cramped:
            break
    waypoints = [window.centre(node) for node in nodes]
    return [*waypoints[:-1], Vector2(*goal)] if reached else waypoints


def path_regions(space: Space, points: Sequence[Point], cell: float, radius: float, max_nodes: int) -> list[int]:
    if not points:
        return []
    for window in windows(space, points, cell, radius):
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
        if label == 1 or not window.reaches_rim(flooded > 0):
            break
    return [int(each) for each in labels]
