"""A map's logic as a graph. Every edge runs from a cause to its effect, so `causes` is the way back to a reason."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum
from functools import cached_property
from typing import NamedTuple

from openrts.analysis.families import COMPUTES_VARIABLE, ENDINGS, RAISES_TEAM
from openrts.scenario import AITrigger, Cell, PlacedObject, Scenario, Script, Tag, Team, Trigger
from openrts.scenario.parameters import Argument, Call, Item, decode

Thing = Trigger | Tag | Team | Script | AITrigger


class NodeKind(StrEnum):
    TRIGGER = "trigger"
    TAG = "tag"
    LOCAL = "local"
    GLOBAL = "global"
    TEAM = "team"
    SCRIPT = "script"
    AI_TRIGGER = "AI trigger"
    OBJECTS = "objects"  # all that the map places with one tag, under that tag's ID
    CELLS = "cells"  # likewise
    TIMER = "timer"
    OUTCOME = "outcome"


class Node(NamedTuple):
    kind: NodeKind
    id: str  # of a variable, its index


TIMER = Node(NodeKind.TIMER, "mission")
WIN, LOSE = Node(NodeKind.OUTCOME, "win"), Node(NodeKind.OUTCOME, "lose")


class Relation(Enum):
    """Each has the words that its cause would use of its effect, and its effect of its cause."""

    ENABLES = "enables", "enabled by"
    DISABLES = "disables", "disabled by"
    FORCES = "forces", "forced by"
    DESTROYS = "destroys", "destroyed by"
    LINKS = "links to", "linked from"
    HOLDS = "holds", "held by"
    SETS = "sets", "set by"
    CLEARS = "clears", "cleared by"
    CHANGES = "changes", "changed by"
    AWAITS = "awaited by", "awaits"
    AWAITS_CLEAR = "awaited clear by", "awaits clear"
    READS = "read by", "reads"
    RAISES = "raises", "raised by"
    RUNS = "runs", "run by"
    JOINS = "hands members to", "gets members from"
    CARRIES = "carries", "carried by"
    RIDES_ON = "tagged with", "rides on"
    DECIDES = "brings", "brought by"
    HOLDS_BACK = "holds back", "held back by"
    MENTIONS = "points at", "pointed at by"

    def __init__(self, forwards: str, backwards: str) -> None:
        self.forwards = forwards
        self.backwards = backwards

    @property
    def is_inward(self) -> bool:
        """Whether it is the effect that names the cause, as an event names a variable."""
        return self in (Relation.AWAITS, Relation.AWAITS_CLEAR, Relation.READS)


@dataclass(frozen=True, slots=True)
class Edge:
    cause: Node
    relation: Relation
    effect: Node
    item: Item | None = None  # the event, action or script step that makes it


_KINDS: dict[type, NodeKind] = {
    Trigger: NodeKind.TRIGGER,
    Tag: NodeKind.TAG,
    Team: NodeKind.TEAM,
    Script: NodeKind.SCRIPT,
    AITrigger: NodeKind.AI_TRIGGER,
}
# What an event, action or step has to do with the first thing that it names. Any other variable is only read.
_RELATIONS = {
    family: relation
    for relation, families in {
        Relation.ENABLES: ("enable_trigger",),
        Relation.DISABLES: ("disable_trigger",),
        Relation.FORCES: ("force_trigger",),
        Relation.DESTROYS: ("destroy_trigger", "destroy_tag", "destroy_team"),
        Relation.SETS: ("set_local", "set_global", "start_timer", "set_timer"),
        Relation.CLEARS: ("clear_local", "clear_global"),
        Relation.CHANGES: (*COMPUTES_VARIABLE, "stop_timer", "extend_timer", "shorten_timer"),
        Relation.AWAITS: ("local_set", "global_set", "team_leaves_map", "timer_expired"),
        Relation.AWAITS_CLEAR: ("local_clear", "global_clear"),
        Relation.RAISES: RAISES_TEAM,
        Relation.RUNS: ("change_script",),
        Relation.JOINS: ("change_team",),
    }.items()
    for family in families
}
_ENDINGS = {family: Node(NodeKind.OUTCOME, outcome) for family, outcome in ENDINGS.items()}
MOST_TAGS = 16


def node_of(thing: Thing) -> Node:
    return Node(_KINDS[type(thing)], thing.id)


def variable_node(scope: str, index: int) -> Node:
    return Node(NodeKind(scope), str(index))


class LogicGraph:
    """All that the map declares, and as much of the game's own AI files as the map refers to.

    It says what is written, not what can happen: a reference to something missing makes no edge, and a step that is
    never reached does.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.edges: list[Edge] = []
        self.things: dict[Node, Thing] = {}
        self.objects: dict[str, list[PlacedObject]] = defaultdict(list)  # by the ID of the tag that they carry
        self.cells: dict[str, list[Cell]] = defaultdict(list)
        self._causes: dict[Node, list[Edge]] = {}
        self._effects: dict[Node, list[Edge]] = {}
        self._unexplored: deque[Thing] = deque()

        for declared in (scenario.triggers, scenario.tags, scenario.teams, scenario.scripts, scenario.ai_triggers):
            for thing in declared.values():
                self._meet(thing)
        for ending in (WIN, LOSE):
            self._add_node(ending)
        for index in scenario.locals:
            self._add_node(variable_node("local", index))
        self._add_holders()
        while self._unexplored:
            self._explore(self._unexplored.popleft())

    @property
    def nodes(self) -> list[Node]:
        return list(self._causes)

    def causes(self, node: Node, *relations: Relation) -> list[Edge]:
        """The edges that end at a node: all of them, or those of the given relations."""
        return [edge for edge in self._causes.get(node, ()) if not relations or edge.relation in relations]

    def effects(self, node: Node, *relations: Relation) -> list[Edge]:
        return [edge for edge in self._effects.get(node, ()) if not relations or edge.relation in relations]

    def upstream(self, node: Node, depth: int | None = None) -> dict[Node, int]:
        """The node and all that leads to it, nearest first, each with its distance."""
        return spread([node], lambda near: (edge.cause for edge in self.causes(near)), depth)

    def downstream(self, node: Node, depth: int | None = None) -> dict[Node, int]:
        return spread([node], lambda near: (edge.effect for edge in self.effects(near)), depth)

    def tags_of(self, trigger: Trigger) -> list[Tag]:
        """The tags whose chains hold a trigger, up to `MOST_TAGS`. Without one, the game never makes it."""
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

    def _add_node(self, node: Node) -> Node:
        self._causes.setdefault(node, [])
        self._effects.setdefault(node, [])
        return node

    def _meet(self, thing: Thing) -> Node:
        node = node_of(thing)
        if node not in self.things:
            self.things[node] = thing
            self._unexplored.append(thing)
        return self._add_node(node)

    def _connect(self, cause: Node, relation: Relation, effect: Node | Thing | None, item: Item | None = None) -> None:
        if effect is not None:
            edge = Edge(cause, relation, effect if isinstance(effect, Node) else self._meet(effect), item)
            self.edges.append(edge)
            self._effects[self._add_node(edge.cause)].append(edge)
            self._causes[self._add_node(edge.effect)].append(edge)

    def _add_holders(self) -> None:
        for placed in self.scenario.objects:
            if tag := self.scenario.tag(placed.tag):
                self.objects[tag.id].append(placed)
        for cell, tag in self.scenario.tagged_cells.items():
            self.cells[tag.id].append(cell)
        for kind, tag_ids in ((NodeKind.OBJECTS, self.objects), (NodeKind.CELLS, self.cells)):
            for tag_id in tag_ids:
                self._connect(Node(kind, tag_id), Relation.RIDES_ON, self.scenario.tags[tag_id])
        self.objects, self.cells = dict(self.objects), dict(self.cells)

    def _explore(self, thing: Thing) -> None:
        scenario, node = self.scenario, node_of(thing)
        match thing:
            case Trigger():
                self._connect(node, Relation.LINKS, scenario.trigger(thing.linked))
                self._add_items(node, (*thing.events, *thing.actions))
            case Tag():
                self._connect(node, Relation.HOLDS, scenario.trigger(thing.trigger))
            case Team():
                self._connect(node, Relation.RUNS, scenario.script(thing.script))
                self._connect(node, Relation.CARRIES, scenario.tag(thing.tag))
            case Script():
                self._add_items(node, thing.steps)
            case AITrigger():
                self._connect(node, Relation.RAISES, scenario.team(thing.team))
                self._connect(node, Relation.RAISES, scenario.team(thing.second_team))

    def _add_items(self, node: Node, items: Iterable[Item]) -> None:
        for item in items:
            call = decode(self.scenario, item)
            for relation, other in self._references(call) if call else ():
                if relation.is_inward:
                    self._connect(other, relation, node, item)
                else:
                    self._connect(node, relation, other, item)

    def _references(self, call: Call) -> Iterator[tuple[Relation, Node]]:
        family = call.spec.family
        if "timer" in call.spec.reads | call.spec.writes:
            yield _RELATIONS[family], TIMER
        elif family == "allow_win":
            yield Relation.HOLDS_BACK, WIN
        elif ending := self._ending(call):
            yield Relation.DECIDES, ending
        for position, argument in enumerate(call.arguments):
            if other := self._named_by(argument):
                otherwise = Relation.MENTIONS if other in self.things else Relation.READS
                yield _RELATIONS.get(family, otherwise) if position == 0 else otherwise, other

    def _ending(self, call: Call) -> Node | None:
        """The player's outcome: another house's win is a loss, and its loss a win."""
        ending = _ENDINGS.get(call.spec.family)
        if ending and call.arguments and call.house is not self.scenario.player:
            return LOSE if ending == WIN else WIN
        return ending

    def _named_by(self, argument: Argument) -> Node | None:
        if isinstance(argument.target, Trigger | Tag | Team | Script):
            return self._meet(argument.target)
        if argument.parameter.kind in ("local", "global") and not argument.missing:
            return variable_node(argument.parameter.kind, argument.value)
        return None


def spread(
    starts: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]], depth: int | None = None
) -> dict[Node, int]:
    """The starts and all within `depth` of them, nearest first, each with its distance."""
    distances = dict.fromkeys(starts, 0)
    waiting = deque(distances)
    while waiting and distances[near := waiting.popleft()] != depth:
        for node in neighbours(near):
            if node not in distances:
                distances[node] = distances[near] + 1
                waiting.append(node)
    return distances
