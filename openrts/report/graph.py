"""The logic graph as a drawing: what is worth drawing, how it looks, and its text for Graphviz and Mermaid."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from openrts.analysis.causes import CauseGraph, Edge, Node, NodeKind, Relation
from openrts.report.cards import name_of
from openrts.terminal import inert


class Look(NamedTuple):
    color: str
    dot_shape: str
    mermaid_shape: str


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


def as_dot(drawing: Drawing) -> str:
    names = _identifiers(drawing)
    lines = [
        "rankdir=LR",
        'node [style=filled, fontname="Helvetica", fontsize=11]',
        'edge [color="#555555", fontname="Helvetica", fontsize=9]',
    ]
    for node, name in names.items():
        look, label = LOOKS[node.kind], r"\n".join(map(_dot_text, _label(drawing, node)))
        bold = ", penwidth=3" * (node in drawing.focus)
        lines.append(f'{name} [label="{label}", shape={look.dot_shape}, fillcolor="{look.color}"{bold}]')
    for edge in drawing.edges:
        style = ', style=dashed, color="#c0392b"' * (edge.relation in HINDRANCES)
        lines.append(f'{names[edge.cause]} -> {names[edge.effect]} [label="{edge.relation.forwards}"{style}]')
    return "digraph logic {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def as_mermaid(drawing: Drawing) -> str:
    names = _identifiers(drawing)
    lines = []
    for node, name in names.items():
        label = "<br>".join(map(_mermaid_text, _label(drawing, node)))
        lines.append(name + LOOKS[node.kind].mermaid_shape.format(f'"{label}"') + f":::{node.kind.name}")
    for edge in drawing.edges:
        arrow = "-.->" if edge.relation in HINDRANCES else "-->"
        lines.append(f"{names[edge.cause]} {arrow}|{edge.relation.forwards}| {names[edge.effect]}")
    for kind in dict.fromkeys(node.kind for node in names):
        lines.append(f"classDef {kind.name} fill:{LOOKS[kind].color},stroke:#555,color:#000")
    lines += (f"style {name} stroke-width:4px" for node, name in names.items() if node in drawing.focus)
    return "flowchart LR\n" + "".join(f"  {line}\n" for line in lines)


def _identifiers(drawing: Drawing) -> dict[Node, str]:
    return {node: f"n{number}" for number, node in enumerate(drawing.nodes)}


def _label(drawing: Drawing, node: Node) -> list[str]:
    name = textwrap.wrap(inert(name_of(drawing.graph, node)), _LABEL_WIDTH, max_lines=_LABEL_LINES, placeholder="...")
    return [*name, inert(caption_of(node))]


def _dot_text(text: str) -> str:
    return text.replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"')


def _mermaid_text(text: str) -> str:
    """Mermaid reads HTML, Markdown, formulas, icons and directives inside labels, so only the plainest marks stay."""
    text = text.replace("$", "$\N{ZERO WIDTH SPACE}")  # it looks for a formula's $$ even after decoding
    return "".join(char if char.isalnum() or char in " ,.'" else f"#{ord(char)};" for char in text)
