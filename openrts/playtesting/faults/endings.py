"""An ending that comes by itself: a win with no orders, or a defeat that the player has no time to stave off."""

from __future__ import annotations

from openrts.analysis.causes import Outcome, node_of, outcome_node
from openrts.analysis.causes.edges import Node
from openrts.checks.findings import Problem, Severity
from openrts.checks.wording import named
from openrts.english import listed
from openrts.formats.play import Mark
from openrts.playtesting.faults import Fault
from openrts.playtesting.faults.words import at, fires, span, story, trigger_of
from openrts.playtesting.testbed import Testbed
from openrts.sim.play.view import FRAMES_PER_MINUTE
from openrts.triggers.trace import FRAMES_PER_SECOND, Record

WINS, LOSES = "wins-by-itself", "loses-by-itself"
TIME_TO_ACT = 2 * FRAMES_PER_MINUTE  # With longer than this, a player is not blamed on the solver's word.
_NO_TIME = 3 * FRAMES_PER_SECOND
_TOO_SOON = FRAMES_PER_MINUTE // 2  # No mission means to be won by waiting so short a time.


def decider(bed: Testbed, outcome: Outcome) -> Record | None:
    """Return the firing that ended the game so, or the last that led to the script that did."""
    flagged = next((each.frame for each in bed.records("flagged") if each["outcome"] == outcome), bed.frame)
    direct = {edge.cause for edge in bed.flow.graph.causes(outcome_node(outcome))}
    leading = bed.stakes.for_win if outcome is Outcome.WIN else bed.stakes.for_defeat

    def node(firing: Record) -> Node:
        return node_of(trigger_of(bed, firing))

    firings = [each for each in reversed(bed.records("fired")) if each.frame <= flagged and node(each) in leading]
    return next((each for each in firings if node(each) in direct), firings[0] if firings else None)


def idle_win(bed: Testbed) -> Fault | None:
    """Tell of a game that has been won with no orders."""
    if (firing := decider(bed, Outcome.WIN)) is None:
        return None
    trigger, stakes = trigger_of(bed, firing), bed.stakes
    fired = {each["trigger"] for each in bed.records("fired") if not each["forced_by"]}
    way = stakes.triggers_among(stakes.leading_to([node_of(trigger)]))
    unearned = [each for each in way if each.id in fired and stakes.tasks(each)]
    is_a_scene = bed.in_control_from > firing.frame
    is_meant = is_a_scene or (not unearned and firing.frame - bed.in_control_from >= _TOO_SOON)
    others = [each for each in unearned if each is not trigger]
    message = story(
        "The mission is won with no orders at all.",
        at(firing.frame, fires(bed, firing)),
        f"The player has no hand in {listed(map(named, others))} either." if others else "",
        "It may well be meant to be won by waiting." if is_meant else "",
    )
    problem = Problem(trigger.events_row or trigger.row, message, Severity.NOTE if is_meant else None)
    return Fault(WINS, trigger.id, problem, Mark(firing.frame, "The mission is won."), proved=True)


def idle_defeat(bed: Testbed) -> Fault | None:
    """Tell of a defeat with no orders, once no line of play has been found to outlast it."""
    if (firing := decider(bed, Outcome.LOSE)) is None:
        return None
    trigger, time = trigger_of(bed, firing), firing.frame - bed.in_control_from
    if time > TIME_TO_ACT:
        return None
    if time < 0:
        why = "Until then he has nothing to command, or his input is locked."
    elif time <= _NO_TIME:
        why = "He has no time to give an order."
    else:
        why = f"He has had control for {span(time)}, and the solver finds no way to hold it off. This is no proof."
    message = story(
        "The mission is lost before the player can do anything about it.", at(firing.frame, fires(bed, firing)), why
    )
    problem = Problem(trigger.events_row or trigger.row, message, None if time <= _NO_TIME else Severity.WARNING)
    return Fault(LOSES, trigger.id, problem, Mark(firing.frame, "The mission is lost."), proved=time <= _NO_TIME)
