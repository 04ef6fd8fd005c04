"""Two versions of a map, compared by meaning."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from openrts.analysis.diff.alignment import Alignment, Key, align
from openrts.analysis.diff.changes import Change, Detail, Sign, differences, unmatched, whole
from openrts.analysis.diff.outline import Entry, Outline
from openrts.analysis.diff.tag_order import reordered_tags
from openrts.analysis.diff.terrain import terrain_differences
from openrts.english import counted, listed
from openrts.scenario import Scenario, cell_words

__all__ = ["Change", "Detail", "Sign", "compare", "unmatched"]

_MOST_TOLD_APART = 3  # if more things than this have changed in the same way, they are one change


def compare(old: Scenario, new: Scenario) -> list[Change]:
    """List the edits to the whole map, then those to its logic, places, objects, settings and terrain."""
    alignment = align(old, new)
    before, after = Outline(old, alignment).entries, Outline(new, Alignment()).entries
    renumbered = [key for key in after if key in before and before[key].id != after[key].id]
    changes = list(_edits_to_the_whole(old, new, alignment))
    if len(renumbered) > _MOST_TOLD_APART:
        counts = Counter(noun for noun, _ in renumbered)
        things = ", ".join(counted(count, noun) for noun, count in counts.items())
        changes.append(Change("~", f"new IDs for {things}", []))
        before |= {key: before[key]._replace(id=after[key].id) for key in renumbered}
    changes += _changed_entries(before, after)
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
    alike: defaultdict[tuple[str, object], list[Change]] = defaultdict(list)
    for key in sorted(after | before, key=lambda key: nouns.index(key[0])):
        noun = key[0]
        if key not in before or key not in after:
            change = whole("+", after[key]) if key in after else whole("-", before[key])
            sort = key[1].split()[0], (after.get(key) or before[key]).summary  # for an object, its type and its owner
            alike[noun, (change.sign, sort) if noun == "object" else key].append(change)
        elif details := list(differences(before[key], after[key])):
            is_of_settings = all(each.sign == "~" for each in details)
            alike[noun, tuple(details) if is_of_settings else key].append(Change("~", after[key].title, details))
    for (noun, _), group in alike.items():
        yield from [_as_one(noun, group)] if len(group) > _MOST_TOLD_APART else group


def _as_one(noun: str, group: list[Change]) -> Change:
    titles = listed(each.title.removeprefix(f"{noun} ") for each in group)
    return group[0]._replace(title=f"{counted(len(group), noun)}: {titles}")
