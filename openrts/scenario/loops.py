"""The circles of a directed graph, found without recursion."""

from collections.abc import Iterable, Iterator, Mapping, Sequence


def loops(edges: Mapping[str, Sequence[str]]) -> Iterator[list[str]]:
    """Yield each largest set of nodes that all lead to one another, and each lone node that leads to itself."""
    backwards: dict[str, list[str]] = {}
    for node, targets in edges.items():
        for target in targets:
            backwards.setdefault(target, []).append(node)
    order = list(_by_finish(edges, edges, set()))
    seen: set[str] = set()
    for node in reversed(order):
        members = list(_by_finish([node], backwards, seen))
        if len(members) > 1 or (members and node in edges.get(node, ())):
            yield members[::-1]


def _by_finish(starts: Iterable[str], edges: Mapping[str, Sequence[str]], seen: set[str]) -> Iterator[str]:
    """Walk depth first, and yield each node once all that it leads to has been yielded."""
    for start in (node for node in starts if node not in seen):
        seen.add(start)
        path = [(start, iter(edges.get(start, ())))]
        while path:
            following = next((node for node in path[-1][1] if node not in seen), None)
            if following is None:
                yield path.pop()[0]
            else:
                seen.add(following)
                path.append((following, iter(edges.get(following, ()))))
