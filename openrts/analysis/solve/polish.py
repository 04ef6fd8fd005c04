"""Dropping the needless steps of a way to the goal, by leaving out one at a time and playing the rest again."""

from __future__ import annotations

from collections.abc import Iterator

from openrts.analysis.solve.briefing import Briefing
from openrts.analysis.solve.moves import Move, Stage, play
from openrts.analysis.solve.player.pilot import StuckError
from openrts.analysis.solve.subgoals import WAIT, Chore

_MOST_WORK = 30_000


def shorter_ways(briefing: Briefing, end: Stage) -> Iterator[Stage]:
    """Yield ways to the goal, each with fewer steps than the last."""
    pilot, index = briefing.pilot, len(end.path()) - 2
    limit = pilot.work + _MOST_WORK
    while index > 1 and pilot.work < limit:
        path = end.path()
        stage, before = path[index], path[index - 1]
        if stage.distance >= before.distance and stage.move and stage.move.subgoal.kind is not Chore.WAIT:
            rest = [each.move for each in path[index + 1 :] if each.move]
            if shorter := _replay(briefing, before, [*rest, Move(WAIT, stage.move.care)]):
                yield (end := shorter)
        index = min(index, len(end.path())) - 1


def _replay(briefing: Briefing, stage: Stage, moves: list[Move]) -> Stage | None:
    try:
        for move in moves:
            if (stage := play(briefing, stage, move)).has_arrived:
                return stage
    except StuckError:
        pass
    return None
