"""A* over a grid (see `grid`), callable from Python and from other kernels.

The open list is a ring of buckets, one for each estimated total. Prices are small integers, so adding, moving and
taking a node are a few writes each, where a heap would sift.
"""

import numpy as np
from numpy.typing import NDArray

from openrts.generic.grid import DIAGONAL, DX, DY, STRAIGHT, Bytes, Ints
from openrts.generic.jit import inline_kernel, kernel

__all__ = ["new_workspace", "search", "visited"]

# A workspace is one array: a search counter, the ring, the shortcuts, and then a record for each node.
# Its first words also pose as record 0, "none", which can be written to without a test.
_RING_SIZE = 4096
_RING = 8
_SHORTCUTS = _RING + _RING_SIZE
_MOST_SHORTCUTS = 256
_RECORDS = _SHORTCUTS + 3 * _MOST_SHORTCUTS
# A record is valid only while its stamp belongs to this search, which is why nothing needs clearing.
_STAMP, _SPENT, _TOTAL, _PARENT, _NEXT, _PREVIOUS, _LINKED, _RECORD_SIZE = range(8)
# Masking with this changes no node or record, but shows the compiler that it needs no care for negative ones.
_LARGEST = 2**31 - 1
_DX, _DY = np.array(DX), np.array(DY)  # a kernel indexes a tuple through a jump table
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(256)])
_NORTHWARD, _EASTWARD, _SOUTHWARD, _WESTWARD = 0b10000011, 0b00001110, 0b00111000, 0b11100000


def new_workspace(nodes: int) -> Ints:
    """Make scratch memory for any number of searches, one at a time, over grids of up to this many nodes."""
    return np.zeros(_RECORDS + _RECORD_SIZE * nodes, np.int32)


def visited(work: Ints, nodes: int) -> NDArray[np.bool_]:
    """Say which nodes the workspace's latest search reached."""
    stamps = work[_RECORDS + _STAMP : _RECORDS + _RECORD_SIZE * nodes : _RECORD_SIZE]
    return np.equal(stamps, int(work[0]))


@kernel
def _octile(dx: int, dy: int) -> int:
    across, down = abs(dx), abs(dy)
    return STRAIGHT * (across + down) + (DIAGONAL - 2 * STRAIGHT) * (across if across < down else down)


@kernel
def _find_shortcuts(links: Ints, width: int, height: int, goal: int, slack: int, work: Ints) -> int:
    """List the links that beat walking, as (x, y, least price from there to the goal). -1 if they are too many.

    Without these the estimate would be too high near a tunnel, and the search would walk past it.
    """
    count = 0
    for _ in range(len(links)):
        improved = False
        for link in range(len(links)):
            source, target, price = int(links[link, 0]), int(links[link, 1]), int(links[link, 2])
            x, y, to_x, to_y = source % width, source // width % height, target % width, target // width % height
            goal_x, goal_y = goal % width, goal // width % height
            through = price + _estimate(to_x, to_y, goal_x, goal_y, slack, count, work)
            if through < _estimate(x, y, goal_x, goal_y, slack, count, work):
                if count == _MOST_SHORTCUTS:
                    return -1
                at = _SHORTCUTS + 3 * count
                work[at], work[at + 1], work[at + 2] = x, y, through
                count += 1
                improved = True
        if not improved:
            break
    return count


@inline_kernel
def _estimate(x: int, y: int, goal_x: int, goal_y: int, slack: int, shortcuts: int, work: Ints) -> int:
    best = _octile(x - goal_x, y - goal_y) - slack
    for index in range(shortcuts):
        at = _SHORTCUTS + 3 * index
        through = _octile(x - int(work[at]), y - int(work[at + 1])) + int(work[at + 2])
        if through < best:
            best = through
    return best if best > 0 and shortcuts >= 0 else 0


@inline_kernel
def _unlist(work: Ints, record: int) -> None:
    following, previous = work[record + _NEXT] & _LARGEST, work[record + _PREVIOUS] & _LARGEST
    work[previous + _NEXT], work[following + _PREVIOUS] = following, previous


@inline_kernel
def _offer(work: Ints, record: int, parent: int, spent: int, total: int, stamp: int) -> None:
    """Put a node at the front of its bucket, so that of equally good nodes the newest is tried first."""
    if work[record + _STAMP] == stamp:
        _unlist(work, record)
    bucket = _RING + total % _RING_SIZE
    first = work[bucket] & _LARGEST
    work[record + _STAMP], work[record + _SPENT], work[record + _TOTAL] = stamp, spent, total
    # The bucket poses as a record whose next field it is, which spares `_unlist` a special case.
    work[record + _PARENT], work[record + _NEXT], work[record + _PREVIOUS] = parent, first, bucket - _NEXT
    work[first + _PREVIOUS] = work[bucket] = record


@inline_kernel
def _better_steps(ways: int, cost: Bytes, width: int, node: int, spent: int, stamp: int, work: Ints) -> int:
    """Of the directions in `ways`, return those that reach a new node or beat its price.

    No processor can guess these comparisons on rough ground, so they are made without a branch. A node that was
    expanded needs no test of its own: the estimate is consistent, so nothing beats its price.
    """
    better = 0
    for direction in range(8):
        # A closed way looks at the node itself, to stay within the grid.
        target = (node + (DY[direction] * width + DX[direction]) * (ways >> direction & 1)) & _LARGEST
        record, toll = _RECORDS + _RECORD_SIZE * target, int(cost[target])
        cheaper = spent + toll * (DIAGONAL if direction & 1 else STRAIGHT) < work[record + _SPENT]
        better |= int((toll > 0) & ((work[record + _STAMP] != stamp) | cheaper)) << direction
    return better


@kernel
def _begin(nodes: int, links: Ints, work: Ints) -> int:
    """Take a fresh stamp, and mark the nodes that links leave from."""
    if work[0] == _LARGEST:
        for at in range(len(work)):
            work[at] = 0
    work[0] += 1
    for link in range(len(links)):
        if not (0 <= links[link, 0] < nodes and 0 <= links[link, 1] < nodes and links[link, 2] >= 0):
            raise ValueError("a link must join two nodes of the grid, at a price of 0 or more")
        work[_RECORDS + _RECORD_SIZE * int(links[link, 0]) + _LINKED] = work[0]
    return int(work[0])


@kernel
def _write_path(work: Ints, end: int, path: Ints) -> int:
    length = 0
    node = end
    while work[_RECORDS + _RECORD_SIZE * node + _PARENT] >= 0:
        node = int(work[_RECORDS + _RECORD_SIZE * node + _PARENT])
        length += 1
    node = end
    for index in range(length - 1, -1, -1):
        if index < len(path):
            path[index] = node
        node = int(work[_RECORDS + _RECORD_SIZE * node + _PARENT])
    return length if length < len(path) else len(path)


@kernel
def search(  # noqa: C901 - the hot loop: its state stays in registers only while it is one function
    exits: Bytes,
    cost: Bytes,
    links: Ints,
    width: int,
    height: int,
    start: int,
    goal: int,
    goal_radius: int,
    max_nodes: int,
    work: Ints,
    path: Ints,
) -> tuple[int, bool, int]:
    """Find the cheapest path and return (nodes written to `path`, whether it reaches the goal, its whole price).

    The path leaves out the start; if it is longer than `path`, its beginning is written. With a `goal_radius` above
    0, a node of any layer within that many cells of the goal, as the crow flies, will do. At most `max_nodes` nodes
    are expanded. If the goal is not reached, the path leads to the node nearest to it among those that were.
    """
    nodes = len(cost)
    if width < 1 or height < 1 or width > nodes or height > nodes or nodes % (width * height) or len(exits) != nodes:
        raise ValueError("exits and cost must each hold whole layers of width by height nodes")
    if not (0 <= start < nodes and 0 <= goal < nodes and 0 <= goal_radius <= _LARGEST):
        raise ValueError("start and goal must be nodes of the grid, and goal_radius must not be negative")
    if not _RECORDS + _RECORD_SIZE * nodes <= len(work) <= _LARGEST or links.shape[1] != 3:
        raise ValueError("the workspace must fit the grid, and links must have three columns")
    stamp = _begin(nodes, links, work)
    goal_x, goal_y = goal % width, goal // width % height
    slack = (STRAIGHT + 1) * goal_radius  # a walk to the rim of a circle costs at most 10.8 for each cell of radius
    shortcuts = _find_shortcuts(links, width, height, goal, slack, work)

    lowest = total = highest = _estimate(start % width, start // width % height, goal_x, goal_y, slack, shortcuts, work)
    _offer(work, _RECORDS + _RECORD_SIZE * start, -1, 0, total, stamp)
    nearest, nearest_distance, reached, expanded = start, 2**62, False, 0
    while total <= highest:
        record = int(work[_RING + total % _RING_SIZE]) & _LARGEST
        while record and work[record + _TOTAL] != total:  # a dear link can put a node a whole turn of the ring ahead
            record = int(work[record + _NEXT]) & _LARGEST
        if not record:
            total += 1
            continue
        _unlist(work, record)
        node = ((record - _RECORDS) & _LARGEST) // _RECORD_SIZE
        row = node // (width & _LARGEST)
        x, y = node - row * width, row if row < height else row % height
        distance = (x - goal_x) * (x - goal_x) + (y - goal_y) * (y - goal_y)
        reached = node == goal or (goal_radius > 0 and distance <= goal_radius * goal_radius)
        if reached or distance < nearest_distance:
            nearest, nearest_distance = node, distance
        if reached or expanded >= max_nodes:
            break
        expanded += 1

        spent, ways = int(work[record + _SPENT]), int(exits[node])
        if not (0 < x < width - 1 and 0 < y < height - 1):
            ways &= ~(_WESTWARD * (x == 0) | _EASTWARD * (x == width - 1))
            ways &= ~(_NORTHWARD * (y == 0) | _SOUTHWARD * (y == height - 1))
        steps = _better_steps(ways, cost, width, node, spent, stamp, work)
        link = 0 if work[record + _LINKED] == stamp else len(links)
        while steps or link < len(links):
            if steps:
                direction = int(_LOWEST_BIT[steps & 255])
                steps &= steps - 1
                dx, dy = int(_DX[direction]), int(_DY[direction])
                target, to_x, to_y = (node + dy * width + dx) & _LARGEST, x + dx, y + dy
                price = spent + int(cost[target]) * (STRAIGHT + (DIAGONAL - STRAIGHT) * (direction & 1))
            else:
                source, target, price = links[link, 0], int(links[link, 1]), spent + int(links[link, 2])
                link += 1
                other = _RECORDS + _RECORD_SIZE * target
                if (
                    source != node
                    or not cost[target]
                    or (work[other + _STAMP] == stamp and work[other + _SPENT] <= price)
                ):
                    continue
                to_x, to_y = target % width, target // width % height
            if shortcuts:
                estimated = price + _estimate(to_x, to_y, goal_x, goal_y, slack, shortcuts, work)
            else:
                estimated = price + max(_octile(to_x - goal_x, to_y - goal_y) - slack, 0)
            if estimated <= _LARGEST:
                _offer(work, _RECORDS + _RECORD_SIZE * target, node, price, estimated, stamp)
                highest = estimated if estimated > highest else highest

    for stale in range(highest - _RING_SIZE if highest - _RING_SIZE > lowest else lowest, highest + 1):
        work[_RING + stale % _RING_SIZE] = 0
    return _write_path(work, nearest, path), reached, int(work[_RECORDS + _RECORD_SIZE * nearest + _SPENT])
