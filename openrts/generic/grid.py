"""The description of walkable ground that the search and the regions share.

A grid has one or more layers of `width` by `height` cells, and `node = (layer * height + y) * width + x`.

- `exits`, uint8 for each node: bit d allows a step in direction d. Steps off the edge of a layer are ignored.
- `cost`, uint8 for each node: multiplies the price of a step into the node. 0 blocks it.
- `links`, int32 rows of (from, to, price): one-way moves between any two nodes, such as a gateway, tunnel or ramp.
"""

import numpy as np
from numpy.typing import NDArray

__all__ = ["DIAGONAL", "DX", "DY", "STRAIGHT", "UNITS", "Bytes", "Ints", "no_links", "open_exits"]

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]

UNITS = 256  # A mover's position has this many units to a cell.

# Directions 0 to 7 are N, NE, E, SE, S, SW, W and NW, and north is y - 1.
DX = (0, 1, 1, 1, 0, -1, -1, -1)
DY = (-1, -1, 0, 1, 1, 1, 0, -1)
STRAIGHT = 10
DIAGONAL = 14


def no_links() -> Ints:
    """Return an empty table of links."""
    return np.empty((0, 3), np.int32)


def open_exits(cost: Bytes, width: int, height: int, *, cut_corners: bool = False) -> Bytes:
    """Return exits towards every unblocked neighbour.

    Unless corners may be cut, a diagonal needs both its sides free.
    """
    free = np.pad(cost.reshape(-1, height, width) > 0, ((0, 0), (1, 1), (1, 1)))
    beside = [free[:, 1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] for dx, dy in zip(DX, DY, strict=True)]
    exits = np.zeros(beside[0].shape, np.uint8)
    for direction, allowed in enumerate(beside):
        if direction % 2 and not cut_corners:
            allowed = allowed & beside[direction - 1] & beside[(direction + 1) % 8]
        exits |= allowed.astype(np.uint8) << direction
    return exits.reshape(-1)
