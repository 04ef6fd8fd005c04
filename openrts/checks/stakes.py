"""Which triggers the end of a mission hangs on."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from openrts.analysis.causes import Node, NodeKind, Outcome, Relation, node_of, outcome_node
from openrts.analysis.causes.graph import spread
from openrts.checks.pacing import ONLY_TIME_TELLS
from openrts.scenario import Script, Trigger
from openrts.scenario.meanings import Condition

if TYPE_CHECKING:
    from openrts.checks.survey import Survey


class DecisiveTriggers:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def brings(self, thing: Trigger | Script, outcome: Outcome) -> bool:
        """Say whether the outcome follows from a trigger or script with nothing but time in between."""
        return node_of(thing) in self._bringing[outcome]

    def outcome_of(self, trigger: Trigger) -> Outcome | None:
        """Return the outcome that a trigger brings, if it brings one and not the other."""
        brought = [outcome for outcome in Outcome if self.brings(trigger, outcome)]
        return brought[0] if len(brought) == 1 else None

    @cached_property
    def _bringing(self) -> dict[Outcome, dict[Node, int]]:
        return {outcome: self.bringing_without(outcome, ()) for outcome in Outcome}

    def bringing_without(self, outcome: Outcome, stopped: Collection[str]) -> dict[Node, int]:
        """Return all that still brings an outcome when the triggers with these IDs are out of action."""

        def causes(node: Node) -> Iterator[Node]:
            return (
                each
                for each in self._sufficient_causes(node)
                if each.kind is not NodeKind.TRIGGER or each.id not in stopped
            )

        return spread([outcome_node(outcome)], causes)

    def _sufficient_causes(self, node: Node) -> Iterator[Node]:
        """Yield each node that is enough by itself for this one to come about."""
        relations = [Relation.DECIDES, Relation.FORCES, Relation.SETS, Relation.RAISES, Relation.RUNS]
        if node.kind is NodeKind.TIMER:
            return  # a mission's timer is there to be beaten
        if isinstance(trigger := self._survey.graph.things.get(node), Trigger):
            awaited = [
                each for each in self._survey.wiring.events[trigger.id] if each.spec.condition not in ONLY_TIME_TELLS
            ]
            if not awaited and trigger.disabled:
                relations.append(Relation.ENABLES)
            elif [each.spec.condition for each in awaited] in ([Condition.VARIABLE_SET], [Condition.TEAM_LEAVES]):
                relations.append(Relation.AWAITS)
        yield from (edge.cause for edge in self._survey.graph.causes(node, *relations))

    def is_unprompted(self, trigger: Trigger) -> bool:
        """Say whether a trigger fires with nothing done by anyone."""
        events = self._survey.wiring.events[trigger.id]
        is_timed = all(each.spec.condition in ONLY_TIME_TELLS for each in events)
        return bool(events) and is_timed and not trigger.disabled and self._survey.flow.may(trigger)

    def is_objective(self, trigger: Trigger) -> bool:
        """Say whether a trigger brings the win, or sets one of the variables that a trigger which brings it awaits."""
        return node_of(trigger) in self._objectives and not self.brings(trigger, Outcome.LOSE)

    @cached_property
    def _objectives(self) -> dict[Node, int]:
        graph = self._survey.graph
        awaited = (edge.cause for node in self._bringing[Outcome.WIN] for edge in graph.causes(node, Relation.AWAITS))
        return spread([*self._bringing[Outcome.WIN], *awaited], self._sufficient_causes)
