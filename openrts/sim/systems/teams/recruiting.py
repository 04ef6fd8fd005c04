"""Filling a team from what its house already owns."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from openrts.sim.kernels.field import LEPTONS
from openrts.sim.state.team import TeamTypes
from openrts.sim.systems import membership, missions

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.team import Team
    from openrts.sim.state.world import World

_ANY_GROUP = -2
_OUTSIDER_PENALTY = 50 * LEPTONS


def is_recruiting(team: Team) -> bool:
    wants = not team.under_way or team.definition.reinforce
    return wants and not team.is_full and not (team.house.human and team.started)


def recruit(world: World, team: Team) -> bool:
    """Fill one place of each type that is short, with the nearest who may join. Say whether anyone did."""
    before, any_group = len(team.members), team.group == _ANY_GROUP or team.definition.recruiter
    candidates = [
        [each for each in owned if (any_group or each.group == team.group) and may_join(world, team, each)]
        for owned in map(team.house.of_type, team.vacancies())
    ]
    if not any(candidates):
        return False
    origin = world.scenario.waypoint(team.definition.waypoint) or next((each.cell for each in team.present), (0, 0))

    def distance(actor: Actor) -> int:
        straight = math.isqrt((actor.x - origin[0] * LEPTONS) ** 2 + (actor.y - origin[1] * LEPTONS) ** 2)
        return straight + _OUTSIDER_PENALTY * (actor.group != team.group)

    for best in (min(each, key=distance) for each in candidates if each):
        missions.lose_target(world, best)
        membership.join(world, team, best)
        for passenger in best.passengers:
            if passenger.stats in team.vacancies():
                membership.join(world, team, passenger)
    return len(team.members) > before


def is_spare(world: World, actor: Actor) -> bool:
    """Say whether an object is on no team, and free to join any."""
    is_free = actor.on_map and not actor.team and actor.recruitable and actor.autocreate_recruitable
    return bool(is_free) and missions.allows(world, actor.mission, "Recruitable")


def may_join(world: World, team: Team, actor: Actor) -> bool:
    definition = team.definition
    if actor.team and actor.team.definition.priority >= definition.priority:
        return False
    autocreated = definition.autocreate or definition.id in world.system(TeamTypes).autocreated
    return (
        (actor.autocreate_recruitable if autocreated else actor.recruitable)
        and bool(actor.on_map)
        and actor.house is team.house
        and actor.ammo != 0
        and missions.is_recruitable(world, actor.mission)
    )
