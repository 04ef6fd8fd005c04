"""Measuring the walk to every node at once."""

import heapq

import numpy as np
from numpy.typing import NDArray

from openrts.generic.grid import DIAGONAL, DX, DY, STRAIGHT, Bytes, Ints
from openrts.generic.jit import kernel

UNREACHED = 2**30
_DX, _DY = np.array(DX), np.array(DY)


@kernel
def flood(
    exits: Bytes, cost: Bytes, links: Ints, side: int, starts: NDArray[np.int64], toll: Bytes
) -> tuple[Ints, Ints]:
    """Return the cheapest walk from the nearest start to each node, in cells, and the sum of the tolls along it."""
    nodes = len(cost)
    spent, paid = np.full(nodes, UNREACHED, np.int32), np.zeros(nodes, np.int32)
    is_linked = np.zeros(nodes, np.bool_)
    for link in range(len(links)):
        is_linked[links[link, 0]] = True
    spent[starts] = 0
    waiting = [int(start) for start in starts]  # Each is price * nodes + node.
    heapq.heapify(waiting)
    while waiting:
        price, node = divmod(heapq.heappop(waiting), nodes)
        for way in range(8 + len(links) * is_linked[node] if price == spent[node] else 0):
            if way < 8:
                target = (node + _DY[way] * side + _DX[way]) % nodes
                step = int(cost[target]) * (DIAGONAL if way & 1 else STRAIGHT)
                is_open = bool(exits[node] >> way & 1)
            else:
                target, step, is_open = int(links[way - 8, 1]), int(links[way - 8, 2]), links[way - 8, 0] == node
            if is_open and cost[target] and price + step < spent[target]:
                spent[target], paid[target] = price + step, paid[node] + toll[target]
                heapq.heappush(waiting, (price + step) * nodes + target)
    for node in range(nodes):
        if spent[node] < UNREACHED:
            spent[node] //= STRAIGHT
    return spent, paid
