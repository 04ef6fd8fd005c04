"""This is the one graph of what leads to what in a map. Every edge runs from a cause to its effect."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from openrts.analysis.causes.edges import (
    EDGES,
    LOSE,
    WIN,
    Edge,
    Node,
    NodeKind,
    Relation,
    Thing,
    node_of,
    outcome_node,
    variable_node,
)
from openrts.analysis.causes.endings import endings_of
from openrts.analysis.causes.rosters import global_teams_that_matter, names_drawn_by_ai
from openrts.analysis.causes.supplies import Supplies
from openrts.analysis.causes.wiring import Wiring
from openrts.scenario import AITrigger, Scenario, Script, Tag, Team, Trigger
from openrts.scenario.meanings import Effect
from openrts.scenario.parameters import Argument, Call
from openrts.triggers.variables import SCOPES

MOST_TAGS = 16


class Doer(NamedTuple):
    """This is an action or a step, with the node of the trigger or script that it stands in."""

    node: Node
    call: Call


class CauseGraph:
    """This holds all that the map declares, and what it uses or what bears on its logic in the game's own AI files.

    It says what is written, not what can happen: a reference to something missing makes no edge, and a step that is
    never reached does.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.wiring = wiring = Wiring(scenario)
        self.supplies = Supplies(scenario)
        self.objects, self.cells = wiring.objects, wiring.cells  # by the ID of the tag that they carry
        self.edges: list[Edge] = []
        self.things: dict[Node, Thing] = {}
        self._causes: dict[Node, list[Edge]] = {}  # it has every node
        self._effects: defaultdict[Node, list[Edge]] = defaultdict(list)
        self._doers: defaultdict[Effect, list[Doer]] = defaultdict(list)
        self._unexplored: deque[Node] = deque()

        for declared in (scenario.triggers, scenario.tags, scenario.teams, scenario.scripts, scenario.ai_triggers):
            for thing in declared.values():
                self._meet(thing)
        for node in (WIN, LOSE, *(variable_node("local", index) for index in scenario.locals)):
            self._causes[node] = []
        for kind, tag_ids in ((NodeKind.OBJECTS, self.objects), (NodeKind.CELLS, self.cells)):
            for tag_id in tag_ids:
                self._connect(Node(kind, tag_id), Relation.RIDES_ON, scenario.tags[tag_id])
        for team in global_teams_that_matter(scenario):
            self._meet(team)
        while self._unexplored:
            self._explore(self._unexplored.popleft())

    @property
    def nodes(self) -> list[Node]:
        return list(self._causes)

    def causes(self, node: Node, *relations: Relation) -> list[Edge]:
        """Return the edges that end at a node: all of them, or those of the given relations."""
        return [edge for edge in self._causes.get(node, ()) if not relations or edge.relation in relations]

    def effects(self, node: Node, *relations: Relation) -> list[Edge]:
        return [edge for edge in self._effects.get(node, ()) if not relations or edge.relation in relations]

    def upstream(self, node: Node, depth: int | None = None) -> dict[Node, int]:
        """Return the node and all that leads to it, nearest first, each with its distance."""
        return spread([node], lambda near: (edge.cause for edge in self.causes(near)), depth)

    def downstream(self, node: Node, depth: int | None = None) -> dict[Node, int]:
        return spread([node], lambda near: (edge.effect for edge in self.effects(near)), depth)

    def doers(self, *effects: Effect) -> list[Doer]:
        """Return the actions and steps that declare one of these effects, whether or not they make an edge."""
        return [doer for effect in effects for doer in self._doers.get(effect, ())]

    def is_drawn_by_ai(self, team: Team) -> bool:
        """Say whether an AI trigger, of the map or of the game's own files, may raise the team."""
        return team.id.lower() in self._drawn_by_ai or team.name.lower() in self._drawn_by_ai

    @cached_property
    def _drawn_by_ai(self) -> frozenset[str]:
        return names_drawn_by_ai(self.scenario)

    @cached_property
    def tags_that_allow_win(self) -> list[Tag]:
        """These are the tags that have an Allow Win anywhere in their chain."""
        allowing = {doer.node.id for doer in self.doers(Effect.HOLDS_BACK_WIN)}
        return self.wiring.tags_whose_chain(lambda trigger: trigger.id in allowing) if allowing else []

    @cached_property
    def holds_on_win(self) -> list[Tag]:
        """These are those of `tags_that_allow_win` that hold back the player's victory from the start of a mission."""
        scenario, head = self.scenario, self.wiring.head
        tags = self.tags_that_allow_win if scenario.is_mission else []
        return [tag for tag in tags if scenario.owner_of(head[tag.id]) is scenario.player]

    def tags_of(self, trigger: Trigger) -> list[Tag]:
        """Return the tags whose chains hold a trigger, up to `MOST_TAGS`. Without one, the game never makes it."""
        return self._tags.get(trigger.id, [])

    @cached_property
    def _tags(self) -> dict[str, list[Tag]]:
        found: dict[str, list[Tag]] = defaultdict(list)
        for tag in self.scenario.tags.values():
            trigger = self.scenario.trigger(tag.trigger)
            # What follows a trigger that has its fill has its own fill too, so no chain is walked more than that often.
            while trigger and len(tags := found[trigger.id]) < MOST_TAGS and not (tags and tags[-1] is tag):
                tags.append(tag)
                trigger = self.scenario.trigger(trigger.linked)
        return found

    # Building it

    def _meet(self, thing: Thing) -> Node:
        node = node_of(thing)
        if node not in self.things:
            self.things[node], self._causes[node] = thing, []
            self._unexplored.append(node)
        return node

    def _connect(self, cause: Node, relation: Relation, effect: Node | Thing | None, call: Call | None = None) -> None:
        if effect is not None:
            edge = Edge(cause, relation, effect if isinstance(effect, Node) else self._meet(effect), call)
            self.edges.append(edge)
            self._effects[cause].append(edge)
            self._causes.setdefault(cause, [])
            self._causes.setdefault(edge.effect, []).append(edge)

    def _explore(self, node: Node) -> None:
        scenario, thing = self.scenario, self.things[node]
        match thing:
            case Trigger():
                self._connect(node, Relation.LINKS, self.wiring.link.get(thing.id))
                self._add_calls(node, self.wiring.events[thing.id] + self.wiring.actions[thing.id])
            case Tag():
                self._connect(node, Relation.HOLDS, self.wiring.head.get(thing.id))
            case Team():
                self._connect(node, Relation.RUNS, scenario.script(thing.script))
                self._connect(node, Relation.CARRIES, scenario.tag(thing.tag))
            case Script():
                self._add_calls(node, self.wiring.steps(thing))
            case AITrigger():
                self._connect(node, Relation.RAISES, scenario.team(thing.team))
                self._connect(node, Relation.RAISES, scenario.team(thing.second_team))

    def _add_calls(self, node: Node, calls: Iterable[Call]) -> None:
        for call in calls:
            for effect in call.spec.effects:
                self._doers[effect].append(Doer(node, call))
            for relation, other in self._references(call):
                if relation.is_inward:
                    self._connect(other, relation, node, call)
                else:
                    self._connect(node, relation, other, call)

    def _references(self, call: Call) -> Iterator[tuple[Relation, Node]]:
        """What the call names without declaring anything of it is only pointed at, or read if it is a variable."""
        declared = [EDGES[word] for word in call.spec.effects or (call.spec.condition,) if word in EDGES]
        for relation, end in declared:
            if isinstance(end, Node):
                yield relation, end
        for outcome, relation in endings_of(self.scenario, call).items():
            yield relation, outcome_node(outcome)
        for argument in call.arguments:
            if other := self._named_by(argument):
                relations = [relation for relation, end in declared if end == argument.parameter.name]
                for relation in relations or [Relation.MENTIONS if other in self.things else Relation.READS]:
                    yield relation, other

    def _named_by(self, argument: Argument) -> Node | None:
        if isinstance(argument.target, Trigger | Tag | Team | Script):
            return self._meet(argument.target)
        if argument.parameter.kind in SCOPES and not argument.missing:
            return variable_node(argument.parameter.kind, argument.value)
        return None


def spread(
    starts: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]], depth: int | None = None
) -> dict[Node, int]:
    """Return the starts and all within `depth` of them, nearest first, each with its distance."""
    distances = dict.fromkeys(starts, 0)
    waiting = deque(distances)
    while waiting and distances[near := waiting.popleft()] != depth:
        for node in neighbours(near):
            if node not in distances:
                distances[node] = distances[near] + 1
                waiting.append(node)
    return distances
