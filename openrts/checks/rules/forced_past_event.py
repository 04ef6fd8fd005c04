"""A trigger sets something in motion, and at once forces the trigger that is to wait for it.

Force Trigger runs the other's actions then and there, whatever its events say. Enable Trigger is what lets it wait. It
is a warning where the same trigger raises the team, or starts the timer, that the forced one waits for. Any other event
that is skipped on the way to the win is a note, since that may be a second way to win.
"""

from collections.abc import Iterator

from openrts.analysis.causes import TIMER, Node, NodeKind, Outcome, Relation, node_of
from openrts.analysis.causes.graph import spread
from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import ONLY_TIME_TELLS
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import Team, Trigger
from openrts.scenario.meanings import ENTRIES, Condition, Effect
from openrts.scenario.parameters import Call

SEVERITY = Severity.WARNING
FIX = "Start the other trigger disabled, and use Enable Trigger (53)."
EXAMPLE = """
 [Events]
 Victory=1,23,1,Raiders
 [Actions]
-Ambush=2,7,1,Raiders,0,0,0,0,A,22,2,Victory,0,0,0,0,A
+Ambush=2,7,1,Raiders,0,0,0,0,A,53,2,Victory,0,0,0,0,A
"""
_NO_TEST = (Condition.NEVER, *ONLY_TIME_TELLS)


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, call in survey.live_actions(Effect.FORCES_TRIGGER):
        forced = call.trigger
        if not forced or forced is trigger or not survey.flow.may(forced):
            continue
        events = [each for each in survey.wiring.events[forced.id] if each.spec.condition not in _NO_TEST]
        starts = ((event, _started_by(survey, trigger, forced, event)) for event in events)
        event, start = next((pair for pair in starts if pair[1]), (None, None))
        if event:
            lead = f"{named(trigger)} {start} and at once forces {named(forced)}"
            yield Problem(call.item.row, f"{lead}, which therefore doesn't wait until {survey.words(event)}.")
        elif events and survey.stakes.outcome_of(forced) is Outcome.WIN:
            lead = f"{named(trigger)} forces {named(forced)}, so the mission is won"
            yield Problem(call.item.row, f"{lead} whether or not {survey.words(events[0])}.", Severity.NOTE)


def _started_by(survey: Survey, trigger: Trigger, forced: Trigger, event: Call) -> str | None:
    """Say what a trigger does that would bring about an event of the one that it forces."""
    graph = survey.graph
    awaited = {edge.cause for edge in graph.causes(node_of(forced), Relation.AWAITS) if edge.call is event}
    for edge in graph.effects(node_of(trigger), Relation.RAISES, Relation.SETS):
        if edge.effect == TIMER and TIMER in awaited:
            return "starts the mission timer"
        team = graph.things.get(edge.effect)
        if isinstance(team, Team) and (
            not awaited.isdisjoint(_doings(survey, team)) or _is_about(survey, team, forced, event)
        ):
            return f"raises {named(team)}"
    return None


def _doings(survey: Survey, team: Team) -> dict[Node, int]:
    """Return the team, the teams that it turns into, and the variables that their scripts set."""

    def effects(node: Node) -> list[Node]:
        is_doer = node.kind in (NodeKind.TEAM, NodeKind.SCRIPT)
        return [
            edge.effect for edge in survey.graph.effects(node, Relation.RUNS, Relation.JOINS, Relation.SETS) if is_doer
        ]

    return spread([node_of(team)], effects)


def _is_about(survey: Survey, team: Team, forced: Trigger, event: Call) -> bool:
    """Say whether the team's members carry the tag, or an ending waits for their house to move or die."""
    if "object" in event.spec.offered_at and any(
        tag is survey.scenario.tag(team.tag) for tag in survey.graph.tags_of(forced)
    ):
        return True
    is_of_house = event.spec.condition in (*ENTRIES, Condition.NONE_LEFT) and event.house is survey.scenario.house(
        team.house
    )
    return is_of_house and event.house is not None and survey.stakes.outcome_of(forced) is not None
