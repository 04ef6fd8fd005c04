"""A trigger switches off, for good, an ending that other triggers still rely on.

Several ways to lose or to win often set one variable, or force one trigger, which then ends the mission. To disable or
destroy that trigger takes away all of them. It is not reported where the mission is as good as decided by then.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Outcome, Relation, node_of
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import listed
from openrts.scenario import Script, Trigger
from openrts.scenario.meanings import STOPS_TRIGGER, Effect
from openrts.scenario.parameters import Call

SEVERITY = Severity.WARNING
FIX = "Switch off only the trigger whose condition no longer counts, or enable the ending again."
EXAMPLE = """
 [Triggers]
 Overrun=GDI,<none>,Overrun,0,1,1,1,0
 TooLate=GDI,<none>,TooLate,0,1,1,1,0
 [Events]
 Defeat=1,36,0,0
 Overrun=1,11,0,0
 TooLate=1,47,0,600
 [Actions]
 Overrun=1,56,0,0,0,0,0,0,A
 TooLate=1,56,0,0,0,0,0,0,A
-Ambush=1,54,2,Defeat,0,0,0,0,A
+Ambush=1,54,2,TooLate,0,0,0,0,A
 [Tags]
 OverrunTag=0,Overrun,Overrun
 TooLateTag=0,TooLate,TooLate
"""


def find(survey: Survey) -> Iterator[Problem]:
    stakes = survey.stakes
    for trigger, call in survey.live_actions(*STOPS_TRIGGER, Effect.DESTROYS_TAG) if survey.is_mission else ():
        ending = call.trigger or (call.tag and survey.wiring.head.get(call.tag.id))
        if not ending or ending is trigger or not (outcome := stakes.outcome_of(ending)) or _is_final(survey, trigger):
            continue
        if call.spec.has(Effect.DISABLES_TRIGGER) and _may_come_back(survey, ending):
            continue
        if stranded := _stranded(survey, trigger, ending, outcome):
            verb = "disables" if call.spec.has(Effect.DISABLES_TRIGGER) else "destroys"
            message = (
                f"{named(trigger)} {verb} {named(ending)} for good, so after that {listed(map(named, stranded))} "
                f"can no longer {outcome} the mission."
            )
            yield Problem(call.item.row, message)


def _is_final(survey: Survey, trigger: Trigger) -> bool:
    return any(survey.stakes.brings(trigger, outcome) for outcome in Outcome)


def _may_come_back(survey: Survey, ending: Trigger) -> bool:
    enablers = (survey.graph.things[edge.cause] for edge in survey.graph.causes(node_of(ending), Relation.ENABLES))
    return any(isinstance(each, Trigger) and survey.flow.may(each) for each in enablers)


def _stranded(survey: Survey, trigger: Trigger, ending: Trigger, outcome: Outcome) -> list[Trigger | Script]:
    """Return what can still call on the ending, and has no other way to the outcome."""
    graph, stakes = survey.graph, survey.stakes
    stopped = {call.trigger.id for call in survey.wiring.actions[trigger.id] if _stops(call) and call.trigger}
    callers = [edge.cause for edge in graph.causes(node_of(ending), Relation.FORCES, Relation.ENABLES)]
    for variable in (edge.cause for edge in graph.causes(node_of(ending), Relation.AWAITS)):
        callers += (edge.cause for edge in graph.causes(variable, Relation.SETS))
    if len(set(callers)) < 2:
        return []  # it is the ending of one condition, and the way to drop that
    without = stakes.bringing_without(outcome, stopped | {ending.id})
    things = (graph.things[node] for node in dict.fromkeys(callers) if node not in without)
    return [
        each
        for each in things
        if isinstance(each, Trigger | Script)
        and each is not trigger
        and each.id not in stopped
        and stakes.brings(each, outcome)
        and survey.flow.may(each)
    ]


def _stops(call: Call) -> bool:
    return call.spec.has(*STOPS_TRIGGER)
