"""The swept test behind `TrackTrigger`, and regions of a plane built on it. Needs only the standard library."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

__all__ = ["INSIDE", "OUTSIDE", "PASSED", "Passage", "SweptRegion", "sweep"]

OUTSIDE, PASSED, INSIDE = range(3)
_Point = tuple[float, float]
_ROUNDING = 1e-9


def sweep(start: float, end: float, left: float, right: float, before: float, after: float, across: float) -> int:
    """Return how a move along a line, from `before` to `after`, met the stretch from `start` to `end`.

    `across` is read only where the move ended. The place where it began belongs to the move before.
    """
    if not left <= across <= right:
        return OUTSIDE
    if start <= after <= end:
        return INSIDE
    if (before < end and after > end) or (before > start and after < start):
        return PASSED
    return OUTSIDE


class Passage(NamedTuple):
    """A passage says what one move did to a region. One that passes right through has both entered and exited."""

    entered: bool
    exited: bool
    inside: bool


class _Stretch(NamedTuple):
    origin: _Point
    direction: _Point
    bounds: tuple[float, float, float, float]


class SweptRegion:
    """A swept region is a box, or a stretch of a route, that tells how each move meets it.

    It keeps no state, so it can be shared.
    """

    def __init__(self, stretches: Sequence[_Stretch], bends: Sequence[_Point] = (), reach: float = 0.0) -> None:
        self._stretches, self._bends, self._reach = tuple(stretches), tuple(bends), reach

    @classmethod
    def box(cls, x0: float, y0: float, x1: float, y1: float) -> "SweptRegion":
        """Make the box between two opposite corners, edges included."""
        if not all(map(math.isfinite, (x0, y0, x1, y1))):
            raise ValueError("the corners of a box must be finite")
        xs, ys = (min(x0, x1), max(x0, x1)), (min(y0, y1), max(y0, y1))
        return cls([_Stretch((0, 0), (1, 0), (*xs, *ys)), _Stretch((0, 0), (0, 1), (*ys, -xs[1], -xs[0]))])

    @classmethod
    def route(
        cls, points: Sequence[_Point], width: float, start: float | None = None, end: float | None = None
    ) -> "SweptRegion":
        """Make the region within half of `width` of a line through the points, from `start` to `end` along it."""
        if not all(map(math.isfinite, (width, start or 0, end or 0, *itertools.chain(*points)))) or width < 0:
            raise ValueError("a route needs finite points and bounds, and a width of 0 or more")
        first, last = start or 0.0, math.inf if end is None else end
        reach, travelled = width / 2 + _ROUNDING, 0.0
        stretches, bends = [], []
        for here, there in itertools.pairwise(points):
            length = math.dist(here, there)
            low, high = max(first - travelled, 0), min(last - travelled, length)
            if length and low <= high:
                direction = (there[0] - here[0]) / length, (there[1] - here[1]) / length
                stretches.append(_Stretch(here, direction, (low - _ROUNDING, high + _ROUNDING, -reach, reach)))
                if max(first, 0) < travelled < last:
                    bends.append(here)
            travelled += length
        if not stretches:
            raise ValueError(f"the route is {travelled:g} long, and no part of it lies between its start and its end")
        return cls(stretches, bends, reach)

    def contains(self, point: _Point) -> bool:
        """Say whether a point is in the region."""
        return self._meet(point, point) == INSIDE

    def passage(self, before: _Point, after: _Point) -> Passage:
        """Test one move. For a jump that passes no ground, compare `contains` at its two ends instead."""
        was_inside, met = self.contains(before), self._meet(before, after)
        entered = met != OUTSIDE and not was_inside
        return Passage(entered, (was_inside or entered) and met != INSIDE, met == INSIDE)

    def _meet(self, before: _Point, after: _Point) -> int:
        met = OUTSIDE
        for (x, y), (dx, dy), bounds in self._stretches:
            along_before = (before[0] - x) * dx + (before[1] - y) * dy
            along, across = (after[0] - x) * dx + (after[1] - y) * dy, (after[1] - y) * dx - (after[0] - x) * dy
            # A move that only comes alongside from beyond a corner is not a pass: it must start short of the stretch.
            if bounds[0] <= along_before <= bounds[1]:
                along_before = along
            met = max(met, sweep(*bounds, along_before, along, across))
        return INSIDE if any(math.dist(bend, after) <= self._reach for bend in self._bends) else met
