"""A team's turn: take stock, start or regroup, recruit, and work on the current line of the script.

The game gives every team a turn on every frame. Here a team sleeps until a member has something to report.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from openrts.scenario.hazards import crash_of_team
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.systems.teams import recruiting
from openrts.sim.systems.teams.coordination import aim, centre, gather, stand
from openrts.sim.systems.teams.raising import disband
from openrts.sim.systems.teams.steps import HANDLERS
from openrts.sim.systems.teams.threat_map import ThreatMap
from openrts.triggers.host import NEVER
from openrts.triggers.trace import GameCrashError

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.team import Team
    from openrts.sim.state.world import World

_LONGEST_SLEEP, _LONGEST_REST = 90, 900
_IDLE_PAUSE = 45
# A step of these families that ends as soon as it begins changes nothing by being run again.
_ERRANDS = frozenset(
    {"move_to_waypoint", "move_to_cell", "move_to_building", "patrol", "guard", "force_facing", "jump", "success"}
    | {"attack", "attack_waypoint", "attack_building", "follow_friendlies", "scout", "load", "wait_until_loaded"}
    | {"panic", "unpanic", "move_to_own_building", "gather_at_enemy", "gather_at_base", "attack_building_at"}
)
_NEAR_HOME = 4 * LEPTONS


def take_turns(world: World) -> None:
    frame = world.frame
    world.models_used.add("teams")
    world.teams_due = due = NEVER  # A team that is woken after its turn lowers the world's again.
    for team in list(world.teams.values()):
        if team.due <= frame and team.serial in world.teams:
            team.due, team.resting = frame + _LONGEST_REST, False
            _take_turn(world, team)
            if not team.resting:
                team.wake(world, _LONGEST_SLEEP)
        if team.due < due:
            due = team.due
    if due < world.teams_due:
        world.teams_due = due


def _take_turn(world: World, team: Team) -> None:
    definition = team.definition
    is_whole = definition.task_force and definition.script
    if not is_whole and (reason := crash_of_team(definition, starting=team.is_full)):
        raise GameCrashError(reason)
    if world.frame < team.held_until:
        team.wake(world, team.held_until - world.frame)
        return
    if not team.members and (team.started or team.forced or world.frame > _last_frame_unfilled(world, team)):
        disband(world, team, "has no members left")
        return
    if team.depleted and team.under_way and _is_under_strength(team):
        team.under_way = team.leaving = False
        team.home = _safest_building(world, team)
        team.report(world, "regroups")
        aim(world, team, None)
    team.depleted = False
    if not team.under_way and (team.is_full or team.forced):
        _start(world, team)
    if recruiting.is_recruiting(team) and recruiting.recruit(world, team):
        team.wake(world, 1)
    if not team.under_way:
        _wait_for_recruits(world, team)
    elif team.reforming:
        team.reforming = not stand(world, team)
        team.wake(world)
    else:
        _follow_script(world, team)


def _wait_for_recruits(world: World, team: Team) -> None:
    if team.home:
        gather(world, team, _NEAR_HOME, team.home)
        return
    team.resting = True
    if not team.members:
        team.wake(world, _last_frame_unfilled(world, team) + 1 - world.frame)


def _last_frame_unfilled(world: World, team: Team) -> int:
    """Outside a campaign, a team that has found nobody is given up after this frame."""
    if not world.scenario.basic.multiplayer:
        return NEVER
    return team.created + world.catalogue.general.get_int("DissolveUnfilledTeamDelay", 5000)


def _is_under_strength(team: Team) -> bool:
    wanted = team.size
    return team.definition.reinforce and len(team.members) <= (wanted // 3 if wanted > 2 else wanted - 1)


def _safest_building(world: World, team: Team) -> Actor | None:
    """Find the unarmed building of its house that is nearest and least threatened. One that repairs counts double."""
    middle, threats = centre(team), ThreatMap(world, team.house)
    if middle is None:
        return None

    def score(building: Actor) -> int:
        distance = math.isqrt(middle.distance_squared(building))
        return distance * (threats.at(building) + 1) // (2 if building.stats.flag("UnitRepair") else 1)

    return min((each for each in team.house.buildings() if not each.stats.type.primary), key=score, default=None)


def _start(world: World, team: Team) -> None:
    """Every start, after a regroup too, is from the script's first line."""
    team.reforming = team.started or not team.forced
    team.under_way = team.started = team.advance = True
    team.line = -1
    team.report(world, "starts")


def _follow_script(world: World, team: Team) -> None:
    steps = team.script.steps if team.script else ()
    first = team.advance
    if first:
        team.line += 1
        team.advance = team.leaving = False
        team.threat = None
        aim(world, team, None)
        if not 0 <= team.line < len(steps):
            disband(world, team, "has finished its script")
            return
    if not 0 <= team.line < len(steps):
        return
    line = team.line
    step = steps[line]
    call, words = world.decode_step(step, team.house)
    if first:
        fields = {"team": team.definition.id, "name": team.definition.name, "script": team.script and team.script.id}
        world.trace.emit("step", **fields, line=team.line + 1, step=step.number, text=words)
    if call is None:
        text = f"engine {world.scenario.engine.name} has no script step {step.number}, so a team stalls on it"
        world.trace.emit_once("note", text=text)
        return
    handler = HANDLERS.get(call.spec.family)
    if handler is None and call.spec.changes_game:
        world.trace.emit_once("unsupported", what=f"script step {step.number} ({call.spec.name})")
    if handler is None or handler(world, team, call, first):
        team.advance = True
        is_idle = first and (call.spec.family in _ERRANDS or not call.spec.changes_game)
        team.wake(world, _IDLE_PAUSE if _has_idled_a_lap(team, line, is_idle=is_idle) else 0)


def _has_idled_a_lap(team: Team, line: int, *, is_idle: bool) -> bool:
    """A script may loop through lines that have nothing to do. The game spins, and here the team pauses on each lap."""
    if not is_idle:
        team.idle_lines = frozenset()
    elif line in team.idle_lines:
        team.idle_lines = frozenset({line})
        return True
    else:
        team.idle_lines |= {line}
    return False
