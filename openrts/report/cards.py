"""Each node of the logic graph as a card of facts in words. `show` prints the cards, and the page displays them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openrts.analysis.causes import ANYTHING, LOSE, TIMER, WIN, CauseGraph, Edge, Node, NodeKind, Relation, node_of
from openrts.analysis.causes.graph import MOST_TAGS
from openrts.analysis.summaries import member_words, summary_of
from openrts.english import suggestion
from openrts.formats.errors import InputError
from openrts.formats.ini import Row
from openrts.scenario import AITrigger, Cell, Script, Tag, Team, Trigger, cell_words
from openrts.scenario.catalogs import ANY_TYPE, TYPE_KINDS
from openrts.scenario.parameters import Item, decode, spec_of
from openrts.triggers.words import describe, label, type_words, variable_words

_VARIABLES = (NodeKind.LOCAL, NodeKind.GLOBAL)
_WRITES = (Relation.SETS, Relation.CLEARS, Relation.CHANGES)
_FIXED_NAMES = {TIMER: "the mission timer", WIN: "victory", LOSE: "defeat", ANYTHING: "anything"}
_TYPES = (*TYPE_KINDS, ANY_TYPE)
_MOST_NAMED = 4
_MOST_ASIDES = 16


class Fact(NamedTuple):
    heading: str
    text: str
    node: Node | None = None  # what it is about
    cell: Cell | None = None
    aside: bool = False  # it explains the fact before it
    waypoint: int | None = None
    types: tuple[str, ...] = ()  # the IDs of the types of object that it names
    term: str | None = None  # what the map editors call its event, action or step


@dataclass(frozen=True, slots=True)
class Card:
    node: Node
    summary: list[str]
    facts: list[Fact]
    row: Row | None


def name_of(graph: CauseGraph, node: Node) -> str:
    """Return the shortest name of a node, which is what the author called it."""
    scenario = graph.scenario
    if thing := graph.things.get(node):
        return thing.name or thing.id
    if node.kind in _VARIABLES:
        variable = (scenario.locals if node.kind is NodeKind.LOCAL else scenario.globals).get(int(node.id))
        return variable.name if variable and variable.name else f"{node.kind} {node.id}"
    if node.kind is NodeKind.OBJECTS:
        counts = Counter((placed.owner, scenario.type_of(placed).name) for placed in graph.objects[node.id])
        return _some([name + f" x{count}" * (count > 1) + f" of {owner}" for (owner, name), count in counts.items()])
    if node.kind is NodeKind.CELLS:
        count = len(graph.cells[node.id])
        return f"{count} cells" if count > 1 else f"cell {cell_words(graph.cells[node.id][0])}"
    return _FIXED_NAMES[node]


def title_of(graph: CauseGraph, node: Node) -> str:
    """Return enough of a name to tell a node from every other."""
    if thing := graph.things.get(node):
        return f"{node.kind} {label(thing)}"
    return variable_words(graph.scenario, node.kind, int(node.id)) if node.kind in _VARIABLES else name_of(graph, node)


def find_nodes(graph: CauseGraph, wanted: str) -> list[Node]:
    """Find the nodes with this ID or name in any case, or written as `local:2`, `win` or `lose`."""
    known: dict[str, list[Node]] = defaultdict(list)
    spellings = {}
    for node in graph.nodes:
        if node.kind not in (NodeKind.OBJECTS, NodeKind.CELLS):
            key = f"{node.kind}:{node.id}" if node.kind in _VARIABLES else node.id
            for lowered, name in {name.lower(): name for name in (key, name_of(graph, node))}.items():
                known[lowered].append(node)
                spellings[lowered] = name
    found = known.get(wanted.lower())
    if not found:
        hint = suggestion(wanted, spellings.values()) or suggestion(wanted.lower(), spellings)
        raise InputError(graph.scenario.path, f'has no trigger, team, script or variable "{wanted}"{hint}')
    return [node for node in found if node.kind is NodeKind.TRIGGER] or found


class Cards:
    def __init__(self, graph: CauseGraph) -> None:
        self.graph = graph
        self.scenario = graph.scenario
        self._named_by = {id(edge.item): edge for edge in reversed(graph.edges) if edge.item}
        self._known_asides: dict[tuple[Node, tuple[Relation, ...]], list[Fact]] = {}

    def of(self, node: Node) -> Card:
        thing = self.graph.things.get(node)
        match thing:
            case Trigger():
                facts = self._trigger(thing)
            case Tag():
                facts = self._tag(thing)
            case Team():
                facts = self._team(thing)
            case Script():
                facts = self._script(thing)
            case AITrigger():
                facts = self._effects(node)
            case None:
                return self._unnamed(node)
        return Card(node, summary_of(self.scenario, thing), list(dict.fromkeys(facts)), thing.row)

    def _unnamed(self, node: Node) -> Card:
        variable = self.scenario.locals.get(int(node.id)) if node.kind is NodeKind.LOCAL else None
        summary = ["starts set"] if variable and variable.initial else []
        if node.kind is NodeKind.GLOBAL:
            summary.append("carried from mission to mission")
        facts = dict.fromkeys((*self._holders(node), *self._causes(node), *self._effects(node)))
        return Card(node, summary, list(facts), variable.row if variable else None)

    def _trigger(self, trigger: Trigger) -> Iterator[Fact]:
        node = node_of(trigger)
        for event in trigger.events:
            yield (fact := self._item("and" if event.position else "when", event))
            if fact.node:
                yield from self._asides(fact.node, *_WRITES)
        if not trigger.events:
            yield Fact("when", "it has no events")
        yield from (self._item(f"do {action.position + 1}", action) for action in trigger.actions)
        tags = self.graph.tags_of(trigger)
        for tag in tags:
            yield Fact("tag", f"{label(tag)}: {', '.join(summary_of(self.scenario, tag))}", node_of(tag))
            if self._needs_holder(trigger) and not self.graph.causes(node_of(tag), Relation.RIDES_ON, Relation.CARRIES):
                yield Fact("rides on", "nothing", aside=True)
            yield from self._asides(node_of(tag))
        if len(tags) == MOST_TAGS:
            yield Fact("tag", f"only the first {MOST_TAGS} are listed")
        if not tags:
            yield Fact("tag", "none, so the game never makes this trigger")
        yield from self._effects(node, Relation.LINKS)
        yield from self._causes(node, Relation.LINKS, Relation.ENABLES, Relation.DISABLES, Relation.FORCES)
        yield from self._causes(node, Relation.DESTROYS)

    def _asides(self, node: Node, *relations: Relation) -> list[Fact]:
        """They are repeated for each trigger that they bear on, so only the node's own card has them all."""
        if (node, relations) not in self._known_asides:
            facts = [cause._replace(aside=True) for cause in dict.fromkeys(self._causes(node, *relations))]
            if (rest := len(facts) - _MOST_ASIDES) > 1:
                facts[_MOST_ASIDES:] = [Fact("and", f"{rest} more", node, aside=True)]
            self._known_asides[node, relations] = facts
        return self._known_asides[node, relations]

    def _needs_holder(self, trigger: Trigger) -> bool:
        specs = filter(None, (spec_of(self.scenario, event) for event in trigger.events))
        return any(spec.attaches and spec.attaches.isdisjoint({"general", "house"}) for spec in specs)

    def _tag(self, tag: Tag) -> Iterator[Fact]:
        yield from self._effects(node_of(tag))
        if tag.trigger and not self.scenario.trigger(tag.trigger):
            yield Fact("holds", f"trigger {tag.trigger} (missing)")
        yield from self._causes(node_of(tag))

    def _team(self, team: Team) -> Iterator[Fact]:
        force = self.scenario.task_force(team.task_force)
        if force:
            members = ", ".join(member_words(self.scenario, member) for member in force.members)
            yield Fact("members", members or "none", types=tuple(member.type for member in force.members))
        else:
            yield Fact("members", f"task force {team.task_force} (missing)" if team.task_force else "no task force")
        if team.waypoint is not None:
            yield self._waypoint("starts at", team.waypoint)
        if team.use_transport_origin and team.transport_waypoint is not None:
            yield self._waypoint("comes from", team.transport_waypoint)
        yield from self._causes(node_of(team))
        yield from self._effects(node_of(team))
        if team.script and not self.scenario.script(team.script):
            yield Fact("runs", f"script {team.script} (missing)")
        if team.tag and not self.scenario.tag(team.tag):
            yield Fact("carries", f"tag {team.tag} (missing)")

    def _waypoint(self, heading: str, number: int) -> Fact:
        cell = self.scenario.waypoint(number)
        where = cell_words(cell) if cell else "not placed"
        return Fact(heading, f"waypoint {number} ({where})", cell=cell, waypoint=number)

    def _script(self, script: Script) -> Iterator[Fact]:
        yield from (self._item(f"step {step.position + 1}", step) for step in script.steps)
        yield from self._causes(node_of(script))

    def _holders(self, node: Node) -> Iterator[Fact]:
        for placed in self.graph.objects[node.id] if node.kind is NodeKind.OBJECTS else ():
            words = f"{placed.owner} {type_words(self.scenario, placed.type)} at {cell_words(placed.cell)}"
            yield Fact(placed.name, words, cell=placed.cell)
        for cell in self.graph.cells[node.id] if node.kind is NodeKind.CELLS else ():
            yield Fact("cell", cell_words(cell), cell=cell)

    def _item(self, heading: str, item: Item) -> Fact:
        call, edge = decode(self.scenario, item), self._named_by.get(id(item))
        other = None if edge is None else edge.cause if edge.relation.is_inward else edge.effect
        fact = Fact(heading, describe(self.scenario, item), other)
        if call is None:
            return fact
        return fact._replace(
            cell=call.cell,
            waypoint=next((each.value for each in call.arguments if each.parameter.kind == "waypoint"), None),
            types=tuple(str(each.target) for each in call.arguments if each.parameter.kind in _TYPES),
            term=f"{call.spec.category} {item.number}, {call.spec.name}",
        )

    def _causes(self, node: Node, *relations: Relation) -> Iterator[Fact]:
        for edge in _grouped(self.graph.causes(node, *relations)):
            yield Fact(edge.relation.backwards, self._in_full(edge.cause), edge.cause)

    def _effects(self, node: Node, *relations: Relation) -> Iterator[Fact]:
        for edge in _grouped(self.graph.effects(node, *relations)):
            yield Fact(edge.relation.forwards, title_of(self.graph, edge.effect), edge.effect)

    def _in_full(self, cause: Node) -> str:
        """A script does nothing without a team, and cells mean little without their place."""
        graph, title = self.graph, title_of(self.graph, cause)
        if cause.kind is NodeKind.SCRIPT:
            teams = [title_of(graph, edge.cause) for edge in graph.causes(cause, Relation.RUNS)]
            return f"{title}, run by {_some(teams) or 'no team'}"
        if cause.kind is NodeKind.CELLS and len(cells := graph.cells[cause.id]) > 1:
            return f"{title}: {_some([cell_words(cell) for cell in cells], ' ')}"
        return title


def _grouped(edges: Iterable[Edge]) -> list[Edge]:
    order = list(Relation)
    return sorted(edges, key=lambda edge: order.index(edge.relation))


def _some(names: Sequence[str], between: str = ", ") -> str:
    rest = len(names) - _MOST_NAMED
    return between.join(names) if rest < 2 else f"{between.join(names[:_MOST_NAMED])} and {rest} more"
