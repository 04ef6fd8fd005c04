"""A trigger switches off, for good, an ending that other triggers still rely on.

Several ways to lose or to win often set one variable, or force one trigger, which then ends the mission. To disable or
destroy that trigger takes away all of them, and so it does to stop the mission's only ending of its kind. A volatile
tag takes an ending with it when another of its links fires, as for a warning that its holder is attacked. It is not
reported where the mission is as good as decided by then.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Outcome, Relation, node_of
from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import ONLY_TIME_TELLS
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import listed
from openrts.scenario import Script, Trigger
from openrts.scenario.meanings import STOPS_TRIGGER, Condition, Effect
from openrts.scenario.parameters import Call
from openrts.triggers.tags import Persistence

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
_PART_THEM = "Give each of the two a tag of its own, or make this one persistent (2)."
_EARLY = (*ONLY_TIME_TELLS, Condition.HOLDER_HIT, Condition.HOLDER_AT_HALF_HEALTH, Condition.HOLDER_SELECTED)


def find(survey: Survey) -> Iterator[Problem]:
    stakes = survey.stakes
    for trigger, call in survey.live_actions(*STOPS_TRIGGER, Effect.DESTROYS_TAG) if survey.is_mission else ():
        ending = call.trigger or (call.tag and survey.wiring.head.get(call.tag.id))
        if not ending or ending is trigger or not (outcome := stakes.outcome_of(ending)) or _is_final(survey, trigger):
            continue
        if call.spec.has(Effect.DISABLES_TRIGGER) and not _is_for_good(survey, trigger, ending):
            continue
        verb = "disables" if call.spec.has(Effect.DISABLES_TRIGGER) else "destroys"
        lead = f"{named(trigger)} {verb} {named(ending)} for good, so after that"
        if stranded := _stranded(survey, trigger, ending, outcome):
            yield Problem(call.item.row, f"{lead} {listed(map(named, stranded))} can no longer {outcome} the mission.")
        elif not _seems_meant(survey, trigger, outcome) and _is_the_only_way(survey, ending, outcome):
            yield Problem(call.item.row, f"{lead} nothing can {outcome} the mission.")
    yield from _taken_with_their_tags(survey)


def _seems_meant(survey: Survey, trigger: Trigger, outcome: Outcome) -> bool:
    """Say whether the trigger opens the finale, or goes through all the ways to the outcome and stops each."""
    actions = survey.wiring.actions[trigger.id]
    stopped = [
        each for each in actions if _stops(each) and each.trigger and survey.stakes.brings(each.trigger, outcome)
    ]
    locks = any(each.spec.has(Effect.LOCKS_INPUT) for each in actions)
    return locks or len(stopped) > 1 or survey.stakes.is_objective(trigger)


def _is_the_only_way(survey: Survey, ending: Trigger, outcome: Outcome) -> bool:
    return survey.flow.may(ending) and not survey.flow.without(ending).may(outcome)


def _taken_with_their_tags(survey: Survey) -> Iterator[Problem]:
    wiring, stakes = survey.wiring, survey.stakes
    for tag in (survey.scenario.tags[key] for key, head in wiring.head.items() if survey.is_mission and head.linked):
        if tag.persistence != Persistence.VOLATILE:
            continue
        links = list(filter(survey.flow.may, wiring.nearest_links(tag)))
        early = next((each for each in links if _comes_first(survey, each) and not _is_final(survey, each)), None)
        for ending in (each for each in links if len(survey.graph.tags_of(each)) == 1):
            if early and (outcome := stakes.outcome_of(ending)) and not _comes_first(survey, ending):
                message = (
                    f"{named(tag)} is volatile, so when {named(early)} fires it is destroyed, and its link "
                    f"{named(ending)} can no longer {outcome} the mission."
                )
                yield Problem(tag.row, message, fix=_PART_THEM)


def _comes_first(survey: Survey, trigger: Trigger) -> bool:
    """Say whether a trigger waits only for time to pass, or for what befalls a holder long before its end."""
    events = survey.wiring.events[trigger.id]
    return not trigger.disabled and bool(events) and all(each.spec.condition in _EARLY for each in events)


def _is_final(survey: Survey, trigger: Trigger) -> bool:
    return any(survey.stakes.brings(trigger, outcome) for outcome in Outcome)


def _is_for_good(survey: Survey, trigger: Trigger, ending: Trigger) -> bool:
    """An ending that starts disabled and is enabled just once stays off, too, once a trigger has disabled it.

    But two triggers that are enabled together are alternatives, of which the first rightly stops the other.
    """
    enablers = _enablers(survey, ending)
    if len(enablers) != 1 or not ending.disabled:
        return not enablers
    return _fires_once(survey, enablers[0]) and enablers[0] not in _enablers(survey, trigger)


def _enablers(survey: Survey, trigger: Trigger) -> list[Trigger]:
    causes = (survey.graph.things[edge.cause] for edge in survey.graph.causes(node_of(trigger), Relation.ENABLES))
    return [each for each in causes if isinstance(each, Trigger) and survey.flow.may(each)]


def _fires_once(survey: Survey, trigger: Trigger) -> bool:
    tags = survey.graph.tags_of(trigger)
    has_copies = len(tags) != 1 or tags[0].id in survey.wiring.teams
    return not has_copies and not survey.is_persistent(trigger) and trigger.id not in survey.forced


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
