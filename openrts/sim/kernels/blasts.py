"""Finding what a blast reaches, and how far each thing is from it as the game measures that."""

import math

import numpy as np
from numpy.typing import NDArray

from openrts.generic.jit import heapless_kernel
from openrts.sim.kernels.field import AIRCRAFT, BUILDING, GROUND, LEPTONS, Field
from openrts.sim.kernels.sectors import gather

REACH = 3 * LEPTONS // 2
ELBOW_ROOM = LEPTONS // 3  # between soldiers who share a cell


@heapless_kernel
def find_victims(
    field: Field, x: int, y: int, node: int, altitude: int, aimed_at: int, found: NDArray[np.int64]
) -> int:
    """Write `slot * REACH + distance` into `found` for each body in reach, and say how many there are.

    `aimed_at` is the slot of the object on which the blast goes off, or 0. That one is hit squarely.
    """
    count, decks = 0, len(field.building)
    for index in range(gather(field, x, y, REACH, found)):
        body = field.bodies[found[index]]
        across, down = abs(body.x - x), abs(body.y - y)
        distance = int(math.sqrt(across * across + down * down))
        is_under_it = body.kind == BUILDING and max(across - body.half_width, down - body.half_height) < LEPTONS // 2
        if body.altitude != altitude or (body.node >= decks) != (node >= decks):
            continue
        if body.slot == aimed_at or is_under_it:
            distance = 0
        elif altitude != GROUND and distance >= LEPTONS:
            continue
        else:
            distance = max(distance, ELBOW_ROOM if aimed_at else 0) // (2 if body.kind == AIRCRAFT else 1)
        if distance < REACH:
            found[count] = body.slot * REACH + distance
            count += 1
    return count
