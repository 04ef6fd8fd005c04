"""An upright capsule against triangles. The capsule is its radius, and an axis that rises from `base` by `length`."""

import math

import numpy as np
from numpy.typing import NDArray

from openrts.generic.jit import kernel

Triple = tuple[float, float, float]
Triangles = NDArray[np.float64]

# A move that sinks no deeper than this is no hit, so that the capsule glides over the edges within a flat floor.
GRAZE = 1e-4


@kernel
def _minus(a: Triple, b: Triple) -> Triple:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@kernel
def _along(a: Triple, b: Triple, times: float) -> Triple:
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


@kernel
def _dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def _cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def _unit(a: Triple) -> Triple:
    return _along((0.0, 0.0, 0.0), a, 1 / max(math.sqrt(_dot(a, a)), 1e-150))


@kernel
def _corners(triangles: Triangles, index: int) -> tuple[Triple, Triple, Triple]:
    return (
        (triangles[index, 0, 0], triangles[index, 0, 1], triangles[index, 0, 2]),
        (triangles[index, 1, 0], triangles[index, 1, 1], triangles[index, 1, 2]),
        (triangles[index, 2, 0], triangles[index, 2, 1], triangles[index, 2, 2]),
    )


@kernel
def _face(corners: tuple[Triple, Triple, Triple]) -> Triple:
    return _unit(_cross(_minus(corners[1], corners[0]), _minus(corners[2], corners[0])))


@kernel
def _to_axis(point: Triple, base: Triple, length: float) -> Triple:
    return base[0] - point[0], min(max(point[1], base[1]), base[1] + length) - point[1], base[2] - point[2]


@kernel
def _nearest(corners: tuple[Triple, Triple, Triple], base: Triple, length: float) -> tuple[Triple, Triple]:
    """Return the point of a triangle that is nearest the axis, and the way from it to the axis."""
    face = _face(corners)
    # Candidates on the face: under each end of the axis, and where the axis goes through it.
    crossing = _dot(_minus(corners[0], base), face) / face[1] if abs(face[1]) > 1e-12 else 0.0
    best, least = corners[0], math.inf
    for rise in (0.0, length, min(max(crossing, 0.0), length)):
        on_axis = base[0], base[1] + rise, base[2]
        height = _dot(_minus(on_axis, corners[0]), face)
        point = _along(on_axis, face, -height)
        within = _dot(face, face) > 0.5
        for edge in range(3):
            side = _cross(_minus(corners[(edge + 1) % 3], corners[edge]), _minus(point, corners[edge]))
            within = within and _dot(side, face) >= 0
        if within and height * height < least:
            best, least = point, height * height
    # Candidates on each edge: nearest to each end of the axis, and nearest to it as seen from above.
    for edge in range(3):
        run, offset = _minus(corners[(edge + 1) % 3], corners[edge]), _minus(base, corners[edge])
        square, flat_square = max(_dot(run, run), 1e-150), max(run[0] * run[0] + run[2] * run[2], 1e-150)
        low = _dot(offset, run) / square
        for part in (low, low + length * run[1] / square, (offset[0] * run[0] + offset[2] * run[2]) / flat_square):
            point = _along(corners[edge], run, min(max(part, 0.0), 1.0))
            away = _to_axis(point, base, length)
            if _dot(away, away) < least:
                best, least = point, _dot(away, away)
    return best, _to_axis(best, base, length)


@kernel
def _time_of_touch(
    corners: tuple[Triple, Triple, Triple], base: Triple, length: float, radius: float, move: Triple
) -> float:
    """Return the part of a move after which the capsule presses on a triangle, or 2.

    The distance between convex shapes is convex in time, so Newton's method never steps past the touch.
    """
    time = 0.0
    for _ in range(32):
        away = _nearest(corners, _along(base, move, time), length)[1]
        gap, closing = math.sqrt(_dot(away, away)) - radius, -_dot(_unit(away), move)
        if closing <= 1e-12 or gap > closing * (1 - time):
            return 2.0
        if gap < 1e-9:
            break
        time += gap / closing
    return time


@kernel
def sweep_capsule(
    triangles: Triangles, base: Triple, length: float, radius: float, move: Triple
) -> tuple[int, float, Triple, Triple, Triple]:
    """Return a move's first hit: the triangle (or -1), the part of the move made, the normal, point and face."""
    tie = GRAZE / max(math.sqrt(_dot(move, move)), GRAZE)
    first, earliest = -1, 2.0
    normal = point = face = (0.0, 0.0, 0.0)
    for index in range(len(triangles)):
        corners = _corners(triangles, index)
        if _time_of_touch(corners, base, length, radius - GRAZE, move) > 1:
            continue
        time = _time_of_touch(corners, base, length, radius, move)
        if time > min(earliest + tie, 1.0):
            continue
        touch, away = _nearest(corners, _along(base, move, time), length)
        sooner = first < 0 or time < earliest - tie
        if sooner or _dot(_unit(away), move) < _dot(normal, move):
            first, normal, point = index, _unit(away), touch
        if sooner or _face(corners)[1] > face[1]:
            face = _face(corners)
        earliest = min(earliest, time)
    return first, min(earliest, 1.0), normal, point, face


@kernel
def clearance(triangles: Triangles, base: Triple, length: float) -> tuple[float, Triple]:
    """Return the distance from the axis to the nearest triangle, and the unit vector that leads away from it."""
    least, way = math.inf, (0.0, 1.0, 0.0)
    for index in range(len(triangles)):
        away = _nearest(_corners(triangles, index), base, length)[1]
        if _dot(away, away) < least:
            least, way = _dot(away, away), _unit(away)
    return math.sqrt(least), way
