"""Two versions of a map, compared by meaning."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from openrts.analysis.diff_outline import Entry, Key, Outline, Statement, key_of, named_things
from openrts.scenario import Scenario

Sign = Literal["+", "-", "~"]
_Item = TypeVar("_Item")
_SEQUENCES = frozenset({"event", "action", "step"})  # whose positions are worth telling
_SUMMED_UP = frozenset({"trigger", "task force", "script"})  # the settings that say what a new tag or team is for
_CELL_LAYERS = {"tiles": ("tile", "sub_tile"), "height": ("height",), "overlays": ("overlay", "overlay_data")}


class Detail(NamedTuple):
    sign: Sign
    text: str


class Change(NamedTuple):
    sign: Sign
    title: str
    details: list[Detail]


def compare(old: Scenario, new: Scenario) -> list[Change]:
    """Logic first, then places, objects, settings and terrain."""
    before, after = Outline(old, {}).entries, Outline(new, _renumbered(old, new)).entries
    nouns = list(dict.fromkeys(noun for noun, _ in (*after, *before)))
    changes = []
    for key in sorted(after | before, key=lambda key: nouns.index(key[0])):
        if key not in before or key not in after:
            changes.append(_whole("+", after[key]) if key in after else _whole("-", before[key]))
        elif details := list(_differences(before[key].statements, after[key].statements)):
            changes.append(Change("~", after[key].title, details))
    if details := list(_cell_differences(old, new)):
        changes.append(Change("~", "terrain", details))
    return changes


def unmatched(
    old: Sequence[_Item], new: Sequence[_Item], *likenesses: Callable[[_Item], Hashable]
) -> tuple[list[_Item], list[_Item]]:
    """What is left of each side after pairing items off, by one likeness after another."""
    for likeness in likenesses:
        old, new = _surplus(old, new, likeness), _surplus(new, old, likeness)
    return list(old), list(new)


def _surplus(items: Sequence[_Item], others: Sequence[_Item], likeness: Callable[[_Item], Hashable]) -> list[_Item]:
    partners = Counter(map(likeness, others))
    surplus = []
    for item in items:
        partners[likeness(item)] -= 1
        if partners[likeness(item)] < 0:
            surplus.append(item)
    return surplus


def _renumbered(old: Scenario, new: Scenario) -> dict[Key, Key]:
    """Editors can give everything new IDs. Things whose name is unique on both sides are known again by it."""
    before, after = _unique_names(old), _unique_names(new)
    aliases = {after[name]: before[name] for name in after if name in before and after[name] != before[name]}
    # What had its ID taken by one of those must not be mistaken for it.
    taken = set(aliases.values()) - set(aliases)
    return aliases | {key: (key[0], f"new {key[1]}") for key in taken}


def _unique_names(scenario: Scenario) -> dict[tuple[str, str], Key]:
    keys = defaultdict(list)
    for thing in named_things(scenario):
        keys[key_of(thing)[0], thing.name].append(key_of(thing))
    return {name: found[0] for name, found in keys.items() if len(found) == 1}


def _whole(sign: Sign, entry: Entry) -> Change:
    told = [
        statement
        for statement in entry.statements
        if entry.summary is None or not statement.is_setting or statement.heading in _SUMMED_UP
    ]
    details = [
        Detail(sign, _row_words(row, position))
        for rows in _by_heading(told).values()
        for position, row in enumerate(rows)
    ]
    return Change(sign, f"{entry.title}: {entry.summary}" if entry.summary else entry.title, details)


def _by_heading(statements: Sequence[Statement]) -> dict[str, list[Statement]]:
    groups = defaultdict(list)
    for statement in statements:
        groups[statement.heading].append(statement)
    return groups


def _row_words(row: Statement, position: int) -> str:
    return f"{row.heading}{f' {position + 1}' if row.heading in _SEQUENCES else ''}: {row.words}"


def _differences(old: Sequence[Statement], new: Sequence[Statement]) -> Iterator[Detail]:
    before, after = _by_heading(old), _by_heading(new)
    for heading in list(after | before):
        was, now = before[heading], after[heading]
        if was and now and now[0].is_setting:
            if was[0].meaning != now[0].meaning:
                yield Detail("~", f"{heading}: {was[0].words} -> {now[0].words}")
        elif was != now:
            yield from _row_differences(was, now)


def _row_differences(was: list[Statement], now: list[Statement]) -> Iterator[Detail]:
    matcher = SequenceMatcher(None, [row.meaning for row in was], [row.meaning for row in now])
    for verb, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        olds, news = range(old_start, old_end), range(new_start, new_end)
        if verb != "equal":
            yield from (Detail("-", _row_words(was[at], at)) for at in olds)
            yield from (Detail("+", _row_words(now[at], at)) for at in news)
            continue
        for old_at, at in zip(olds, news, strict=True):
            if was[old_at].written != now[at].written:
                rewritten = f"{was[old_at].written} -> {now[at].written}"
                yield Detail("~", f"{_row_words(now[at], at)}, written otherwise: {rewritten}")


def _cell_differences(old: Scenario, new: Scenario) -> Iterator[Detail]:
    if old.size != new.size:
        yield Detail("~", "not compared, since the map has been resized")
        return
    for noun, layers in _CELL_LAYERS.items():
        ys, xs = np.nonzero(np.any([getattr(old.grid, name) != getattr(new.grid, name) for name in layers], axis=0))
        if len(xs) == 1:
            yield Detail("~", f"{noun}: cell {xs[0]},{ys[0]}")
        elif len(xs):
            yield Detail("~", f"{noun}: {len(xs)} cells, from {xs.min()},{ys.min()} to {xs.max()},{ys.max()}")
