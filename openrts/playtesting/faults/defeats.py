"""A defeat that is missed: the mission goes on after a loss that it means to punish."""

from __future__ import annotations

from collections.abc import Iterator

from openrts.analysis.causes import LOSE, Flow, Node, NodeKind, Relation, node_of
from openrts.checks.findings import Problem
from openrts.checks.wording import named
from openrts.formats.play import Mark
from openrts.playtesting.faults import Fault
from openrts.playtesting.faults.words import fires, span, story, told, trigger_of
from openrts.playtesting.mishaps import Mishap
from openrts.playtesting.testbed import Testbed
from openrts.scenario import Trigger
from openrts.scenario.meanings import CLOCKS, Condition
from openrts.triggers.trace import Record, game_time

RULE = "defeat-missed"


class Miss:
    """A trigger has fired on a loss and called for a defeat, which can't fire."""

    def __init__(self, bed: Testbed, mishap: Mishap, firing: Record, defeat: Trigger) -> None:
        self._mishap = mishap
        self._bed = bed
        self._firing = firing
        self._defeat = defeat
        self.cause = defeat.id

    def fault(self) -> Fault | None:
        """Tell the story, once the game has gone on without an ending. A defeat that never worked is for `check`."""
        bed, mishap, defeat, graph = self._bed, self._mishap, self._defeat, self._bed.flow.graph
        nodes = [node_of(defeat), *map(node_of, graph.tags_of(defeat))]
        edges = (edge for node in nodes for edge in graph.causes(node, Relation.DISABLES, Relation.DESTROYS))
        stoppers = {edge.cause.id: edge for edge in edges}
        stopping = next((each for each in reversed(bed.records("fired")) if each["trigger"] in stoppers), None)
        if stopping is None or (item := stoppers[stopping["trigger"]].item) is None:
            return None
        stopper, verb = trigger_of(bed, stopping), stoppers[stopping["trigger"]].relation.backwards
        message = story(
            told(mishap),
            f"Then {fires(bed, self._firing)}, and calls for the defeat in {named(defeat)}.",
            f"But that was {verb} {named(stopper)} at {game_time(stopping.frame)}, and nothing can bring it back.",
            f"The mission is still running {span(bed.frame - mishap.frame)} later.",
        )
        fix = f"Take that action out of {named(stopper)}, or have the trigger for the loss end the mission itself."
        moment = Mark(self._firing.frame, "The mission should be lost here.")
        return Fault(RULE, self.cause, Problem(item.row, message, fix=fix), moment, proved=True)


def misses(bed: Testbed, outlook: Flow, mishap: Mishap) -> Iterator[Miss]:
    for firing in bed.records("fired", since=mishap.frame):
        trigger = trigger_of(bed, firing)
        if node_of(trigger) in bed.stakes.for_defeat and bed.stakes.tasks(trigger):
            called = list(_defeats_called_for(bed, trigger))
            if called and not any(map(outlook.may, called)):
                yield Miss(bed, mishap, firing, called[0])


def _defeats_called_for(bed: Testbed, trigger: Trigger) -> Iterator[Trigger]:
    """Yield the triggers that lose the mission, and that need nothing but what this one has just done."""
    graph, node = bed.flow.graph, node_of(trigger)

    def loses(other: Node) -> bool:
        return other.kind is NodeKind.TRIGGER and any(
            edge.effect == LOSE for edge in graph.effects(other, Relation.DECIDES)
        )

    called = [edge.effect for edge in graph.effects(node, Relation.FORCES)]
    for variable in (edge.effect for edge in graph.effects(node, Relation.SETS)):
        for other in (edge.effect for edge in graph.effects(variable, Relation.AWAITS)):
            awaited = [call.spec.condition for call in bed.stakes.events[other.id]]
            if [each for each in awaited if each not in CLOCKS] == [Condition.VARIABLE_SET]:
                called.append(other)
    return iter(bed.stakes.triggers_among(filter(loses, called)))
