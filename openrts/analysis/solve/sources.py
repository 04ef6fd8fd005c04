"""The graph of causes read backwards, in the terms that a plan needs: which trigger or which team has to act."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from openrts.analysis.causes import CauseGraph, Node, Relation, node_of
from openrts.analysis.causes.graph import Doer
from openrts.scenario import Cell, Scenario, Script, Team, Trigger
from openrts.scenario.meanings import Effect
from openrts.scenario.parameters import Call


class ScriptLine(NamedTuple):
    """A team that gets as far as a step of its script."""

    team: Team
    position: int


Source = Trigger | ScriptLine


class Sources:
    def __init__(self, graph: CauseGraph) -> None:
        self.graph = graph
        self.scenario: Scenario = graph.scenario
        self.wiring = graph.wiring
        self.teams = [thing for thing in graph.things.values() if isinstance(thing, Team)]
        self.gifts: defaultdict[str, list[Source]] = defaultdict(list)  # what gives objects to a house, by its name
        for doer in graph.doers(Effect.GIVES_OBJECTS, Effect.DELIVERS_TEAM):
            team = doer.call.team
            if house := self.scenario.house_of(team.house) if team else doer.call.house:
                self.gifts[house.name] += self._behind([doer])

    def of(self, effect: Node, *relations: Relation) -> list[Source]:
        """Return what makes an edge of one of these relations to a node."""
        return self._behind(Doer(edge.cause, edge.call) for edge in self.graph.causes(effect, *relations) if edge.call)

    def with_effect(self, *effects: Effect) -> list[Source]:
        return self._behind(self.graph.doers(*effects))

    def _behind(self, doers: Iterable[Doer]) -> list[Source]:
        found: list[Source] = []
        for node, call in doers:
            thing, position = self.graph.things[node], call.item.position
            if isinstance(thing, Trigger):
                found.append(thing)
            elif isinstance(thing, Script) and position in self.wiring.steps_reached(thing):
                found += [ScriptLine(team, position) for team in self._teams_of(node)]
        return found

    def _teams_of(self, node: Node) -> list[Team]:
        causes = (edge.cause for edge in self.graph.causes(node, Relation.RUNS, Relation.CARRIES))
        return [team for cause in causes if isinstance(team := self.graph.things[cause], Team)]

    def carriers(self, trigger: Trigger) -> list[Team]:
        """Return the teams that put the trigger on their members."""
        return [team for tag in self.graph.tags_of(trigger) for team in self._teams_of(node_of(tag))]

    def steps(self, team: Team) -> tuple[Call, ...]:
        script = self.scenario.script(team.script)
        return self.wiring.steps(script) if script else ()

    def comes_round_to(self, team: Team, line: int, position: int) -> bool:
        """Say whether a team that is past a step of its script will get there again, by a jump."""
        script = self.scenario.script(team.script)
        return script is not None and position in self.wiring.steps_reached(script, line)

    def stops(self, team: Team) -> list[tuple[int, Cell]]:
        """Return the places that a team's script names, each with the position of its step."""
        return [(call.item.position, call.cell) for call in self.steps(team) if call.cell]
