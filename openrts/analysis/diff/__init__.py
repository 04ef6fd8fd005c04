"""Two versions of a map, compared by meaning."""

from collections import defaultdict
from collections.abc import Iterator

from openrts.analysis.diff.alignment import Alignment, Key, align
from openrts.analysis.diff.changes import Change, Detail, Sign, differences, unmatched, whole
from openrts.analysis.diff.outline import Entry, Outline
from openrts.analysis.diff.tag_order import reordered_tags
from openrts.analysis.diff.terrain import terrain_differences
from openrts.english import listed
from openrts.scenario import Scenario, cell_words

__all__ = ["Change", "Detail", "Sign", "compare", "unmatched"]

_MOST_TOLD_APART = 3  # if more objects than this have changed in the same way, they are one change


def compare(old: Scenario, new: Scenario) -> list[Change]:
    """List the edits to the whole map, then those to its logic, places, objects, settings and terrain."""
    alignment = align(old, new)
    changes = [
        *_edits_to_the_whole(old, new, alignment),
        *_changed_entries(Outline(old, alignment).entries, Outline(new, Alignment()).entries),
    ]
    if details := reordered_tags(old, new, alignment):
        changes.append(Change("~", "the order of [Tags]", details))
    if details := list(terrain_differences(old, new, alignment.offset)):
        changes.append(Change("~", "terrain", details))
    return changes


def _edits_to_the_whole(old: Scenario, new: Scenario, alignment: Alignment) -> Iterator[Change]:
    if old.basic.size != new.basic.size:
        sizes = " -> ".join(",".join(map(str, each.basic.size)) for each in (old, new))
        moved = f", and everything moved by {cell_words(alignment.offset)}" * any(alignment.offset)
        yield Change("~", f"[Map] Size: {sizes}{moved}", [])
    for name in old.houses:
        if alignment.house(name) != name:
            yield Change("~", f"house {name} is renamed {alignment.house(name)}", [])


def _changed_entries(before: dict[Key, Entry], after: dict[Key, Entry]) -> Iterator[Change]:
    nouns = list(dict.fromkeys(noun for noun, _ in (*after, *before)))
    alike: defaultdict[object, list[Change]] = defaultdict(list)
    for key in sorted(after | before, key=lambda key: nouns.index(key[0])):
        if key not in before or key not in after:
            alike[key].append(whole("+", after[key]) if key in after else whole("-", before[key]))
        elif details := list(differences(before[key], after[key])):
            alike[tuple(details) if key[0] == "object" else key].append(Change("~", after[key].title, details))
    for group in alike.values():
        if len(group) > _MOST_TOLD_APART:
            yield group[0]._replace(title=f"{len(group):,} objects: {listed(each.title for each in group)}")
        else:
            yield from group
