"""A trigger sets something in motion, and at once forces the trigger that is to wait for it.

Force Trigger runs the other's actions then and there, whatever its events say. Enable Trigger is what lets it wait. It
is a warning where the same trigger raises the team, or starts the timer, that the forced one waits for. It is a note
where a trigger raises any team and forces an ending, or skips an event on the way to the win, which may be meant.
"""

from collections.abc import Collection, Iterator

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
        elif (outcome := survey.stakes.outcome_of(forced)) and (event := _skipped(survey, trigger, forced, outcome)):
            lead = f"{named(trigger)} forces {named(forced)}, which {outcome}s the mission"
            yield Problem(call.item.row, f"{lead} whether or not {survey.words(event)}.", Severity.NOTE)


def _skipped(survey: Survey, trigger: Trigger, ending: Trigger, outcome: Outcome) -> Call | None:
    """Return an event that a forced ending seems meant to wait for. Nobody raises a team for a game that is over."""
    if survey.graph.effects(node_of(trigger), Relation.RAISES):
        unmeant: Collection[Condition] = (Condition.NEVER, Condition.ALWAYS)
    elif outcome is Outcome.WIN:
        unmeant = _NO_TEST
    else:
        return None
    return next((each for each in survey.wiring.events[ending.id] if each.spec.condition not in unmeant), None)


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
    """Say whether the team's members carry the tag, their house's end is awaited, or an ending awaits their coming."""
    tag, condition = survey.scenario.tag(team.tag), event.spec.condition
    if "object" in event.spec.offered_at and any(each is tag for each in survey.graph.tags_of(forced)):
        return True
    if not event.house or event.house is not survey.scenario.house_of(team.house):
        return False
    return condition is Condition.NONE_LEFT or (condition in ENTRIES and survey.stakes.outcome_of(forced) is not None)
