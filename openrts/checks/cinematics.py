"""Telling a cinematic, which the player only watches, from a mission."""

from openrts.analysis.causes import WIN, Node, NodeKind, Outcome, Relation, node_of, variable_node
from openrts.analysis.causes.endings import endings_of
from openrts.checks.pacing import ONLY_TIME_TELLS
from openrts.checks.survey import Survey
from openrts.scenario import Trigger
from openrts.scenario.meanings import CLOCKS, Condition, Effect
from openrts.scenario.parameters import Call
from openrts.triggers.variables import variable_of

_LONGEST_SECONDS = 300  # a longer wait for a victory is a mission to hold out in
# These events come about when the player acts on the world. Any other may be part of a scene.
_DEEDS = (
    Condition.NONE_LEFT,
    Condition.LOSSES,
    Condition.FACTORIES_GONE,
    Condition.TYPE_BUILT,
    Condition.TYPE_OWNED,
    Condition.CREDITS_ABOVE,
    Condition.HOLDER_SELECTED,
)


def is_cinematic(survey: Survey) -> bool:
    """Say whether a mission goes on to its victory while the player has nothing to command, or no input."""
    if not survey.is_mission or not survey.flow.may(Outcome.WIN):
        return False
    if not _has_forces(survey):
        return True
    if not locks_for_good(survey):
        return False
    winners = [edge.cause for edge in survey.graph.causes(WIN, Relation.DECIDES)]
    seconds = _seconds_until(survey)
    if any(seconds.get(winner, _LONGEST_SECONDS + 1) <= _LONGEST_SECONDS for winner in winners):
        return True
    return not survey.flow.may(Outcome.LOSE) and any(_is_staged(survey, winner) for winner in winners)


def locks_for_good(survey: Survey) -> list[tuple[Trigger, Call]]:
    """Return the actions that take the player's input as a matter of course, if nothing can give it back."""
    flow, wiring = survey.flow, survey.wiring
    if flow.meets_the_undeclared or any(flow.may(trigger) for trigger, _ in survey.actions(Effect.UNLOCKS_INPUT)):
        return []
    return [
        (trigger, call)
        for trigger, call in survey.actions(Effect.LOCKS_INPUT)
        if all(event.spec.condition in ONLY_TIME_TELLS for event in wiring.events[trigger.id])
        and not any(endings_of(survey.scenario, action) for action in wiring.actions[trigger.id])
        and not trigger.disabled
        and flow.may(trigger)
    ]


def _has_forces(survey: Survey) -> bool:
    scenario, forces = survey.scenario, survey.forces
    return "StartingDropships" in scenario.basic.section or any(
        forces.types(house) or forces.teams(house) for house in forces.played
    )


def _is_staged(survey: Survey, winner: Node) -> bool:
    events = survey.wiring.events.get(winner.id, ()) if winner.kind is NodeKind.TRIGGER else ()
    return not any(call.spec.condition in _DEEDS for call in events)


def _seconds_until(survey: Survey) -> dict[Node, int]:
    """Return about when each trigger fires and each variable is set, for those that time alone brings about."""
    graph, times = survey.graph, dict[Node, int]()

    def earliest(node: Node, relation: Relation) -> int | None:
        return min((times[edge.cause] for edge in graph.causes(node, relation) if edge.cause in times), default=None)

    def by_events(trigger: Trigger) -> int | None:
        start = earliest(node_of(trigger), Relation.ENABLES) if trigger.disabled else 0
        wait = 0
        for call in survey.wiring.events[trigger.id]:
            if call.spec.condition is Condition.VARIABLE_SET and start is not None:
                set_at = earliest(variable_node(*variable_of(call["variable"])), Relation.SETS)
                start = None if set_at is None else max(start, set_at)
            elif call.spec.condition not in ONLY_TIME_TELLS:
                return None
            elif call.spec.condition in CLOCKS:
                wait = max([wait, *(each.value for each in call.arguments)])
        return None if start is None else start + wait

    waiting = [trigger for trigger in survey.scenario.triggers.values() if survey.flow.may(trigger)]
    while waiting:
        trigger = waiting.pop()
        node = node_of(trigger)
        ways = [each for each in (by_events(trigger), earliest(node, Relation.FORCES)) if each is not None]
        if node not in times and ways:
            times[node] = min(ways)
            near = (graph.things.get(each) for each in graph.downstream(node, 2))
            waiting += (thing for thing in near if isinstance(thing, Trigger) and node_of(thing) not in times)
    return times
