"""A defeat that is missed: the mission goes on after a loss that it means to punish."""

from __future__ import annotations

from collections.abc import Iterator

from openrts.analysis.causes import LOSE, Flow, Node, NodeKind, Relation, node_of
from openrts.checks.findings import Problem
from openrts.checks.wording import named
from openrts.formats.play import Mark
from openrts.playtesting.faults import Fault
from openrts.playtesting.faults.words import at, fires, span, story, told, trigger_of
from openrts.playtesting.mishaps import Fate, Mishap
from openrts.playtesting.testbed import Testbed
from openrts.scenario import Trigger
from openrts.scenario.meanings import CLOCKS, Condition
from openrts.triggers.tags import Persistence
from openrts.triggers.trace import Record, game_time

RULE = "defeat-missed"


class Miss:
    """A loss has happened that a trigger means to punish, and the defeat can't fire. `firing` came of that loss."""

    def __init__(self, bed: Testbed, mishap: Mishap | None, firing: Record, defeat: Trigger) -> None:
        self._mishap = mishap
        self._bed = bed
        self._firing = firing
        self._defeat = defeat
        self.cause = defeat.id

    def fault(self) -> Fault | None:
        """Tell the story, once the game has gone on without an ending."""
        if (problem := self.problem()) is None:
            return None
        ending = f"The mission is still running {span(self._bed.frame - self._firing.frame)} later."
        problem = problem._replace(message=story(told(self._mishap), problem.message, ending))
        return Fault(RULE, self.cause, problem, Mark(self._firing.frame, "The mission should be lost here."), True)

    def problem(self) -> Problem | None:
        """Say why the defeat doesn't come. One that never worked is for `check`."""
        bed, defeat, graph = self._bed, self._defeat, self._bed.flow.graph
        nodes = [node_of(defeat), *map(node_of, graph.tags_of(defeat))]
        edges = (edge for node in nodes for edge in graph.causes(node, Relation.DISABLES, Relation.DESTROYS))
        stoppers = {edge.cause.id: edge for edge in edges}
        stopping = next((each for each in reversed(bed.records("fired")) if each["trigger"] in stoppers), None)
        if stopping is None or (item := stoppers[stopping["trigger"]].item) is None:
            return None
        stopper, verb = trigger_of(bed, stopping), stoppers[stopping["trigger"]].relation.backwards
        message = story(
            at(self._firing.frame, f"{fires(bed, self._firing)}, and calls for the defeat in {named(defeat)}"),
            f"But that was {verb} {named(stopper)} at {game_time(stopping.frame)}, and nothing can bring it back.",
        )
        fix = f"Take that action out of {named(stopper)}, or have the trigger for the loss end the mission itself."
        return Problem(item.row, message, fix=fix, cause=f"{RULE} {self.cause}")


class SpentMiss(Miss):
    """The defeat was on the lost object's own tag, and the firing has used that up."""

    def problem(self) -> Problem:
        tag = self._bed.scenario.tags[self._firing["tag"]]
        message = story(
            f"But first {fires(self._bed, self._firing)}, and uses up the {named(tag)}, which fires only once.",
            f"So {named(self._defeat)}, which shares it and would lose the mission, never hears of the loss.",
        )
        fix = "Make the tag persistent, and have the other trigger disable itself."
        return Problem(tag.row, message, fix=fix, cause=f"{RULE} {self.cause}")


def miss_after(bed: Testbed, outlook: Flow, since: int, mishap: Mishap | None) -> Miss | None:
    firings = bed.records("fired", since=since)
    for firing in firings:
        trigger = trigger_of(bed, firing)
        if node_of(trigger) in bed.stakes.for_defeat and bed.stakes.tasks(trigger):
            called = list(_defeats_called_for(bed, trigger))
            if called and not any(map(outlook.may, called)) and _is_shared(bed, called[0]):
                return Miss(bed, mishap, firing, called[0])
    if mishap is None or mishap.loss is None or mishap.loss.fate is not Fate.DEATH:
        return None
    fired = {each["trigger"] for each in firings}
    for defeat in (each for each in mishap.watchers if each.id not in fired and _punishes_death(bed, each)):
        tags = {tag.id for tag in bed.flow.graph.tags_of(defeat) if tag.persistence != Persistence.PERSISTENT}
        spending = next((each for each in firings if each["tag"] in tags and not each["forced_by"]), None)
        if spending and not outlook.may(defeat):
            return SpentMiss(bed, mishap, spending, defeat)
    return None


def _is_shared(bed: Testbed, defeat: Trigger) -> bool:
    """To switch off a defeat that only one loss calls for is just a way to stop caring about that loss."""
    graph = bed.flow.graph
    variables = (edge.cause for edge in graph.causes(node_of(defeat), Relation.AWAITS))
    setters = {edge.cause for variable in variables for edge in graph.causes(variable, Relation.SETS)}
    return len(setters | {edge.cause for edge in graph.causes(node_of(defeat), Relation.FORCES)}) > 1


def _punishes_death(bed: Testbed, trigger: Trigger) -> bool:
    brings_defeat = _loses(bed, node_of(trigger)) or any(_defeats_called_for(bed, trigger))
    return brings_defeat and _awaited(bed, trigger.id) == [Condition.HOLDER_DESTROYED]


def _awaited(bed: Testbed, key: str) -> list[Condition]:
    """Return what a trigger waits for besides time."""
    return [call.spec.condition for call in bed.stakes.events[key] if call.spec.condition not in CLOCKS]


def _loses(bed: Testbed, node: Node) -> bool:
    edges = bed.flow.graph.effects(node, Relation.DECIDES)
    return node.kind is NodeKind.TRIGGER and any(edge.effect == LOSE for edge in edges)


def _defeats_called_for(bed: Testbed, trigger: Trigger) -> Iterator[Trigger]:
    """Yield the triggers that lose the mission, and that need nothing but what this one has just done."""
    graph, node = bed.flow.graph, node_of(trigger)
    called = [edge.effect for edge in graph.effects(node, Relation.FORCES)]
    for variable in (edge.effect for edge in graph.effects(node, Relation.SETS)):
        waiting = (edge.effect for edge in graph.effects(variable, Relation.AWAITS))
        called += (each for each in waiting if _awaited(bed, each.id) == [Condition.VARIABLE_SET])
    return iter(bed.stakes.triggers_among(each for each in called if _loses(bed, each)))
