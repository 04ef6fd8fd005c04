"""When a trigger fires again, and when it stops."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.analysis.causes import Relation, node_of, variable_node
from openrts.analysis.causes.wiring import LISTS
from openrts.scenario import Trigger
from openrts.scenario.meanings import CLOCKS, RAISES_TEAM, STOPS_TRIGGER, VARIABLE_TESTS, Condition, Effect
from openrts.scenario.parameters import Call
from openrts.triggers.variables import variable_of

if TYPE_CHECKING:
    from openrts.checks.survey import Survey

ONLY_TIME_TELLS = (*CLOCKS, Condition.ALWAYS)
ADDS_UP = (
    *RAISES_TEAM,
    Effect.GIVES_CREDITS,
    Effect.DEALS_DAMAGE,
    Effect.CHANGES_VARIABLE,
    Effect.ADJUSTS_TIMER,
    Effect.STARTS_TIMER,
)
_IS_NOTICED = frozenset({"text", "speech", "sound", "movie", "theme"})  # kinds of parameter
# For each edge from a variable to a trigger that awaits it, the edge that makes that event false again.
_UNDONE_BY = {Relation.AWAITS: Relation.CLEARS, Relation.AWAITS_CLEAR: Relation.SETS}


def countdowns(survey: Survey, trigger: Trigger) -> list[Call]:
    return [call for call in survey.wiring.events[trigger.id] if call.spec.condition is Condition.COUNTDOWN]


def felt_each_time(survey: Survey, trigger: Trigger) -> Call | None:
    """Return an action whose effects add up, or else one that the player sees or hears whenever it runs."""
    actions = survey.wiring.actions[trigger.id]
    adding = [each for each in actions if each.spec.has(*ADDS_UP)]
    return next(iter(adding or filter(is_noticed, actions)), None)


def is_noticed(action: Call) -> bool:
    return any(each.kind in _IS_NOTICED for each in action.spec.parameters)


def stops_itself(survey: Survey, trigger: Trigger) -> bool:
    """Say whether firing disables the trigger, destroys it or a tag, or undoes a variable that it waits for."""
    graph, node = survey.graph, node_of(trigger)
    undoing = {(_UNDONE_BY[edge.relation], edge.cause) for edge in graph.causes(node, *_UNDONE_BY)}
    return any((edge.relation, edge.effect) in undoing for edge in graph.effects(node)) or any(
        (call.spec.has(*STOPS_TRIGGER) and call.trigger is trigger) or call.spec.has(Effect.DESTROYS_TAG)
        for call in survey.wiring.actions[trigger.id]
    )


def repeats_for_good(survey: Survey, trigger: Trigger) -> bool:
    """Say whether, once a trigger has fired, nothing but its countdown stands between it and firing again."""
    events = survey.wiring.events[trigger.id]
    return (
        survey.is_persistent(trigger)
        and bool(survey.wiring.places[trigger.id] & LISTS)
        and trigger.id not in survey.stoppable
        and 0 < len(events) == len(trigger.events)
        and not survey.flow.meets_the_undeclared
        and not survey.flow.obstacles(trigger)
        and all(_stays_true(survey, call) for call in events)
    )


def _stays_true(survey: Survey, event: Call) -> bool:
    condition = event.spec.condition
    if condition not in VARIABLE_TESTS:
        return condition in ONLY_TIME_TELLS
    undoing = Relation.CLEARS if VARIABLE_TESTS[condition] else Relation.SETS
    return survey.variable_writes.get(variable_node(*variable_of(event["variable"])), set()).isdisjoint(
        {undoing, Relation.CHANGES}
    )
