"""The step from the centre of one cell to the centre of the next, in integers.

Nodes are numbered as in `openrts.generic.grid`. The caller decides where each step leads and how fast it goes.
"""

import math

from openrts.generic.cells.rows import Row, columns
from openrts.generic.grid import UNITS
from openrts.generic.jit import kernel

PROGRESS = 100 * UNITS  # Progress along a step is finer, so that a percentage of a speed loses nothing.


@columns
class Walker(Row):
    """These are the columns that a step reads and writes.

    Each table adds columns of its own in a subclass. numba warns if one table's columns are the beginning of another's.
    """

    x: int
    y: int
    cell_x: int  # The cell changes halfway through a step.
    cell_y: int
    node: int  # It last stood here.
    came_from: int
    next_node: int  # Its step ends here. Between steps this is 0.
    progress: int
    step_length: int


@kernel
def offset(start: int, end: int, width: int, height: int) -> tuple[int, int]:
    """Return how many cells across and down one node is from another, whatever their layers."""
    return end % width - start % width, end // width % height - start // width % height


@kernel
def aim(walker: Walker, node: int, width: int, height: int) -> None:
    """Begin a step to a node. Progress that the last step left over counts towards it."""
    across, down = offset(walker.node, node, width, height)
    walker.next_node = node
    walker.step_length = max(int(math.sqrt(across * across + down * down) * UNITS), 1) * (PROGRESS // UNITS)


@kernel
def glide(walker: Walker, progress: int, width: int, height: int) -> tuple[bool, bool]:
    """Move along the step. Return whether the walker is at least halfway, and whether it has arrived."""
    walker.progress += progress
    start, end, length = walker.node, walker.next_node, walker.step_length
    is_halfway, has_arrived = 2 * walker.progress >= length, walker.progress >= length
    if is_halfway:
        walker.cell_x, walker.cell_y = end % width, end // width % height
    across, down = offset(start, end, width, height)
    covered = min(walker.progress, length)
    walker.x = start % width * UNITS + UNITS // 2 + across * UNITS * covered // length
    walker.y = start // width % height * UNITS + UNITS // 2 + down * UNITS * covered // length
    if has_arrived:
        walker.progress -= length
        walker.came_from, walker.node, walker.next_node = start, end, 0
    return is_halfway, has_arrived
