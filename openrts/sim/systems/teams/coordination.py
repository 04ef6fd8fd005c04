"""Giving a team's members one purpose: to gather, to go somewhere, or to fight something."""

from __future__ import annotations

import math
from operator import attrgetter
from typing import TYPE_CHECKING

from openrts.sim.kernels.field import LEPTONS, PLAYABLE, WALKS
from openrts.sim.state.actor import AREA_GUARD, GUARD, MOVE, UNLOAD, Actor, Mission, Spot
from openrts.sim.systems import missions

if TYPE_CHECKING:
    from openrts.scenario import Cell
    from openrts.sim.state.team import Team
    from openrts.sim.state.world import World

_ON_MAP = attrgetter("on_map")


def leader(team: Team) -> Actor | None:
    """The member who decides for a team is the one who joined last, of those who are on the map."""
    return next(filter(_ON_MAP, reversed(team.members)), None)


def centre(team: Team) -> Actor | None:
    """A team gathers round the member who joined first."""
    return next(filter(_ON_MAP, team.members), None)


def _leeway(world: World, team: Team) -> int:
    """Say how far from a point those may stand who have tried to get to it. A crowd can't all be within `Stray`."""
    return max(world.catalogue.stray, world.catalogue.close_enough) + math.isqrt(len(team.members)) * LEPTONS


def gather(world: World, team: Team, distance: int, point: Spot | None) -> bool:
    """Send those who are idle and far from a point to it. Say whether there were none."""
    gathered = True
    for member in team.members if point else ():
        is_idle = member.on_map and not (member.goal or member.target or member.next_node)
        if not (point and is_idle and member.gait and world.frame >= member.retry_at):
            continue
        gap = member.distance_squared(point)
        if gap > distance * distance and not (member.destination and gap <= _leeway(world, team) ** 2):
            missions.move(world, member, point.node)
            gathered = False
    return gathered


def is_at_ease(world: World, team: Team) -> bool:
    """Say whether no member is busy, or is waiting to try a way again."""
    return not any(member.is_busy or world.frame < member.retry_at for member in team.members)


def stand(world: World, team: Team) -> bool:
    """Close ranks and guard."""
    for member in team.present:
        if member.mission not in (GUARD, AREA_GUARD, MOVE, UNLOAD):
            missions.assign(world, member, GUARD)
    return gather(world, team, world.catalogue.stray, centre(team))


def aim(world: World, team: Team, objective: Spot | None) -> None:
    """Change what the team is after, and call off those who were after the old one."""
    old, team.objective = team.objective, objective
    for member in team.present if old and old is not objective else ():
        if old and member.target == old.slot:
            missions.idle(world, member)
    if objective and not isinstance(objective, Actor):
        team.left_map = not world.ground.has_mark(objective.node, PLAYABLE)


def place_to_go(world: World, team: Team, cell: Cell | None, *, in_reach: bool = False) -> Spot | None:
    """Swap a cell on which the leader can't stand for the nearest on which it can, and with `in_reach` can get to."""
    first, ground = leader(team), world.ground
    if cell is None:
        return None
    if first and first.gait == WALKS and world.scenario.on_playfield(cell):
        node = ground.nearest_open(first.graph, ground.node(cell), start=first.node if in_reach else 0)
        cell = ground.cell(node) if node else cell
    return world.spot(cell)


def occupant(world: World, team: Team, spot: Spot) -> Spot:
    """Return what stands on a cell, or else the cell itself."""
    standing = world.object_at(spot)
    return standing if standing and standing.team is not team else spot


def march(world: World, team: Team, mission: Mission = MOVE) -> bool:
    """Move to the objective, and say whether all have arrived and stopped."""
    goal, present = team.objective, team.present
    if goal is None or not present or (team.threat and _meets_threat(world, team)):
        return False
    arrived, node = True, goal.node
    for member in present:
        if member.mission is UNLOAD or (member.mission is mission and member.target and member.leash):
            arrived = arrived and team.definition.aggressive and member.mission is MOVE
        elif member.destination == node and member.goal:
            arrived = False
        elif not _is_there(world, team, member, goal):
            arrived = False
            if world.frame >= member.retry_at or member.destination != node:
                missions.move(world, member, node, mission)
        elif member.goal:
            missions.idle(world, member)
    return arrived


def _is_there(world: World, team: Team, member: Actor, goal: Spot) -> bool:
    """A crowd may keep a member from the goal, but one whom the terrain keeps from it must be within `Stray`."""
    gap, walks = member.distance_squared(goal), member.gait == WALKS
    is_close = walks and gap <= world.catalogue.stray**2
    has_tried = not is_close and member.destination == goal.node
    if has_tried and (not walks or world.ground.are_joined(member.graph, member.node, goal.node)):
        return gap <= _leeway(world, team) ** 2
    return is_close or not member.stats.gait


def answer_hit(world: World, team: Team, attacker: Actor) -> None:
    """A team that is under way turns on an attacker, if the member who joined last has a weapon and can't fly."""
    newest, current = team.members[-1], team.threat if team.threat and team.threat.on_map else team.objective
    is_able = newest.stats.type.primary and not newest.stats.is_aircraft and not team.definition.suicide
    if not (team.under_way and is_able) or attacker is current or team.house.is_ally(attacker.house):
        return
    team.reforming |= team.definition.annoyance
    if not attacker.stats.is_aircraft and attacker.team is not team and not _is_dangerous(team, current):
        team.threat = attacker
    team.wake(world)


def _is_dangerous(team: Team, target: Spot | None) -> bool:
    """A team stays with an armed target that has it in range. One with `Annoyance` stays with any armed target."""
    middle = centre(team)
    if not (isinstance(target, Actor) and target.on_map and target.stats.type.primary):
        return False
    return team.definition.annoyance or middle is None or target.is_within(target.ground_range, middle)


def _meets_threat(world: World, team: Team) -> bool:
    """Turn on whoever has hurt the team, and say whether that keeps it busy."""
    threat = team.threat
    if threat and threat.on_map and not team.house.is_ally(threat.house) and _set_upon(world, team, threat):
        return True
    team.threat = None
    return False


def assault(world: World, team: Team) -> bool:
    """Attack the objective, and say whether that is over."""
    target = team.objective
    if target is None or not target.on_map:
        return True
    if not _meets_threat(world, team):
        _set_upon(world, team, target)
    return all(member.ammo == 0 for member in team.present)


def _set_upon(world: World, team: Team, target: Spot) -> bool:
    """Send the free members against a target, and say whether any member is now attacking."""
    for member in team.present:
        is_engaged = member.target and member.ordered and (target is not team.threat or member.target == target.slot)
        is_free = not is_engaged and world.frame >= member.retry_at
        if is_free and member.mission is not UNLOAD and missions.can_attack(member, target):
            missions.attack(world, member, target)
    return any(member.target and member.ordered for member in team.members)
