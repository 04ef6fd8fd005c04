"""Making a witness shorter, and less assuming, by changing one move at a time and playing the rest again."""

from __future__ import annotations

from collections.abc import Iterator

from openrts.analysis.solve.moves import Move, Stage, play
from openrts.analysis.solve.pilot import Care, Pilot, StuckError
from openrts.analysis.solve.subgoals import WAIT

_EFFORT = 60_000  # frames of play
_STAND_IN = 8  # the real orders that it is worth adding to be rid of one


def improvements(pilot: Pilot, end: Stage) -> Iterator[Stage]:
    """Each is better than the last."""
    budget = pilot.frames_played + _EFFORT
    for change in (_without, _with_other_care, _for_real):
        index = len(end.path()) - 1
        while index > 1 and pilot.frames_played < budget:
            path = end.path()
            instead = change(path[index])
            if instead is not None:
                rest = [each.move for each in path[index + 1 :] if each.move]
                better = _replay(pilot, path[index - 1], [*instead, *rest, Move(WAIT)], budget)
                if better and _flaws(better) < _flaws(end):
                    yield (end := better)
            index = min(index, len(end.path())) - 1


def _replay(pilot: Pilot, stage: Stage, moves: list[Move], budget: int) -> Stage | None:
    try:
        for move in moves:
            if pilot.frames_played > budget:
                break
            if (stage := play(pilot, stage, move)).has_arrived:
                return stage
    except StuckError:
        pass
    return None


def _without(stage: Stage) -> list[Move] | None:
    return [] if stage.new_orders and stage.before and stage.distance >= stage.before.distance else None


def _with_other_care(stage: Stage) -> list[Move] | None:
    """One sweep of the map may take fewer stand-ins than many skirmishes, or more."""
    if stage.move is None or stage.move.care is Care.NONE or not stage.move.may_stand_in:
        return None
    return [stage.move._replace(care=Care.GUARD if stage.move.care is Care.SWEEP else Care.SWEEP)]


def _for_real(stage: Stage) -> list[Move] | None:
    if stage.move and any(given.is_stand_in for given in stage.new_orders):
        return [stage.move._replace(may_stand_in=False, care=min(stage.move.care, Care.GUARD))]
    return None


def _flaws(stage: Stage) -> tuple[int, int]:
    orders = stage.position.orders
    return len(stage.position.mishaps), sum(_STAND_IN if given.is_stand_in else 1 for given in orders)
