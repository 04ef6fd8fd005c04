"""A persistent trigger waits for something that happens once, and from then on fires again and again.

A persistent tag marks off each such event when it comes, and never unmarks it. Every later offer to the tag then fires
the trigger: each step that its holder takes, each blow, each frame where the tag is on a list. This is reported where
firing again makes a difference, and the trigger has no countdown to pace it and is never switched off.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Relation, node_of
from openrts.analysis.causes.wiring import LISTS
from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import ADDS_UP, countdowns, felt_each_time, stops_itself
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import Kind, Trigger
from openrts.scenario.meanings import ENTRIES, Condition
from openrts.scenario.parameters import Call

SEVERITY = Severity.WARNING
FIX = "Make the tag volatile (0), or have the trigger disable itself."
EXAMPLE = """
 [Events]
 Ambush=1,43,0,0
 [Tags]
-AmbushTag=2,Ambush,Ambush
+AmbushTag=0,Ambush,Ambush
 [Units]
 9=Nod,CART,256,60,47,64,Guard,AmbushTag,0,-1,0,-1,1,1
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger in survey.scenario.triggers.values():
        if not survey.is_persistent(trigger) or not survey.flow.may(trigger):
            continue
        moments = [each for each in survey.wiring.events[trigger.id] if each.spec.temporal]
        stays_marked = all(each.spec.can_be_remembered and each.spec.condition not in ENTRIES for each in moments)
        if not moments or not stays_marked:
            continue  # `line-stays-satisfied` has the lines and zones
        if countdowns(survey, trigger) or stops_itself(survey, trigger) or _is_stopped_in_turn(survey, trigger):
            continue
        if (when := _later_offers(survey, trigger, moments[0])) and (action := _felt_again(survey, trigger)):
            message = (
                f"{named(trigger)} is persistent, so once {survey.words(moments[0])} that stays marked, and it will "
                f"{survey.words(action)} again {when}."
            )
            yield Problem(moments[0].item.row, message)


def _is_stopped_in_turn(survey: Survey, trigger: Trigger) -> bool:
    """Say whether the mission ends, or whether the trigger wakes another that stops it."""
    graph, node = survey.graph, node_of(trigger)
    woken = {edge.effect for edge in graph.effects(node, Relation.FORCES, Relation.ENABLES)}
    woken |= {
        each.effect
        for edge in graph.effects(node, Relation.SETS)
        for each in graph.effects(edge.effect, Relation.AWAITS)
    }
    stoppers = {edge.cause for edge in graph.causes(node, Relation.DISABLES, Relation.DESTROYS)}
    return survey.stakes.outcome_of(trigger) is not None or not woken.isdisjoint(stoppers)


def _later_offers(survey: Survey, trigger: Trigger, event: Call) -> str | None:
    places = survey.wiring.places[trigger.id]
    is_a_teams_own = event.spec.offered_at == {"object"} and "object" not in places  # such a copy is on no list
    if places & LISTS and not is_a_teams_own:
        return "on every frame"
    if event.spec.condition is Condition.BRIDGE_FALLS:
        return "whenever a unit enters its cell, and for each further report of the fall"
    adds_up = any(each.spec.has(*ADDS_UP) for each in survey.wiring.actions[trigger.id])
    if event.spec.condition is Condition.HOLDER_SPOTS_ENEMY and not adds_up:
        return None  # an alarm that also sounds when the tower is hit does no harm
    holders = list(survey.forces.holder_types(trigger))
    whose = "its holder"
    if event.spec.condition is Condition.HOLDER_DESTROYED:
        if survey.forces.holder_count(trigger) < 2:
            return None
        whose = "another holder"
    moves = any(each.kind is not Kind.STRUCTURE for each in holders)
    return f"whenever {whose} {'takes a step or ' * moves}is hit" if holders else None


def _felt_again(survey: Survey, trigger: Trigger) -> Call | None:
    """Return an action that has an effect each time. To set a variable has one if something clears it in between."""
    set_anew = (
        edge.call
        for edge in survey.graph.effects(node_of(trigger), Relation.SETS)
        if Relation.CLEARS in survey.variable_writes.get(edge.effect, ())
    )
    return felt_each_time(survey, trigger) or next(set_anew, None)
