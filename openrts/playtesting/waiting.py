"""Letting time pass. The player does nothing, but where that would get him killed, he fights back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from openrts.analysis.causes import LOSE, Outcome
from openrts.analysis.solve.briefing import Briefing
from openrts.analysis.solve.player import fighting
from openrts.analysis.solve.player.pilot import Pilot, commands
from openrts.playtesting.testbed import Line, Testbed
from openrts.scenario.meanings import Condition
from openrts.sim.play.view import FRAMES_PER_MINUTE
from openrts.triggers.trace import FRAMES_PER_SECOND

PATIENCE = 3 * FRAMES_PER_MINUTE  # A defeat that takes longer, and is not on a clock, is no answer to the mishap.
_LONGEST_WAIT = 180 * FRAMES_PER_MINUTE
_STRIDE = FRAMES_PER_MINUTE // 4
_MOST_CLOCKS = 4  # Clocks that start each other are waited for so many times.
_SELF_DEFENCE = "fight off attackers"


def goes_on(bed: Testbed) -> bool:
    """Wait for the game to end by itself, and say whether it doesn't."""
    start = bed.here()
    if _outlasts_the_clocks(bed, bed.run):
        return True
    if not was_overrun(bed, since=start.frame):
        return False
    bed.go_to(start)
    return _outlasts_the_clocks(bed, partial(_hold_out, bed))


def linger(bed: Testbed, frames: int) -> None:
    start = bed.here()
    bed.run(frames)
    if was_overrun(bed, since=start.frame):
        bed.go_to(start)
        _hold_out(bed, frames)


def has_held_out(bed: Testbed) -> bool:
    """Say whether the player had to fight back for the game to go on."""
    return bool(bed.given) and bed.given[-1].gist == _SELF_DEFENCE


def _outlasts_the_clocks(bed: Testbed, pass_time: Callable[[int], object]) -> bool:
    limit, until = bed.frame + _LONGEST_WAIT, bed.frame
    for _ in range(_MOST_CLOCKS):
        while bed.is_open and bed.frame < min(until + PATIENCE, limit):
            pass_time(_STRIDE)
        if (until := _last_deadline(bed)) < bed.frame:
            break
    return bed.is_open and until < limit


def _last_deadline(bed: Testbed) -> int:
    """Return the frame on which the last of the running clocks that may lead to a defeat runs out."""
    outlook, logic, deadlines = bed.outlook(), bed.world.logic, [0]
    for trigger in bed.stakes.triggers_among(bed.stakes.leading_to([LOSE], outlook)):
        copies = [each for each in logic.copies_of(trigger) if each.enabled and each.tag.alive and not each.destroyed]
        for call in bed.stakes.events[trigger.id] if copies and outlook.may(trigger) else ():
            if call.spec.condition is Condition.COUNTDOWN:
                deadlines += (each.deadline for each in copies)
            elif call.spec.condition is Condition.MISSION_TIME:
                deadlines.append(FRAMES_PER_SECOND * call.number("seconds"))
            elif call.spec.condition is Condition.TIMER_RUNS_OUT:
                deadlines.append(logic.timer.ends or 0)
    return max(deadlines)


def was_overrun(bed: Testbed, since: int) -> bool:
    """Say whether the game is lost, and the enemy has killed some of the player's since a frame."""
    world = bed.world
    kills = (each for each in bed.records("destroyed", since=since) if each["by"])
    is_lost = world.logic.verdict.flagged == Outcome.LOSE
    return is_lost and any(commands(world, world.houses[each["house"]]) for each in kills)


def defence(bed: Testbed, frames: int) -> Line:
    """Return a line on which the player strikes down whoever comes at him, if he has the weapons for that."""

    def defend(briefing: Briefing) -> None:
        pilot = briefing.pilot
        pilot.duties = [guard_all]
        guard_all(pilot)
        pilot.wait(frames)

    def guard_all(pilot: Pilot) -> None:
        pilot.charges = bed.forces()
        fighting.guard_for_free(pilot)

    line = bed.plan(defend) or Line((), bed.frame)
    bed.incidents.clear()
    return Line(tuple(replace(each, gist=_SELF_DEFENCE) for each in line.given), max(line.end, bed.frame + frames))


def _hold_out(bed: Testbed, frames: int) -> None:
    bed.play(defence(bed, frames))
