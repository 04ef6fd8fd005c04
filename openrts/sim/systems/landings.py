"""Where those who come from outside the map enter it or come down."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from openrts.sim.kernels.field import PLAYABLE
from openrts.sim.systems import lifecycle, transport

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from openrts.sim.state.actor import Actor
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

POD_FALL = 40  # frames
# The way to each edge of the screen, in cells.
_EDGES = {"North": (-1, -1), "East": (1, -1), "South": (1, 1), "West": (-1, 1)}


def drop(world: World, soldiers: list[Actor], node: int) -> None:
    """Bring soldiers down in drop pods."""
    for soldier in soldiers:
        world.later(POD_FALL, step_out, soldier, in_playable_area(world, soldier, node))


def in_playable_area(world: World, first: Actor, node: int) -> int:
    """A group that is to appear outside the playable area appears at the nearest ground inside it."""
    ground = world.ground
    if ground.has_mark(node, PLAYABLE):
        return node
    inside = ground.field.marks & PLAYABLE > 0
    if first.bulk:
        ground.graph(first.graph)
        inside &= ground.field.pace[first.graph, : ground.cells] > 0
    return ground.nearest_border(node, np.flatnonzero(inside))


def step_out(world: World, soldier: Actor, node: int) -> None:
    if not transport.put_down(world, soldier, node):
        lifecycle.remove(world, soldier)


def edge_of(world: World, house: House, border: NDArray[np.intp] | None = None) -> int:
    """Pick a node just outside the playable area, on a house's own edge of the map."""
    ground = world.ground
    playable = np.flatnonzero(ground.field.marks & PLAYABLE)
    if not len(playable):
        return ground.index(world.scenario.size)
    across, down = _EDGES.get(house.definition.edge, _EDGES["North"])
    outwards = playable % ground.side * across + playable // ground.side * down
    return ground.nearest_border(int(world.dice.pick(playable[outwards >= outwards.max() - 1].tolist())), border)
