"""The jitted parts of finding paths among colliders: laying them on a grid, and flooding it."""

import math

import numpy as np
from numpy.typing import NDArray

from openrts.generic.grid import DX, DY, Bytes, Ints
from openrts.generic.jit import kernel

FREE, CLOSE, SOLID = range(3)


@kernel
def mark_cells(cells: Bytes, corners: NDArray[np.float64], rounding: float, clearance: float) -> None:
    """Mark the cells whose centres are in a convex outline, or within `clearance` of it. Lengths are in cells."""
    reach = rounding + clearance
    least_x = most_x = corners[0, 0]
    least_y = most_y = corners[0, 1]
    for index in range(len(corners)):
        least_x, most_x = min(least_x, corners[index, 0]), max(most_x, corners[index, 0])
        least_y, most_y = min(least_y, corners[index, 1]), max(most_y, corners[index, 1])
    for row in range(int(max(least_y - reach - 1, 0.0)), int(min(most_y + reach + 1, cells.shape[0]))):
        for column in range(int(max(least_x - reach - 1, 0.0)), int(min(most_x + reach + 1, cells.shape[1]))):
            distance, enclosed = math.inf, len(corners) > 2
            for index in range(len(corners)):
                x, y = column + 0.5 - corners[index, 0], row + 0.5 - corners[index, 1]
                following = (index + 1) % len(corners)
                ex, ey = corners[following, 0] - corners[index, 0], corners[following, 1] - corners[index, 1]
                along = min(max((x * ex + y * ey) / max(ex * ex + ey * ey, 1e-300), 0.0), 1.0)
                distance = min(distance, math.hypot(x - ex * along, y - ey * along))
                enclosed = enclosed and ex * y >= ey * x
            if enclosed or distance <= rounding:
                cells[row, column] = SOLID
            elif distance <= reach and cells[row, column] == FREE:
                cells[row, column] = CLOSE


@kernel
def flood(exits: Bytes, width: int, start: int, max_nodes: int, label: int, labels: Ints, queue: Ints) -> None:
    """Write `label` on the cells that `max_nodes` expansions reach. The exits must not lead off the grid."""
    labels[start], queue[0] = label, start
    expanded, queued = 0, 1
    while expanded < queued and expanded < max_nodes:
        node = int(queue[expanded])
        expanded += 1
        for direction in range(8):
            target = node + DY[direction] * width + DX[direction]
            if int(exits[node]) >> direction & 1 and labels[target] != label:
                labels[target], queue[queued] = label, target
                queued += 1
