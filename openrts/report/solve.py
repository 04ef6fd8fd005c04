"""The answers of `solve` as text: a walkthrough for one map, and a table for many."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from openrts.english import counted
from openrts.terminal import inert
from openrts.triggers.trace import game_time

if TYPE_CHECKING:
    from openrts.analysis.solve import Answer, Line

_MARKS = {"order": " ", "assumption": "*", "fired": ">"}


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
        if answer.walkthrough:
            yield from ("", "It got this far:", *_walkthrough(answer.walkthrough, verbose))
        if obstacles:
            yield from ("", "What blocked it there:", *(f"  {obstacle}" for obstacle in obstacles))
    else:
        count = len(answer.assumptions)
        terms = f"{counted(count, 'assumption')}, marked *" if count else "no assumptions"
        yield f"witnessed: a way to {aim}, by {game_time(answer.frame or 0)}, with {terms}."
        if answer.walkthrough:
            yield from ("", *_walkthrough(answer.walkthrough, verbose))
        if answer.caveats:
            yield from ("", *(f"Note: {caveat}." for caveat in answer.caveats))


def _walkthrough(lines: Sequence[Line], verbose: bool) -> Iterator[str]:
    """The stand-ins for one fight share a line."""
    for fight, group in groupby(lines, key=lambda line: "" if verbose else line.fight):
        run = list(group)
        if fight and len(run) > 1:
            yield f"{game_time(run[0].frame):>7} * {fight} ({len(run)} assumptions)"
        else:
            yield from (f"{game_time(line.frame):>7} {_MARKS[line.kind]} {line.text}" for line in run)


def table_text(answers: Sequence[Answer], names: Sequence[str]) -> str:
    rows = [("Map", "Verdict", "Game time", "Assumptions", "Seconds", "")]
    for name, answer in zip(names, answers, strict=True):
        found = ("", "") if answer.frame is None else (game_time(answer.frame), str(len(answer.assumptions)))
        cause = answer.reasons[-1 if answer.verdict == "impossible" else 0] if answer.reasons else ""
        rows.append((inert(name), answer.verdict, *found, f"{answer.seconds:.1f}", inert(cause)))
    width = max(len(row[0]) for row in rows)
    lines = ["{:{width}}  {:10}  {:>9}  {:>11}  {:>7}  {}".format(*row, width=width).rstrip() for row in rows]
    counts = Counter(str(answer.verdict) for answer in answers)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in ("witnessed", "impossible", "unknown"))
    return "\n".join([*lines, "", f"{tally}."])
