"""What is at stake in a mission, read from its graph of causes: the things on which a mishap is worth trying."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from openrts.analysis.causes import LOSE, WIN, CauseGraph, Node, NodeKind, Relation, Situation, node_of, variable_node
from openrts.analysis.causes.graph import spread
from openrts.analysis.solve.subgoals import Subgoal
from openrts.scenario import Team, Trigger
from openrts.scenario.meanings import CLOCKS, ENTRIES, VARIABLE_TESTS, Condition, Effect

# The player has no hand in these, but through other triggers.
PASSIVE = frozenset(
    {*CLOCKS, *VARIABLE_TESTS, Condition.VARIABLES_COMPARED, Condition.TIMER_RUNS_OUT, Condition.TEAM_LEAVES}
    | {Condition.LIGHT_LEVEL, Condition.ALWAYS, Condition.NEVER, Condition.OTHER}
)
_BEARS_NOT = (Relation.MENTIONS, Relation.READS)
_HINDERS = (Relation.DISABLES, Relation.DESTROYS, Relation.LINKS)


class Stakes:
    """Each set of nodes has all that leads to something, nearest first."""

    def __init__(self, graph: CauseGraph) -> None:
        self.graph = graph
        self.scenario = graph.scenario
        self.events = graph.wiring.events
        unlocking = [doer.node for doer in graph.doers(Effect.UNLOCKS_INPUT)]
        self.for_win = self.leading_to([WIN, *map(node_of, graph.holds_on_win)])
        self.for_defeat = self.leading_to([LOSE])
        self.for_unlocking = self.leading_to(unlocking)
        self.nodes = self._bearing_on([*self.for_win, *self.for_defeat, *self.for_unlocking])
        self.triggers = self.triggers_among(self.nodes)
        self.tags = {node.id for node in self.nodes if node.kind is NodeKind.TAG}
        self.awaited_houses = self._awaited_houses()
        self.cast = self._cast()

    def leading_to(self, ends: Iterable[Node]) -> dict[Node, int]:
        def helpers(node: Node) -> Iterable[Node]:
            edges = self.graph.causes(node)
            ignored = _BEARS_NOT if node.kind is NodeKind.TAG else (*_BEARS_NOT, *_HINDERS)  # a tag may hold the win
            return (edge.cause for edge in edges if edge.relation not in ignored)

        return spread(ends, helpers)

    def _bearing_on(self, ends: Iterable[Node]) -> dict[Node, int]:
        """This adds what may hinder them, such as a trigger that shares a tag with one and so can use it up."""

        def neighbours(node: Node) -> Iterable[Node]:
            yield from (edge.cause for edge in self.graph.causes(node) if edge.relation not in _BEARS_NOT)
            yield from (edge.effect for edge in self.graph.effects(node, Relation.LINKS))

        return spread(ends, neighbours)

    def triggers_among(self, nodes: Iterable[Node]) -> list[Trigger]:
        return [thing for node in nodes if isinstance(thing := self.graph.things.get(node), Trigger)]

    def _awaited_houses(self) -> list[str]:
        """Return the houses whose arrival somewhere the win, or the end of a scene, waits for."""
        triggers = self.triggers_among([*self.for_win, *self.for_unlocking])
        calls = (call for each in triggers for call in self.events[each.id] if call.spec.condition in ENTRIES)
        return list(dict.fromkeys(call.house.name for call in calls if call.house))

    def _cast(self) -> list[Team]:
        """Return the teams that have a part to play: by their script, their tag, or their arrival somewhere."""
        scenario, played = self.scenario, self.scenario.player

        def may_arrive(team: Team) -> bool:
            house = scenario.house(team.house)
            is_awaited = house is not None and house is not played and house.name in self.awaited_houses
            return is_awaited and any(edge.call for edge in self.graph.causes(node_of(team), Relation.RAISES))

        needed = {*self.for_win, *self.for_unlocking}
        return [team for team in scenario.teams.values() if node_of(team) in needed or may_arrive(team)]

    def tasks(self, trigger: Trigger) -> list[Subgoal]:
        """Return the events of a trigger that the player may bring about."""
        calls = self.events[trigger.id]
        return [Subgoal.of_event(trigger, call) for call in calls if call.spec.condition not in PASSIVE]

    def is_objective(self, trigger: Trigger) -> bool:
        return node_of(trigger) in self.for_win and bool(self.tasks(trigger))

    def stage_of(self, situation: Situation) -> Hashable:
        """Return what tells one stage of the mission from another. The comings and goings of raids do not."""
        copies = (copy for tag in situation.tags for copy in tag.triggers)
        return (
            frozenset(copy for copy in copies if Node(NodeKind.TRIGGER, copy.id) in self.nodes),
            frozenset(key for key in situation.variables if variable_node(*key) in self.nodes),
            frozenset(
                (team.id, team.is_waiting) for team in situation.teams if Node(NodeKind.TEAM, team.id) in self.nodes
            ),
        )
