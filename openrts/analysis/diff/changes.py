"""A change between two versions of a map, and the details in which two entries of their outlines differ."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple, TypeVar

from openrts.analysis.diff.outline import Entry, Statement
from openrts.scenario import Cell, cell_words

Sign = Literal["+", "-", "~"]
_Item = TypeVar("_Item")
_SEQUENCES = frozenset({"event", "action", "step", "node"})  # whose positions are worth telling
_SUMMED_UP = frozenset({"trigger", "task force", "script"})  # the settings that say what a new tag or team is for


class Detail(NamedTuple):
    sign: Sign
    text: str


class Change(NamedTuple):
    sign: Sign
    title: str
    details: list[Detail]


def whole(sign: Sign, entry: Entry) -> Change:
    """Tell of an entry that only one of the versions has."""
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
    details += _cells(sign, entry.cells)
    return Change(sign, f"{entry.title}: {entry.summary}" if entry.summary else entry.title, details)


def differences(old: Entry, new: Entry) -> Iterator[Detail]:
    if old.id != new.id:
        yield Detail("~", f"ID: {old.id} -> {new.id}")
    before, after = _by_heading(old.statements), _by_heading(new.statements)
    for heading in list(after | before):
        was, now = before[heading], after[heading]
        if was and now and now[0].is_setting:
            if was[0].meaning != now[0].meaning:
                yield Detail("~", f"{heading}: {was[0].words} -> {now[0].words}")
        elif was != now:
            yield from _row_differences(was, now)
    yield from _cell_differences(old.cells, new.cells)


def cells_words(cells: Collection[Cell]) -> str:
    """Say how many cells there are, and give the corners of the box around them."""
    xs, ys = zip(*cells, strict=True)
    return f"{len(cells):,} cells, from {min(xs)},{min(ys)} to {max(xs)},{max(ys)}"


def unmatched(
    old: Sequence[_Item], new: Sequence[_Item], *likenesses: Callable[[_Item], Hashable]
) -> tuple[list[_Item], list[_Item]]:
    """Return what is left of each side after pairing items off, by one likeness after another."""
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


def _by_heading(statements: Sequence[Statement]) -> dict[str, list[Statement]]:
    groups = defaultdict(list)
    for statement in statements:
        groups[statement.heading].append(statement)
    return groups


def _row_words(row: Statement, position: int) -> str:
    return f"{row.heading}{f' {position + 1}' if row.heading in _SEQUENCES else ''}: {row.words}"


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


def _cell_differences(was: frozenset[Cell], now: frozenset[Cell]) -> Iterator[Detail]:
    if len(was) == len(now) and was != now:
        steps = {(x - was_x, y - was_y) for (was_x, was_y), (x, y) in zip(sorted(was), sorted(now), strict=True)}
        if len(steps) == 1:
            which = f"all {len(now):,} cells" if len(now) > 1 else f"cell {cell_words(*was)}"
            yield Detail("~", f"{which} moved by {cell_words(steps.pop())}")
            return
    yield from _cells("-", was - now)
    yield from _cells("+", now - was)


def _cells(sign: Sign, cells: frozenset[Cell]) -> Iterator[Detail]:
    if cells:
        yield Detail(sign, cells_words(cells) if len(cells) > 1 else f"cell: {cell_words(*cells)}")
