"""Bridges that fall and are mended."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.sim.kernels.field import GROUND
from openrts.sim.systems import damage
from openrts.triggers.host import Offer

if TYPE_CHECKING:
    from openrts.scenario import Cell
    from openrts.scenario.bridges import Bridge
    from openrts.sim.state.world import World

_HUT_REACH = 5  # cells from a repair hut to its bridge


def collapse(world: World, cell: Cell) -> bool:
    """Bring down the span over a cell, with all that is on it, and say whether there was one."""
    ground = world.ground
    number, bridge = ground.bridge_at(cell)
    if bridge is None or number in ground.fallen:
        return False
    surface = {ground.node(each) for each in bridge.cells}
    ground.set_bridge(number, standing=False)
    world.trace.emit("bridge", cell=[*cell], standing=False)
    for near in _band(bridge):
        if tag := world.logic.cell_tags.get(near):
            world.logic.springs.offer(tag, Offer("bridge_destroyed"))
    for actor in list(world.actors.values()):
        on_it = actor.on_map and actor.altitude == GROUND and (actor.next_node or actor.node) in surface
        if on_it and not ground.can_enter(actor.graph, actor.next_node or actor.node):
            damage.destroy(world, actor)
    return True


def _band(bridge: Bridge) -> list[Cell]:
    """List the cells whose tags hear of a fall: the span, less its far end, and a lane to its north or west."""
    xs, ys = zip(*bridge.cells, strict=True)
    along_x = bridge.along[0] if bridge.along else max(xs) - min(xs) >= max(ys) - min(ys)
    if along_x:
        return sorted({(x, y - beside) for x, y in bridge.cells for beside in (0, 1) if x < max(xs)})
    return sorted({(x - beside, y) for x, y in bridge.cells for beside in (0, 1) if y < max(ys)})


def _serves(hut: Cell, bridge: Bridge) -> bool:
    return any(max(abs(x - hut[0]), abs(y - hut[1])) <= _HUT_REACH for x, y in (*bridge.heads, *bridge.cells))


def fallen_near(world: World, hut: Cell) -> list[int]:
    """List the numbers of the fallen spans that a repair hut serves. A repair goes on across each pier."""
    spans = world.scenario.grid.bridges
    served = [number for number, span in enumerate(spans) if _serves(hut, span)] if world.ground.fallen else []
    for number in served:  # grows as it is walked
        piers = set(spans[number].heads)
        served += [other for other, span in enumerate(spans) if other not in served and piers.intersection(span.heads)]
    return sorted(world.ground.fallen.intersection(served))


def collapse_near(world: World, hut: Cell) -> None:
    for bridge in world.scenario.grid.bridges:
        if _serves(hut, bridge):
            collapse(world, bridge.cells[0])


def mend_near(world: World, hut: Cell) -> None:
    for number in fallen_near(world, hut):
        world.ground.set_bridge(number, standing=True)
        world.trace.emit("bridge", cell=[*world.scenario.grid.bridges[number].cells[0]], standing=True)
