"""Blasts that go by `CellSpread`: the damage falls in a straight line to `PercentAtMax` at the edge of their reach."""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING

from openrts.sim.kernels.blasts import ELBOW_ROOM
from openrts.sim.kernels.field import AIR, LEPTONS
from openrts.sim.state.actor import Actor, Spot
from openrts.sim.systems import damage, missions

if TYPE_CHECKING:
    from openrts.sim.state.catalogue import Warhead
    from openrts.sim.state.world import World


def blast(world: World, centre: Spot, points: int, warhead: Warhead, attacker: Actor | None) -> None:
    """A building is hit once for each of its cells within reach."""
    reach = warhead.reach or 0
    if reach < ELBOW_ROOM and isinstance(centre, Actor):
        strike(world, centre, points, warhead, attacker)
        return
    in_air = centre.altitude == AIR
    for victim in world.near(centre.x, centre.y, reach + LEPTONS // 2):
        if victim.on_map and victim.is_flying == in_air:
            for distance in _distances(centre, victim):
                if distance <= reach:
                    strike(world, victim, points, warhead, attacker, distance)


def _distances(centre: Spot, victim: Actor) -> list[int]:
    if not victim.stats.is_building:
        distance = math.isqrt(victim.distance_squared(centre))
        return [max(distance, ELBOW_ROOM) if isinstance(centre, Actor) and victim is not centre else distance]
    (left, top), (width, height) = victim.cell, victim.stats.type.foundation
    across, down = left - centre.x // LEPTONS, top - centre.y // LEPTONS
    cells = product(range(across, across + width), range(down, down + height))
    return [math.isqrt((x * x + y * y) * LEPTONS * LEPTONS) for x, y in cells]


def strike(
    world: World, victim: Actor, points: int, warhead: Warhead, attacker: Actor | None = None, distance: int = 0
) -> None:
    stats = victim.stats
    if points <= 0 or world.inert or not victim.on_map or victim is attacker or stats.immune or stats.unseen:
        return
    if attacker and _is_spared(victim, warhead, attacker):
        return
    if world.harvesters_immune and missions.is_under_truce(world, victim):
        return
    points = damage.after_toughness(world, victim, points)
    if distance and warhead.reach:
        points -= points * (100 - warhead.at_edge) * distance // (100 * warhead.reach)
    points = points * warhead.verses[stats.armor] // 100
    damage.hurt(world, victim, min(points, world.catalogue.max_damage), attacker)


def _is_spared(victim: Actor, warhead: Warhead, attacker: Actor) -> bool:
    if victim.stats.type_immune and attacker.stats is victim.stats and attacker.house is victim.house:
        return True
    return warhead.spares_allies and attacker.house.is_ally(victim.house)
