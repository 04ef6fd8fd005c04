"""When a trigger fires again, and when it stops."""

from openrts.analysis.flow.wiring import LISTS
from openrts.checks.survey import Survey
from openrts.scenario import Trigger
from openrts.scenario.parameters import Call

ONLY_TIME_TELLS = frozenset({"elapsed_time", "random_delay", "scenario_time", "any_event"})
_UNDONE_BY = {
    "local_set": "clear_local",
    "local_clear": "set_local",
    "global_set": "clear_global",
    "global_clear": "set_global",
}


def variable_of(call: Call) -> tuple[str, int]:
    return call["variable"].parameter.kind, call.number("variable")


def countdowns(survey: Survey, trigger: Trigger) -> list[Call]:
    return [call for call in survey.wiring.events[trigger.id] if "countdown" in call.spec.reads]


def stops_itself(survey: Survey, trigger: Trigger) -> bool:
    """Whether firing disables it, destroys it or a tag, or undoes a variable that it waits for."""
    events, actions = survey.wiring.events[trigger.id], survey.wiring.actions[trigger.id]
    undoing = {(_UNDONE_BY[call.spec.slug], variable_of(call)) for call in events if call.spec.slug in _UNDONE_BY}
    return any(
        (call.spec.slug in ("disable_trigger", "destroy_trigger") and call.trigger is trigger)
        or call.spec.slug == "destroy_tag"
        or (call.spec.slug in _UNDONE_BY.values() and (call.spec.slug, variable_of(call)) in undoing)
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
    if slug not in _UNDONE_BY:
        return slug in ONLY_TIME_TELLS
    writes = survey.variable_writes.get(variable_of(event), set())
    return writes.isdisjoint({_UNDONE_BY[slug], "modify_variable", "randomize_variable"})
