"""The logic graph as a drawing: what is worth drawing, and how it looks."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from openrts.analysis.causes import CauseGraph, Edge, Node, NodeKind, Relation
from openrts.report.cards import name_of
from openrts.report.picture import Arrow, Box, Look, Picture
from openrts.terminal import inert

_VARIABLE, _HOLDER = Look("#7fd6a4", "ellipse", "([{}])"), Look("#c3cad4", "note", "[/{}/]")
LOOKS = {
    NodeKind.TRIGGER: Look("#f2c261", "box", "[{}]"),
    NodeKind.TAG: Look("#f0a0cf", "cds", ">{}]"),
    NodeKind.LOCAL: _VARIABLE,
    NodeKind.GLOBAL: _VARIABLE,
    NodeKind.TIMER: _VARIABLE,
    NodeKind.TEAM: Look("#86bdf7", "box3d", "[[{}]]"),
    NodeKind.SCRIPT: Look("#bfa8f5", "component", "({})"),
    NodeKind.AI_TRIGGER: Look("#f5a97f", "box", "[{}]"),
    NodeKind.OBJECTS: _HOLDER,
    NodeKind.CELLS: _HOLDER,
    NodeKind.OUTCOME: Look("#ffffff", "doubleoctagon", "{{{{{}}}}}"),
    NodeKind.UNDECLARED: Look("#ffffff", "diamond", "{{{}}}"),
}
HINDRANCES = frozenset({Relation.DISABLES, Relation.DESTROYS, Relation.CLEARS, Relation.HOLDS_BACK})
_LABEL_WIDTH, _LABEL_LINES = 30, 3


class Drawing(NamedTuple):
    graph: CauseGraph
    nodes: list[Node]
    edges: list[Edge]
    focus: frozenset[Node]


def draw(graph: CauseGraph, focus: Iterable[Node] = (), depth: int | None = None) -> Drawing:
    """Return all of the graph, or what leads to and from `focus`."""
    focus = frozenset(focus)
    near = {node for center in focus for node in graph.upstream(center, depth) | graph.downstream(center, depth)}
    nodes = [node for node in graph.nodes if node in near or not focus]
    nodes = [node for node in nodes if not is_bare(graph, node) or node in focus]
    shown = set(nodes)
    return Drawing(graph, nodes, [edge for edge in distinct_edges(graph) if {edge.cause, edge.effect} <= shown], focus)


def is_bare(graph: CauseGraph, node: Node) -> bool:
    """Most tags ride on nothing. They would only double the drawing, as an ending with no cause would clutter it."""
    return node.kind in (NodeKind.TAG, NodeKind.OUTCOME) and not graph.causes(node)


def distinct_edges(graph: CauseGraph) -> list[Edge]:
    return list(dict.fromkeys(Edge(edge.cause, edge.relation, edge.effect) for edge in graph.edges))


def caption_of(node: Node) -> str:
    if node.kind in (NodeKind.OBJECTS, NodeKind.CELLS):
        return "on the map"
    return (
        node.kind if node.kind in (NodeKind.TIMER, NodeKind.OUTCOME, NodeKind.UNDECLARED) else f"{node.kind} {node.id}"
    )


def picture_of(drawing: Drawing) -> Picture:
    places = {node: place for place, node in enumerate(drawing.nodes)}
    boxes = [Box(_label(drawing, node), node.kind.name, LOOKS[node.kind], node in drawing.focus) for node in places]
    arrows = [
        Arrow(places[edge.cause], places[edge.effect], [edge.relation.forwards], edge.relation in HINDRANCES)
        for edge in drawing.edges
    ]
    return Picture("logic", "LR", boxes, arrows)


def _label(drawing: Drawing, node: Node) -> list[str]:
    name = textwrap.wrap(inert(name_of(drawing.graph, node)), _LABEL_WIDTH, max_lines=_LABEL_LINES, placeholder="...")
    return [*name, caption_of(node)]
