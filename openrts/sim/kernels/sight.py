"""Lifting the player's shroud."""

from openrts.generic.jit import heapless_kernel
from openrts.sim.kernels.field import SEEN, Field


@heapless_kernel
def lift_shroud(field: Field, x: int, y: int, radius: int) -> bool:
    """Uncover a disc of cells, and say whether any was covered."""
    side = field.clock[0].side
    lifted = False
    for row in range(max(y - radius, 0), min(y + radius + 1, side)):
        for column in range(max(x - radius, 0), min(x + radius + 1, side)):
            inside = (row - y) * (row - y) + (column - x) * (column - x) <= radius * (radius + 1)
            if inside and not field.marks[row * side + column] & SEEN:
                field.marks[row * side + column] |= SEEN
                lifted = True
    return lifted
