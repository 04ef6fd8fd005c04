"""The answers of `solve` as text: a walkthrough for one map, and a table for many."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from openrts.english import counted, listed
from openrts.terminal import inert
from openrts.triggers.trace import game_time

if TYPE_CHECKING:
    from openrts.analysis.solve import Answer, Line

_MARKS = {"order": " ", "assumption": "*", "fired": ">"}
_MOST_ROUTINE = 2  # More routine orders than this in a row share a line.
_MOST_NOUNS = 4


def answer_text(answer: Answer, *, verbose: bool = False) -> str:
    return "\n".join(map(inert, _answer_lines(answer, verbose)))


def _answer_lines(answer: Answer, verbose: bool) -> Iterator[str]:
    aim = f"{answer.goal} on {answer.difficulty}"
    if answer.verdict == "impossible":
        yield f"impossible: there is no way to {aim}."
        yield from (f"  {'because ' * bool(index)}{reason}" for index, reason in enumerate(answer.reasons))
    elif answer.verdict == "unknown":
        first, *obstacles = answer.reasons
        yield f"unknown: no way to {aim} was found, and none is ruled out: {first}."
        if obstacles:
            yield from ("", "What stands in the way:", *(f"  {obstacle}" for obstacle in obstacles))
        if answer.walkthrough:
            yield from ("", "It got this far:", *_walkthrough(answer.walkthrough, verbose))
    else:
        count = len(answer.assumptions)
        terms = f"{counted(count, 'assumption')}, marked *" if count else "no assumptions"
        yield f"witnessed, {answer.kind}: a way to {aim}, by {game_time(answer.frame or 0)}, with {terms}."
        if answer.walkthrough:
            yield from ("", *_walkthrough(answer.walkthrough, verbose))
        if answer.caveats:
            yield from ("", *(f"Note: {caveat}." for caveat in answer.caveats))


def _walkthrough(lines: Sequence[Line], verbose: bool) -> Iterator[str]:
    for is_routine, group in groupby(lines, key=lambda line: bool(line.gist) and not verbose):
        run = list(group)
        if is_routine and len(run) > _MOST_ROUTINE:
            yield f"{game_time(run[0].frame):>7}   {len(run)} orders, until {game_time(run[-1].frame)}: {_summary(run)}"
        else:
            yield from (f"{game_time(line.frame):>7} {_MARKS[line.kind]} {line.text}" for line in run)


def _summary(run: Sequence[Line]) -> str:
    """Return words such as "build Titan; move; attack Nod Laser and Nod Buggy"."""
    nouns: dict[str, dict[str, None]] = {}
    for verb, _, noun in (line.gist.partition(" ") for line in run):
        nouns.setdefault(verb, {}).update(dict.fromkeys([noun] if noun else []))
    parts = []
    for verb, things in nouns.items():
        more = len(things) - _MOST_NOUNS
        named = [*list(things)[:_MOST_NOUNS], counted(more, "other kind")] if more > 1 else list(things)
        parts.append(f"{verb} {listed(named)}" if named else verb)
    return "; ".join(parts)


def table_text(answers: Sequence[Answer], names: Sequence[str]) -> str:
    rows = [("Map", "Verdict", "Kind", "Game time", "Assumptions", "Seconds", "")]
    entries = [entry for name, answer in zip(names, answers, strict=True) for entry in _by_start(name, answer)]
    for name, answer in entries:
        found = ("", "") if answer.frame is None else (game_time(answer.frame), str(len(answer.assumptions)))
        cause = (
            answer.reasons[-1]
            if answer.verdict == "impossible"
            else next(iter(answer.reasons[1:] or answer.reasons), "")
        )
        rows.append((inert(name), answer.verdict, answer.kind or "", *found, f"{answer.seconds:.1f}", inert(cause)))
    width = max(len(row[0]) for row in rows)
    lines = ["{:{width}}  {:10}  {:7}  {:>9}  {:>11}  {:>7}  {}".format(*row, width=width).rstrip() for row in rows]
    counts = Counter(str(answer.verdict) for _, answer in entries)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in ("witnessed", "impossible", "unknown"))
    return "\n".join([*lines, "", f"{tally}."])


def _by_start(name: str, answer: Answer) -> Iterator[tuple[str, Answer]]:
    """A mission of a campaign has a row for each set of globals that it can start with."""
    starts = [(each.start.globals if each.start else (), each) for each in (answer, *answer.others)]
    for numbers, each in sorted(starts, key=lambda pair: (len(pair[0]), pair[0])):
        words = f"global{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
        yield f"{name} with {words}" if numbers else name, each
