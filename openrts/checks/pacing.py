"""When a trigger fires again, and when it stops."""

from openrts.analysis.families import ASSIGNS_VARIABLE, COMPUTES_VARIABLE, ONLY_TIME_TELLS, STOPS_TRIGGER, UNDONE_BY
from openrts.analysis.flow.wiring import LISTS
from openrts.checks.survey import Survey
from openrts.scenario import Trigger
from openrts.scenario.parameters import Call
from openrts.triggers.variables import variable_of


def countdowns(survey: Survey, trigger: Trigger) -> list[Call]:
    return [call for call in survey.wiring.events[trigger.id] if "countdown" in call.spec.reads]


def stops_itself(survey: Survey, trigger: Trigger) -> bool:
    """Whether firing disables it, destroys it or a tag, or undoes a variable that it waits for."""
    events, actions = survey.wiring.events[trigger.id], survey.wiring.actions[trigger.id]
    undoing = {
        (UNDONE_BY[call.spec.slug], variable_of(call["variable"])) for call in events if call.spec.slug in UNDONE_BY
    }
    return any(
        (call.spec.slug in STOPS_TRIGGER and call.trigger is trigger)
        or call.spec.slug == "destroy_tag"
        or (call.spec.slug in ASSIGNS_VARIABLE and (call.spec.slug, variable_of(call["variable"])) in undoing)
        for call in actions
    )


def repeats_for_good(survey: Survey, trigger: Trigger) -> bool:
    """Whether, once it has fired, nothing but its countdown stands between it and firing again."""
    events = survey.wiring.events[trigger.id]
    return (
        survey.is_persistent(trigger)
        and bool(survey.wiring.places[trigger.id] & LISTS)
        and trigger.id not in survey.stoppable
        and 0 < len(events) == len(trigger.events)
        and not survey.flow.obstacles(trigger)
        and all(_stays_true(survey, call) for call in events)
    )


def _stays_true(survey: Survey, event: Call) -> bool:
    slug = event.spec.slug
    if slug not in UNDONE_BY:
        return slug in ONLY_TIME_TELLS
    writes = survey.variable_writes.get(variable_of(event["variable"]), set())
    return writes.isdisjoint({UNDONE_BY[slug], *COMPUTES_VARIABLE})
