"""What in a map's logic may bring each thing about: the map read backwards, once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from openrts.analysis.families import REINFORCES
from openrts.analysis.flow.wiring import Wiring
from openrts.analysis.graph import LogicGraph, Node, NodeKind, Relation, node_of
from openrts.scenario import Cell, Scenario, Script, Step, Team, Trigger
from openrts.scenario.parameters import Call

_HANDS_OVER = ("change_house", "all_change_house")
_LIGHTS = ("set_ambient_light", "start_ion_storm", "stop_ion_storm")


class ScriptLine(NamedTuple):
    """A team that gets as far as a step of its script."""

    team: Team
    position: int


Source = Trigger | ScriptLine | None
"""None is the computer player, which raises teams as it sees fit."""


class Sources:
    def __init__(self, wiring: Wiring) -> None:
        self.scenario: Scenario = wiring.scenario
        self.wiring = wiring
        self._graph = graph = LogicGraph(self.scenario)
        self.teams = [thing for thing in graph.things.values() if isinstance(thing, Team)]
        self.gifts: defaultdict[str, list[Source]] = defaultdict(list)  # what gives objects to a house, by its name
        self.lights: list[Source] = []
        for source, call in self._calls():
            family = call.spec.family
            if family in _HANDS_OVER and call.house:
                self.gifts[call.house.name].append(source)
            elif family in REINFORCES and call.team and (house := self.scenario.house(call.team.house)):
                self.gifts[house.name].append(source)
            elif family in _LIGHTS:
                self.lights.append(source)

    def _calls(self) -> Iterator[tuple[Source, Call]]:
        for trigger in self.scenario.triggers.values():
            yield from ((trigger, call) for call in self.wiring.actions[trigger.id])
        for team in self.teams:
            yield from ((ScriptLine(team, call.item.position), call) for call in self.steps(team))

    def of(self, effect: Node, *relations: Relation) -> list[Source]:
        found: list[Source] = []
        for edge in self._graph.causes(effect, *relations):
            cause = self._graph.things.get(edge.cause)
            if isinstance(cause, Script) and isinstance(edge.item, Step):
                if edge.item.position in self.wiring.steps_reached(cause):
                    found += [ScriptLine(team, edge.item.position) for team in self._teams_of(edge.cause)]
            else:
                found.append(cause if isinstance(cause, Trigger) else None)
        return found

    def _teams_of(self, node: Node) -> list[Team]:
        causes = (edge.cause for edge in self._graph.causes(node, Relation.RUNS, Relation.CARRIES))
        return [team for cause in causes if isinstance(team := self._graph.things[cause], Team)]

    def carriers(self, trigger: Trigger) -> list[Team]:
        """The teams that put the trigger on their members."""
        return [team for tag in self._graph.tags_of(trigger) for team in self._teams_of(node_of(tag))]

    def of_variable(self, scope: str, index: int, *relations: Relation) -> list[Source]:
        return self.of(Node(NodeKind(scope), str(index)), Relation.CHANGES, *relations)

    def steps(self, team: Team) -> tuple[Call, ...]:
        script = self.scenario.script(team.script)
        return self.wiring.steps(script) if script else ()

    def stops(self, team: Team) -> list[tuple[int, Cell]]:
        """The places that a team's script names, each with the position of its step."""
        return [(call.item.position, cell) for call in self.steps(team) if (cell := place_of(call))]


def place_of(call: Call) -> Cell | None:
    return next((each.target for each in call.arguments if isinstance(each.target, tuple)), None)
