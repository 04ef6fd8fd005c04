"""The player's input is locked, and the controls never come back."""

from __future__ import annotations

from openrts.analysis.causes import Node, NodeKind, node_of
from openrts.checks.findings import Problem
from openrts.checks.wording import named
from openrts.english import listed
from openrts.formats.ini import Row
from openrts.formats.play import Mark
from openrts.playtesting.faults import Fault
from openrts.playtesting.faults.words import at, span, story, told, trigger_of
from openrts.playtesting.mishaps import Mishap
from openrts.playtesting.testbed import Testbed
from openrts.scenario.meanings import Effect
from openrts.sim.play.view import FRAMES_PER_MINUTE, TeamView
from openrts.triggers.trace import game_time
from openrts.triggers.words import describe

RULE = "input-stays-locked"
LONGEST_SCENE = 10 * FRAMES_PER_MINUTE


def find(bed: Testbed, mishap: Mishap | None) -> Fault | None:
    """Wait for the lock that stands to end, and tell of it if it doesn't."""
    while bed.is_open and bed.locked_since is not None and bed.locked_for < LONGEST_SCENE:
        bed.run(FRAMES_PER_MINUTE // 4)
    graph = bed.flow.graph
    lockers = {doer.node.id: doer.call for doer in graph.doers(Effect.LOCKS_INPUT)}
    locking = next((each for each in reversed(bed.records("fired")) if each["trigger"] in lockers), None)
    if not bed.is_open or bed.locked_since is None or locking is None:
        return None
    outlook = bed.outlook()
    unlockers = bed.stakes.triggers_among(doer.node for doer in graph.doers(Effect.UNLOCKS_INPUT))
    is_proved = not any(map(outlook.may, unlockers))
    stall = _stall(bed, locking.frame)
    row, why, fix = stall or (
        lockers[locking["trigger"]].item.row,
        "No trigger that unlocks it can fire any more." if is_proved else "",
        None,
    )
    message = story(
        told(mishap),
        at(locking.frame, f"{named(trigger_of(bed, locking))} locks the player's input"),
        f"It is still locked {span(bed.frame - locking.frame)} later, and the game has not ended.",
        why,
    )
    moment = Mark(locking.frame, "From here on the player's input stays locked.")
    return Fault(RULE, (locking["trigger"], row.section, row.key), Problem(row, message, fix=fix), moment, is_proved)


def _stall(bed: Testbed, locked_at: int) -> tuple[Row, str, str] | None:
    """Return the row, the words and the fix for the team that the scene most likely waits for."""
    stakes, cast = bed.stakes, {team.id for team in bed.stakes.cast}

    def remoteness(team: TeamView) -> tuple[bool, float]:
        node = node_of(team.definition)
        nearest = min(each.get(node, len(stakes.nodes)) for each in (stakes.for_unlocking, stakes.for_win))
        return team.created < locked_at, nearest

    for team in sorted((each for each in bed.world.teams.values() if each.definition.id in cast), key=remoteness):
        definition, script = team.definition, team.script
        if not team.under_way:
            lacking = listed(f"{number} {stats.id}" for stats, number in team.vacancies().items())
            words = f"The scene's {named(definition)} never starts, as it can't recruit {lacking}."
            return definition.row, words, "Deliver that team instead of recruiting it, or end the scene on a countdown."
        if script and 0 <= team.line < len(script.steps) and not _is_idle(bed, team):
            step = script.steps[team.line]
            begun = (each.frame for each in reversed(bed.records("step")) if each["team"] == definition.id)
            words = (
                f"Since {game_time(next(begun, locked_at))}, {named(definition)} has been at line {team.line + 1} of "
                f"{named(script)}, which never ends: {describe(bed.scenario, step, team.house.name)}."
            )
            return step.row, words, "Mend that line of the script, or unlock the input on a countdown as well."
    return None


def _is_idle(bed: Testbed, team: TeamView) -> bool:
    """Say whether its script has nothing more to do, so that nothing waits for it to get on."""
    assert team.script is not None
    is_awaited = (
        bed.flow.graph.effects(node_of(team.definition)) and Node(NodeKind.TEAM, team.definition.id) in bed.stakes.nodes
    )
    return team.line == len(team.script.steps) - 1 and not is_awaited
