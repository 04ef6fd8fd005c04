"""Teleporting: by an object's own means, and by the chronosphere."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from openrts.scenario import Cell, Kind
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.systems import arrivals, damage, lifecycle, missions

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.world import World


def jump(world: World, actor: Actor, node: int) -> bool:
    """Put an object on the free ground nearest to a node, with its orders kept. Say whether there was any."""
    free = world.ground.nearest_open(actor.graph, node, bulk=actor.bulk, radius=3)
    if free:
        orders = actor.goal and free, actor.target, actor.ordered
        lifecycle.lift(world, actor)
        lifecycle.place(world, actor, free)
        if actor.on_map:
            actor.goal, actor.target, actor.ordered = orders
            arrivals.arrive(world, actor)
    return bool(free)


def hop(world: World, actor: Actor, node: int) -> bool:
    """Teleport, and then stand helpless for a time that grows with the distance."""
    general = world.catalogue.general
    distance = math.isqrt(world.ground.gap_squared(actor.node, node) * LEPTONS**2)
    delay = distance // max(general.get_int("ChronoDistanceFactor", 32), 1) if general.get_bool("ChronoTrigger") else 0
    if not jump(world, actor, node):
        return False
    actor.stunned_until = world.frame + max(delay, general.get_int("ChronoMinimumDelay"), 1)
    return True


def around(world: World, cell: Cell) -> list[Actor]:
    """List what is on the ground in a cell and the eight around it."""
    spot = world.passing_spot(cell)
    return [each for each in world.near(spot.x, spot.y, 3 * LEPTONS // 2) if not each.is_flying]


def is_organic(actor: Actor) -> bool:
    return actor.stats.flag("Organic", actor.stats.kind is Kind.INFANTRY)


def shift(world: World, source: Cell, destination: Cell) -> None:
    """Move what is around one cell to the same places around another. Living things don't survive it."""
    ground = world.ground
    for actor in around(world, source):
        if not actor.on_map or actor.stats.is_building or world.frame < actor.invulnerable_until:
            continue
        x, y = (at + to - start for at, to, start in zip(actor.cell, destination, source, strict=True))
        has_footing = world.building_at((x, y)) or ground.can_enter(actor.graph, ground.node((x, y)))
        survives = has_footing and (actor.stats.roles.teleports or not is_organic(actor))
        missions.idle(world, actor)
        if not survives or not jump(world, actor, ground.node((x, y))):
            damage.destroy(world, actor)
        elif actor.on_map:
            actor.stunned_until = world.frame + world.catalogue.general.get_int("ChronoDelay", 60)
