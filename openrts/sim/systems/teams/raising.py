"""Creating a team and disbanding it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.sim.state.team import Team, TeamTypes
from openrts.sim.systems import membership
from openrts.triggers.host import Offer

if TYPE_CHECKING:
    from openrts.scenario import teams
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

MOST_TEAMS = 1_000


def raise_team(world: World, definition: teams.Team | None, house: House | None = None) -> Team | None:
    """Make an empty team, for the house that its type names unless another is given."""
    if definition is None or not (house := house or world.house(world.scenario.house_of(definition.house))):
        return None
    if len(world.teams) >= MOST_TEAMS:
        world.trace.emit_once("unsupported", what=f"more than {MOST_TEAMS:,} teams at once; the rest are not raised")
        return None
    return Team(world, definition, house)


def disband(world: World, team: Team, why: str = "disbanded") -> None:
    if team.serial not in world.teams:
        return
    team.report(world, why)
    if not team.members and team.left_map:
        world.logic.offer_to_general(Offer("team_leaves_map", team=team.definition.id))
    for member in team.members:
        membership.leave(world, member)
    world.teams.pop(team.serial, None)
    if team.tag and team.tag.alive and not team.tag.holders:
        world.logic.doom(team.tag)
    _record_outcome(world, team)


def _record_outcome(world: World, team: Team) -> None:
    """Move the weight of every AI trigger that names this type first."""
    general, records = world.catalogue.general, world.system(TeamTypes).records
    for trigger in world.scenario.all_ai_triggers:
        if not trigger.enabled or trigger.team != team.definition.id:
            continue
        weight, runs, successes = records.get(trigger.id, (trigger.weight, 0, 0))
        history = successes - runs / 2
        if team.succeeded:
            change = max(history, 0) + general.get_float("AITriggerSuccessWeightDelta", 1)
        else:
            history *= general.get_float("AITriggerTrackRecordCoefficient", 1)
            change = min(history, 0) + general.get_float("AITriggerFailureWeightDelta", -1)
        weight = min(max(int(weight + change), trigger.min_weight), trigger.max_weight)
        records[trigger.id] = weight, runs + 1, successes + team.succeeded
