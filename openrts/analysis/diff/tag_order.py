"""The changes to the order of `[Tags]` that can matter.

The tags of one list are examined in that order on every frame. So the order of two tags matters if one of them changes
something that the other is, waits for, or changes in another way.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from openrts.analysis.causes import LOSE, WIN, CauseGraph, Node, NodeKind, Relation, node_of
from openrts.analysis.causes.wiring import LISTS
from openrts.analysis.diff.alignment import Alignment
from openrts.analysis.diff.changes import Detail
from openrts.scenario import Scenario, Tag
from openrts.triggers.words import label

_MOST_PAIRS = 8
_CHANGES = (
    *(Relation.ENABLES, Relation.DISABLES, Relation.DESTROYS, Relation.DECIDES),
    *(Relation.SETS, Relation.CLEARS, Relation.CHANGES),
)
_Use = tuple[Relation, Node] | None  # how a tag changes a thing, or None if it only depends on it


def reordered_tags(old: Scenario, new: Scenario, alignment: Alignment) -> list[Detail]:
    was = {alignment.key(tag): position for position, tag in enumerate(old.tags.values())}
    places = {tag.id: was[key] for tag in new.tags.values() if (key := Alignment().key(tag)) in was}
    if list(places.values()) == sorted(places.values()):
        return []
    details = list(islice(_swaps_that_matter(CauseGraph(new), places), _MOST_PAIRS + 1))
    return details if len(details) <= _MOST_PAIRS else [*details[:_MOST_PAIRS], Detail("~", "and more such pairs")]


def _swaps_that_matter(graph: CauseGraph, old_places: dict[str, int]) -> Iterator[Detail]:
    # For each list, thing and use, this is the tag so far that stood last in the old version.
    last: defaultdict[tuple[str, Node], dict[_Use, Tag]] = defaultdict(dict)
    for tag in map(graph.scenario.tags.__getitem__, old_places):
        overtaken_by: dict[str, Tag] = {}
        for kind in LISTS.intersection(graph.wiring.places_of(tag)):
            for thing, use in _uses(graph, tag):
                users = last[kind, thing]
                clashing = (other for other_use, other in users.items() if other_use != use)
                overtaken_by |= {each.id: each for each in clashing if old_places[each.id] > old_places[tag.id]}
                users[use] = max(users.get(use, tag), tag, key=lambda each: old_places[each.id])
        for first in sorted(overtaken_by.values(), key=lambda each: old_places[each.id]):
            yield Detail("~", f"{label(first)} is now examined before {label(tag)}, and one bears on the other")


def _uses(graph: CauseGraph, tag: Tag) -> Iterator[tuple[Node, _Use]]:
    yield node_of(tag), None
    for node in map(node_of, graph.scenario.chain(tag)):
        yield node, None
        yield from ((edge.cause, None) for edge in graph.causes(node) if edge.relation.is_inward)
        for edge in graph.effects(node, *_CHANGES):
            if edge.effect.kind is not NodeKind.TEAM:
                yield WIN if edge.effect == LOSE else edge.effect, (edge.relation, edge.effect)
