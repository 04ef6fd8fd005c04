"""A map's logic as text."""

from collections.abc import Iterable, Iterator

from openrts.analysis.causes import CauseGraph, Node, NodeKind, Relation
from openrts.report.cards import Card, Cards, find_nodes, title_of
from openrts.terminal import inert

_CHAPTERS = {
    "Endings": (NodeKind.OUTCOME,),
    "Undeclared effects": (NodeKind.UNDECLARED,),
    "Triggers": (NodeKind.TRIGGER,),
    "Variables": (NodeKind.LOCAL, NodeKind.GLOBAL, NodeKind.TIMER),
    "Teams": (NodeKind.TEAM,),
    "Scripts": (NodeKind.SCRIPT,),
    "AI triggers": (NodeKind.AI_TRIGGER,),
}
_HEADING_WIDTH = 12


def show_all(graph: CauseGraph) -> str:
    cards, blocks = Cards(graph), []
    for chapter, kinds in _CHAPTERS.items():
        if nodes := [node for kind in kinds for node in graph.nodes if node.kind is kind]:
            blocks.append(f"{chapter}\n{'=' * len(chapter)}")
            blocks += (_card_text(graph, cards.of(node)) for node in nodes)
    return "\n\n".join(blocks) or "The map has no triggers, teams, scripts or variables."


def show_one(graph: CauseGraph, wanted: str) -> str:
    """Return the card of what `wanted` names, then those of the teams and scripts that it works through."""
    cards, found = Cards(graph), find_nodes(graph, wanted)
    nodes = dict.fromkeys((*found, *_companions(graph, found)))
    return "\n\n".join(_card_text(graph, cards.of(node)) for node in nodes)


def _companions(graph: CauseGraph, nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        for edge in graph.effects(node, Relation.RAISES, Relation.RUNS):
            yield edge.effect
            yield from (run.effect for run in graph.effects(edge.effect, Relation.RUNS))
        for edge in graph.causes(node, Relation.AWAITS, Relation.AWAITS_CLEAR):
            yield from (write.cause for write in graph.causes(edge.cause) if write.cause.kind is NodeKind.SCRIPT)
        if node.kind is NodeKind.OUTCOME:
            yield from (edge.cause for edge in graph.causes(node))


def _card_text(graph: CauseGraph, card: Card) -> str:
    title = title_of(graph, card.node)
    lines = [f"{title}: {', '.join(card.summary)}" if card.summary else title]
    previous = None
    for fact in card.facts:
        if fact.aside:
            lines.append(f"  {'':<{_HEADING_WIDTH}}   {fact.heading} {fact.text}")
        else:
            lines.append(f"  {'' if fact.heading == previous else fact.heading:<{_HEADING_WIDTH}} {fact.text}")
            previous = None if fact.heading == "and" else fact.heading
    if not card.facts:
        lines.append("  nothing refers to it")
    return "\n".join(map(inert, lines))
