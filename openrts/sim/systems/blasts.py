"""A blast hurts all that is near a point. Shots end in one, and so do the deaths of things that explode."""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING

from openrts.scenario import Cell, Kind
from openrts.sim.kernels.blasts import ELBOW_ROOM
from openrts.sim.kernels.field import GROUND, LEPTONS
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import RANK_ELITE, Actor, Spot
from openrts.sim.state.system import System
from openrts.sim.systems import damage, missions, spread

if TYPE_CHECKING:
    from openrts.sim.state.catalogue import Warhead
    from openrts.sim.state.world import World

_MOST_STEPS, _FLOORED_STEPS = 16, 4
_WIDEST = 3 * LEPTONS  # the radius of a dying object's blast
_FALL_TIME, _CRASH_DAMAGE = 20, 1000


def blast(world: World, centre: Spot, points: int, warhead: Warhead, attacker: Actor | None = None) -> None:
    """Hurt all that is near a point and at its level, by armor and distance. What was aimed at is hit squarely."""
    if warhead.reach is not None:
        spread.blast(world, centre, points, warhead, attacker)
        return
    aimed_at = centre.slot if isinstance(centre, Actor) else 0
    for slot, distance in world.ground.slots_blasted(centre.x, centre.y, centre.node, centre.altitude, aimed_at):
        if (victim := world.actors.get(slot)) and victim.on_map:  # an earlier victim may have taken it along
            strike(world, victim, points, warhead, attacker, distance)


def strike(
    world: World, victim: Actor, points: int, warhead: Warhead, attacker: Actor | None = None, distance: int = 0
) -> None:
    """Hurt one object by what its armor and its distance from the blast leave of the points."""
    if warhead.reach is not None:
        spread.strike(world, victim, points, warhead, attacker, distance)
        return
    if points <= 0 or world.inert or _is_spared(world, victim, warhead, attacker):
        return
    catalogue, steps = world.catalogue, distance // (3 * warhead.spread or 2)
    points = damage.after_toughness(world, victim, points) * warhead.verses[victim.stats.armor] // 100
    if points < 1:
        points = 1
    if steps > 1:
        points //= steps if steps < _MOST_STEPS else _MOST_STEPS
    if points < catalogue.min_damage and steps < _FLOORED_STEPS:
        points = catalogue.min_damage
    damage.hurt(world, victim, points if points < catalogue.max_damage else catalogue.max_damage, attacker)


def _is_spared(world: World, victim: Actor, warhead: Warhead, attacker: Actor | None) -> bool:
    stats = victim.stats
    if victim is attacker or stats.immune or stats.unseen:
        return True
    if world.harvesters_immune and missions.is_under_truce(world, victim):
        return True
    if stats.type_immune and attacker and attacker.stats is stats and attacker.house is victim.house:
        return True
    return bool(victim.team and victim.team.definition.ion_immune and warhead.id == world.catalogue.storm_warhead.id)


def wide_blast(world: World, cell: Cell, radius: int, points: int, warhead: Warhead, attacker: Actor | None) -> None:
    """Raise a blast in each cell of a square. All but the middle one grow stronger towards the rim, as in the game."""
    ground, rings = world.ground, -(-radius // LEPTONS)
    for down, across in product(range(-rings, rings + 1), repeat=2):
        share = points * (math.isqrt(across * across + down * down) or rings) // rings
        node = ground.node((cell[0] + across, cell[1] + down))
        x, y = (each * LEPTONS + LEPTONS // 2 for each in ground.cell(node))
        for slot, distance in ground.slots_blasted(x, y, node, GROUND, 0):
            if (victim := world.actors.get(slot)) and victim.on_map:
                # No soldier stands at the very centre of a cell. If he did, one who explodes would take a crowd along.
                least = ELBOW_ROOM if victim.stats.kind is Kind.INFANTRY else 0
                strike(world, victim, share, warhead, attacker, max(distance, least))


class Explosions(System):
    """What explodes goes off a frame after its death, so that a chain of barrels is no deep recursion."""

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        if Ability.EXPLODES in wreck.abilities:
            world.later(1, _blow_up, wreck)
        if wreck.is_flying and wreck.stats.kind is Kind.AIRCRAFT:
            world.later(_FALL_TIME, _crash, wreck)


def _blow_up(world: World, wreck: Actor) -> None:
    """The object's strength sizes the blast, and its first weapon lends only the warhead."""
    kind = wreck.stats.type
    weapon = (wreck.rank >= RANK_ELITE and kind.section.get_str("Elite")) or kind.primary
    usual = 0.66 if kind.kind is Kind.INFANTRY else 1
    points = int(kind.strength * kind.section.get_float("CollateralDamageCoefficient", usual))
    if not weapon or points <= 0:
        return
    thinning = max(world.catalogue.combat.get_float("ExpSpread", 0.5), 0.01)
    radius = min(max(int(points // 100 / thinning * LEPTONS), 1), _WIDEST)
    cell, warhead = (wreck.x // LEPTONS, wreck.y // LEPTONS), world.catalogue.weapon(weapon).warhead
    wide_blast(world, cell, radius, points * max(radius // LEPTONS, 1), warhead, wreck.killer)


def _crash(world: World, aircraft: Actor) -> None:
    blast(world, world.passing_spot(aircraft.cell), _CRASH_DAMAGE, world.catalogue.c4_warhead)
