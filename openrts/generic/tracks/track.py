"""A track: a centreline in space, and the coordinates that run along it."""

import bisect
import itertools
from collections.abc import Iterable

from openrts.generic.errors import SMALLEST, finite, non_negative
from openrts.generic.vectors import Coordinates, Vector3, checked_vector3

_UP = Vector3(0, 1, 0)


class Track:
    """A track runs straight between points of (x, y, z, width). A `closed` track leads back to its first point."""

    def __init__(self, points: Iterable[Coordinates], *, closed: bool = False) -> None:
        rows = [tuple(point) for point in points]
        if len(rows) < 2 or any(len(row) != 4 for row in rows):
            raise ValueError("a track needs two or more points, each (x, y, z, width)")
        if closed and rows[-1][:3] != rows[0][:3]:
            rows.append(rows[0])
        self._closed = bool(closed)
        self._points = [checked_vector3("a track's point", row[:3]) for row in rows]
        self._widths = [non_negative("a track's width", row[3]) for row in rows]
        lengths = [(there - here).length() for here, there in itertools.pairwise(self._points)]
        if min(lengths) < SMALLEST:
            raise ValueError("neighbouring points of a track must differ")
        self._distances = [0.0, *itertools.accumulate(lengths)]
        finite("a track's length", self.length)

    @property
    def closed(self) -> bool:
        return self._closed

    @property
    def length(self) -> float:
        """The centreline is this many metres long."""
        return self._distances[-1]

    def width_at(self, distance: float) -> float:
        index, part = self._locate(distance)
        return self._widths[index] * (1 - part) + self._widths[index + 1] * part

    def direction_at(self, distance: float) -> Vector3:
        """Return the unit vector of travel."""
        index, _ = self._locate(distance)
        return (self._points[index + 1] - self._points[index]).normalized()

    def point_at(self, distance: float, lateral: float = 0.0, height: float = 0.0) -> Vector3:
        """Return the place in space that is `lateral` to the right of the centreline and `height` above the surface."""
        index, part = self._locate(distance)
        forward = self.direction_at(distance)
        right = forward.cross(_UP).normalized() if forward.x or forward.z else Vector3(1, 0, 0)
        centre = self._points[index] * (1 - part) + self._points[index + 1] * part
        return centre + right * finite("lateral", lateral) + right.cross(forward) * finite("height", height)

    def _confine(self, distance: float) -> float:
        return distance % self.length if self._closed else min(max(distance, 0.0), self.length)

    def _locate(self, distance: float) -> tuple[int, float]:
        distance = self._confine(finite("distance", distance))
        index = min(bisect.bisect_right(self._distances, distance), len(self._distances) - 1) - 1
        start, end = self._distances[index : index + 2]
        return index, (distance - start) / (end - start)
