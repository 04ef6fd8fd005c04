"""What is at stake in a mission, read from its graph of causes: the things on which a mishap is worth trying."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator

from openrts.analysis.causes import (
    LOSE,
    WIN,
    CauseGraph,
    Flow,
    Node,
    NodeKind,
    Relation,
    Situation,
    node_of,
    variable_node,
)
from openrts.analysis.causes.graph import spread
from openrts.analysis.solve.subgoals import Subgoal
from openrts.scenario import Team, Trigger
from openrts.scenario.meanings import CLOCKS, ENTRIES, VARIABLE_TESTS, Condition, Effect
from openrts.scenario.parameters import Call

# The player has no hand in these, but through other triggers.
PASSIVE = frozenset(
    {*CLOCKS, *VARIABLE_TESTS, Condition.VARIABLES_COMPARED, Condition.TIMER_RUNS_OUT, Condition.TEAM_LEAVES}
    | {Condition.LIGHT_LEVEL, Condition.ALWAYS, Condition.NEVER, Condition.OTHER}
)
CRATES = (Condition.CRATE_TAKEN, Condition.HOLDER_TAKES_CRATE)
_NEED_A_TARGET = ("attack_waypoint", "spy")
_BEARS_NOT = (Relation.MENTIONS, Relation.READS)
_HINDERS = (Relation.DISABLES, Relation.DESTROYS, Relation.LINKS)


class Stakes:
    """Each set of nodes has all that leads to something, nearest first."""

    def __init__(self, graph: CauseGraph) -> None:
        self.graph = graph
        self.scenario = graph.scenario
        self.events = graph.wiring.events
        unlocking = [doer.node for doer in graph.doers(Effect.UNLOCKS_INPUT)]
        winning = [WIN, *map(node_of, graph.holds_on_win)]
        winning += map(node_of, self._arriving(self._awaited_by(self.leading_to(winning))))
        self.for_win = self.leading_to(winning)
        self.for_defeat = self.leading_to([LOSE])
        self.for_unlocking = self.leading_to(unlocking)
        self.nodes = self.bearing_on([WIN, LOSE, *winning, *unlocking])
        self.for_forces = self.leading_to(self._suppliers())
        self.needed = self.for_unlocking | self.for_win
        self.triggers = self.triggers_among(self.nodes)
        self.defeats = self.triggers_among(edge.cause for edge in graph.causes(LOSE, Relation.DECIDES))
        self._decisive = self.triggers_among(self.needed | self.for_defeat)
        self.tags = {node.id for node in (*self.nodes, *self.for_forces) if node.kind is NodeKind.TAG}
        wanted = self.needed | self.for_forces
        awaited = self._awaited_by(wanted)
        self.awaits_crate = any(call.spec.condition in CRATES for call in awaited)
        self.awaited_houses = _entrants(awaited)
        # These teams have a part to play: by their script, their tag, or their arrival somewhere.
        arriving = {team.id for team in self._arriving(awaited)}
        self.cast = [team for team in self.scenario.teams.values() if node_of(team) in wanted or team.id in arriving]
        self.cues = {team.id: cues for team in self.cast if (cues := self._cues(team))}

    def leading_to(self, ends: Iterable[Node], outlook: Flow | None = None) -> dict[Node, int]:
        """With an outlook, no way leads through a trigger that can't fire any more."""

        def helpers(node: Node) -> Iterable[Node]:
            if outlook and isinstance(thing := self.graph.things.get(node), Trigger) and not outlook.may(thing):
                return ()
            edges = self.graph.causes(node)
            ignored = _BEARS_NOT if node.kind is NodeKind.TAG else (*_BEARS_NOT, *_HINDERS)  # a tag may hold the win
            return (edge.cause for edge in edges if edge.relation not in ignored)

        return spread(ends, helpers)

    def bearing_on(self, ends: Iterable[Node]) -> dict[Node, int]:
        """Return what leads to them, and what may hinder them, such as a trigger that can use up a shared tag."""

        def neighbours(node: Node) -> Iterable[Node]:
            yield from (edge.cause for edge in self.graph.causes(node) if edge.relation not in _BEARS_NOT)
            yield from (edge.effect for edge in self.graph.effects(node, Relation.LINKS))

        return spread(ends, neighbours)

    def triggers_among(self, nodes: Iterable[Node]) -> list[Trigger]:
        return [thing for node in nodes if isinstance(thing := self.graph.things.get(node), Trigger)]

    def _suppliers(self) -> Iterator[Node]:
        """Yield what hands the player something that he may not win without, though no trigger waits for it."""
        graph, supplies = self.graph, self.graph.supplies
        yield from (node for node, call in graph.doers(Effect.GIVES_OBJECTS) if self.is_for_the_player(call))
        for node, call in graph.doers(Effect.DELIVERS_TEAM):
            roster = supplies.roster(call.team) if call.team and self.is_for_the_player(call) else ()
            if any(map(supplies.leads_to_more, roster)):
                yield node

    def is_for_the_player(self, gift: Call) -> bool:
        """Say whether an action or step gives its team, or its objects, to a house that the player commands."""
        house = self.scenario.house_of(gift.team.house) if gift.team else gift.house
        return house is not None and (house is self.scenario.player or house.player_control)

    def _awaited_by(self, nodes: Iterable[Node]) -> list[Call]:
        return [call for each in self.triggers_among(nodes) for call in self.events[each.id]]

    def _arriving(self, events: list[Call]) -> Iterator[Team]:
        """Yield the teams that may meet one of these events, where that waits for another house than the player's."""
        scenario, entrants = self.scenario, _entrants(events)
        for team in scenario.teams.values():
            house = scenario.house_of(team.house)
            is_awaited = house is not None and house is not scenario.player and house.name in entrants
            if is_awaited and any(edge.call for edge in self.graph.causes(node_of(team), Relation.RAISES)):
                yield team

    def _cues(self, team: Team) -> list[Call]:
        """Return the steps that never end if their waypoint is empty, and that others come after."""
        script = self.scenario.script(team.script)
        steps = self.graph.wiring.steps(script)[:-1] if script else ()
        return [call for call in steps if call.spec.slug in _NEED_A_TARGET and call.cell]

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

    def risk_of(self, situation: Situation, outlook: Flow) -> Hashable:
        """Return what most likely decides whether a loss does harm: what is still needed, and which defeats stand."""
        enabled = {copy.id for tag in situation.tags for copy in tag.triggers if copy.enabled}
        watched = (each for each in self._decisive if each.id in enabled and outlook.may(each))
        return (
            frozenset(each.id for each in watched),
            frozenset(team.id for team in situation.teams if Node(NodeKind.TEAM, team.id) in self.needed),
        )


def _entrants(events: list[Call]) -> list[str]:
    """Return the houses whose arrival somewhere these wait for."""
    return list(dict.fromkeys(call.house.name for call in events if call.spec.condition in ENTRIES and call.house))
