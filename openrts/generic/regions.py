"""Connected regions of a grid (see `grid`), in plain numpy so that asking for them never starts a compiler."""

import numpy as np
from numpy.typing import NDArray

from openrts.generic.grid import DX, DY, Bytes, Ints

__all__ = ["join_regions", "label_regions"]

_EAST = 2


def label_regions(exits: Bytes, cost: Bytes, links: Ints, width: int, height: int) -> Ints:
    """Give each node its region: 0 if it is blocked, else 1, 2, ... in the order of each region's lowest node.

    A one-way step or link joins its ends too. So different labels always mean that there is no path, and equal
    labels mean that there is one wherever every move can be made in both directions.
    """
    free = cost.reshape(-1, height, width) > 0
    ways = exits.reshape(free.shape)

    def joined(direction: int) -> NDArray[np.bool_]:
        """For each node, say whether a step one way or the other joins it to its neighbour in this direction."""
        dx, dy = DX[direction], DY[direction]
        here = np.s_[:, : height - dy, max(0, -dx) : width - max(0, dx)]
        there = np.s_[:, dy:, max(0, dx) : width - max(0, -dx)]
        step = (ways[here] & (1 << direction)) | (ways[there] & (1 << (direction + 4) % 8))
        result = np.zeros(free.shape, np.bool_)
        result[here] = free[here] & free[there] & (step > 0)
        return result.reshape(-1)

    # Runs along a row are found without any merging, and leave far fewer things to merge than there are nodes.
    open_nodes = free.reshape(-1)
    starts_run = open_nodes.copy()
    starts_run[1:] &= ~joined(_EAST)[:-1]
    run = np.cumsum(starts_run, dtype=np.int32) * open_nodes

    usable = links[open_nodes[links[:, 0]] & open_nodes[links[:, 1]]]
    firsts, seconds = [run[usable[:, 0]]], [run[usable[:, 1]]]
    for direction in (3, 4, 5):
        nodes = np.flatnonzero(joined(direction))
        upper, lower = run[nodes], run[nodes + (width + DX[direction])]
        new_pair = np.ones(len(nodes), np.bool_)
        new_pair[1:] = (upper[1:] != upper[:-1]) | (lower[1:] != lower[:-1])
        firsts.append(upper[new_pair])
        seconds.append(lower[new_pair])

    root = _lowest_connected(int(starts_run.sum()) + 1, np.concatenate(firsts), np.concatenate(seconds))
    number = np.cumsum(root == np.arange(len(root)), dtype=np.int32) - 1
    return number[root][run]


def join_regions(regions: Ints, opened: NDArray[np.intp], exits: Bytes, links: Ints, width: int, height: int) -> Ints:
    """Return the regions as they are once some blocked nodes are free. That is much quicker than labelling afresh.

    Nodes share a label exactly where `label_regions` would give them one, but some numbers go unused.
    """
    labels, first_new = regions.copy(), int(regions.max()) + 1
    labels[opened] = np.arange(first_new, first_new + len(opened))
    x, y = opened[:, None] % width + DX, opened[:, None] // width % height + DY
    rows, directions = np.nonzero((x >= 0) & (x < width) & (y >= 0) & (y < height))
    here = opened[rows]
    there = here + np.take(DY, directions) * width + np.take(DX, directions)
    is_step = (exits[here] >> directions | exits[there] >> (directions + 4) % 8) & 1 > 0
    first = labels[np.concatenate((here[is_step], links[:, 0]))]
    second = labels[np.concatenate((there[is_step], links[:, 1]))]
    free = (first > 0) & (second > 0)
    return _lowest_connected(first_new + len(opened), first[free], second[free]).take(labels)


def _lowest_connected(count: int, first: Ints, second: Ints) -> Ints:
    """For each vertex of a graph, return the lowest vertex that its edges connect it to."""
    root = np.arange(count, dtype=np.int32)
    while len(first):
        np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(above := root[root], root):
            root = above
        first, second = root[first], root[second]
        apart = first != second
        first, second = first[apart], second[apart]
    return root
