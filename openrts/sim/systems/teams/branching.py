"""The steps that decide which line or script a team runs next, by a timer or by chance."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.triggers.trace import FRAMES_PER_SECOND

if TYPE_CHECKING:
    from openrts.scenario.parameters import Call
    from openrts.sim.state.team import Team
    from openrts.sim.state.world import World


def start_timed_jump(world: World, team: Team, seconds: int, repeats: bool) -> None:
    """A team has one such timer. When it runs out, the team leaves its line, or with `repeats` begins it again."""
    if seconds > 0:
        team.jumps_at = world.frame + seconds * FRAMES_PER_SECOND
        world.later(seconds * FRAMES_PER_SECOND, _jump, team, seconds, repeats)


def _jump(world: World, team: Team, seconds: int, repeats: bool) -> None:
    if team.jumps_at != world.frame or team.serial not in world.teams:
        return
    team.jumps_at = None
    if repeats:
        team.line -= not team.advance
        start_timed_jump(world, team, seconds, repeats)
    team.advance = True
    team.wake(world)


def maybe_skip_line(world: World, team: Team, call: Call) -> None:
    team.line += world.dice.between(1, 100) <= call.number("percent")


def pick_script(world: World, team: Team, call: Call) -> None:
    names = world.scenario.rules.nth_list("AIScriptsList", call.number("list"))
    script = world.scenario.script(world.dice.pick(names)) if names else None
    if script and script.steps and team.script:
        team.callers += ((team.script, team.line),)
        team.script, team.line = script, -1


def resume_script(_world: World, team: Team, _call: Call) -> None:
    if team.callers:
        (team.script, team.line), team.callers = team.callers[-1], team.callers[:-1]
