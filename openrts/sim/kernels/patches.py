"""Finding the cell that a harvester digs next."""

from openrts.generic.grid import Bytes
from openrts.generic.jit import heapless_kernel
from openrts.sim.kernels.field import Field


@heapless_kernel
def richest_patch(field: Field, slot: int, origin: int, radius: int, marks: int, bails: Bytes) -> int:
    """Find the richest cell of the first ring around `origin` that has any for a harvester, or return 0.

    Such a cell has all of `marks`, is free, and is within the harvester's reach.
    """
    body, side = field.bodies[slot], field.clock[0].side
    region = field.regions[body.graph, body.node]
    x, y = origin % side, origin // side % side
    best = 0
    for ring in range(radius + 1):
        for row in range(max(y - ring, 0), min(y + ring + 1, side)):
            for column in range(x - ring, x + ring + 1, 1 if abs(row - y) == ring else 2 * ring):
                cell = row * side + column
                if 0 <= column < side and field.marks[cell] & marks == marks:
                    is_free = field.pace[body.graph, cell] and not field.crowd[cell]
                    is_in_reach = not region or field.regions[body.graph, cell] == region
                    if is_free and is_in_reach and (not best or bails[cell] > bails[best]):
                        best = cell
        if best:
            break
    return best
