"""A hit angers the victim's house. It can turn its team on the attacker, and call a computer's defenders back."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.kernels.field import WALKS
from openrts.sim.state.actor import Mission
from openrts.sim.state.system import System
from openrts.sim.systems import membership, missions
from openrts.sim.systems.teams.coordination import answer_hit
from openrts.sim.systems.teams.threat_map import threat_posed

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_ON_THE_GROUND = (Kind.INFANTRY, Kind.UNIT)
_MOST_DEFENDERS = 6
_SEARCH_PAUSE = 45  # frames


class Defence(System):
    CONTAINERS = ("cooldowns", "next_search")

    def __init__(self, world: World) -> None:
        self.cooldowns: dict[Actor, int] = {}  # until this frame, no house answers that attacker again
        # The game searches again on every hit. Here a house that has run out of defenders waits until this frame.
        self.next_search: dict[House, int] = {}

    def on_hit(self, world: World, victim: Actor, attacker: Actor | None, before: int) -> None:
        if attacker is None:
            return
        house, kind = victim.house, victim.stats.type
        if attacker.house is not house:  # Anger grows by the cost of the damage, even if an ally did it.
            house.resent(attacker.house, kind.cost * (before - victim.strength) // kind.strength, world.frame)
        if victim.stats.is_building:
            house.attacked_at = world.frame
        if victim.team and victim.strength and attacker.on_map:
            answer_hit(world, victim.team, attacker)
        if house.human or (kind.primary and not world.scenario.basic.multiplayer):  # it looks after itself
            return
        if _calls_for_help(victim, attacker) and world.frame >= self.cooldowns.get(attacker, 0):
            _suspend_teams(world, victim.house)
            if world.frame < self.next_search.get(victim.house, 0):
                return
            if _call_defenders(world, victim, attacker):
                self.cooldowns[attacker] = world.frame + world.catalogue.frames("BaseDefenseDelay", 0.25)
            else:
                self.next_search[victim.house] = world.frame + _SEARCH_PAUSE


def _calls_for_help(victim: Actor, attacker: Actor) -> bool:
    house, stats = victim.house, victim.stats
    is_precious = stats.is_structure or (victim.strength > 0 and stats.flag("ToProtect"))
    if not is_precious or stats.type.insignificant:
        return False
    return bool(attacker.on_map) and attacker.stats.kind in _ON_THE_GROUND and not house.is_ally(attacker.house)


def _suspend_teams(world: World, house: House) -> None:
    """Empty the teams of low priority. One that had started is disbanded when its suspension ends."""
    least = world.catalogue.general.get_int("SuspendPriority", 20)
    for team in world.teams.values():
        if team.house is house and team.definition.priority < least:
            if team.members:
                team.report(world, "is suspended")
            for member in team.members:
                membership.leave(world, member)
            team.held_until = world.frame + world.catalogue.frames("SuspendDelay", 2)


def _call_defenders(world: World, victim: Actor, attacker: Actor) -> bool:
    """Send the best placed defenders until they outweigh the attacker, and say whether they do."""
    budget = threat_posed(attacker) * world.scenario.rules.section("AI").get_int("ComputerBaseDefenseResponse", 3)
    able = [each for each in victim.house.troops() if _may_defend(world, each, victim, attacker)] if budget > 0 else []
    budget -= sum(threat_posed(each) for each in able if each.target == attacker.slot)
    if budget <= 0:
        return budget < 0
    free = [each for each in able if each.target != attacker.slot and not _is_fighting(world, each)]
    for defender in sorted(free, key=lambda each: -_rating(each, attacker))[:_MOST_DEFENDERS]:
        missions.assign(world, defender, Mission.AREA_GUARD)
        defender.post = victim.node
        missions.pursue(world, defender, attacker)
        budget -= threat_posed(defender)
        if budget < 0:
            return True
    return False


def _may_defend(world: World, actor: Actor, victim: Actor, attacker: Actor) -> bool:
    if not (actor.weapons and actor.gait and actor.recruitable and actor.autocreate_recruitable):
        return False
    if actor.stats.kind not in _ON_THE_GROUND or (actor.team and not actor.team.definition.is_base_defense):
        return False
    is_available = world.scenario.basic.multiplayer or missions.allows(world, actor.mission, "Recruitable")
    return (
        is_available
        and actor.mission is not Mission.HARVEST
        and bool(actor.hurts & attacker.armor_bit)
        and threat_posed(actor) > 0
        and (actor.gait != WALKS or world.ground.are_joined(actor.graph, actor.node, victim.node))
    )


def _is_fighting(world: World, actor: Actor) -> bool:
    target = world.actors.get(actor.target)
    return bool(target and target.stats.type.primary)


def _rating(defender: Actor, attacker: Actor) -> float:
    """A defender is worth its threat, divided by the frames that it needs to get in range."""
    gap = math.isqrt(defender.distance_squared(attacker)) - defender.ground_range
    return threat_posed(defender) / max(gap // max(defender.speed, 1), 1)
