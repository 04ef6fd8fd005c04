"""Exact distances and casts between convex outlines.

pymunk finds what is nearby, but it can sweep only circles and misses their hits off the centre line, and the
character movers need boxes and capsules swept too.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openrts.generic.vectors import Point

Bounds = tuple[float, float, float, float]
TOUCHING = 1e-9


class Convex(NamedTuple):
    """It is everything within `radius` of a point, a segment, or a polygon whose corners turn from +x to +y."""

    corners: Sequence[Point]
    radius: float = 0.0

    def placed(self, position: Point, radians: float = 0.0) -> "Convex":
        cos, sin = math.cos(radians), math.sin(radians)
        corners = [(position[0] + x * cos - y * sin, position[1] + x * sin + y * cos) for x, y in self.corners]
        return Convex(corners, self.radius)

    def bounds(self, move: Point = (0.0, 0.0)) -> Bounds:
        """Return the box (least x, least y, greatest x, greatest y) that holds the outline all through a move."""
        xs, ys = zip(*self.corners, strict=True)
        return (
            min(xs) - self.radius + min(move[0], 0),
            min(ys) - self.radius + min(move[1], 0),
            max(xs) + self.radius + max(move[0], 0),
            max(ys) + self.radius + max(move[1], 0),
        )


class Impact(NamedTuple):
    distance: float
    normal: Point


def rectangle(x0: float, y0: float, x1: float, y1: float) -> Convex:
    return Convex([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])


def bounds_meet(a: Bounds, b: Bounds) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def separation(mover: Convex, obstacle: Convex) -> Impact:
    """Return the gap between two outlines, below 0 if they overlap, and the way that leads the mover away."""
    return _from_origin(_difference(mover, obstacle))


def cast(mover: Convex, direction: Point, reach: float, obstacle: Convex) -> Impact | None:
    """Return where a mover first meets an obstacle. One that touches it already is stopped only from going deeper."""
    region = _difference(mover, obstacle)
    dx, dy = direction
    gap, normal = _from_origin(region)
    if gap <= TOUCHING:
        return Impact(0.0, normal) if normal[0] * dx + normal[1] * dy < -TOUCHING else None
    impacts = []
    for (x, y), (ex, ey), length in _edges(region.corners):
        if (approach := ey * dx - ex * dy) < 0:
            distance = (x * ey - y * ex + region.radius) / approach
            along = (dx * distance - x) * ex + (dy * distance - y) * ey
            if distance >= 0 and -TOUCHING <= along <= length + TOUCHING:
                impacts.append(Impact(distance, (ey, -ex)))
    for x, y in region.corners if region.radius else ():
        aside, ahead = x * dy - y * dx, x * dx + y * dy
        if ahead > 0 and abs(aside) < region.radius:
            distance = ahead - math.sqrt(region.radius**2 - aside**2)
            outward = (dx * distance - x) / region.radius, (dy * distance - y) / region.radius
            impacts.append(Impact(distance, outward))
    return min((impact for impact in impacts if impact.distance <= reach), default=None)


def distance_to_touch(mover: Convex, move: Point, region: Convex) -> float | None:
    """Return how far a mover goes before it touches a region: 0 if it does already, and None if it never does."""
    if not bounds_meet(mover.bounds(move), region.bounds()):
        return None
    if separation(mover, region).distance <= 0:
        return 0.0
    reach = math.hypot(*move)
    impact = cast(mover, (move[0] / reach, move[1] / reach), reach, region) if reach else None
    return impact.distance if impact else None


def is_brushing(a: Convex, b: Convex, normal: Point, depth: float) -> bool:
    """Say whether two polygons that meet along a normal share only the tips of their corners, up to `depth`."""
    spans = [[x * normal[1] - y * normal[0] for x, y in each.corners] for each in (a, b)]
    shared = min(map(max, spans)) - max(map(min, spans))
    return shared <= min(depth, *((max(span) - min(span)) / 2 for span in spans))


def _difference(mover: Convex, obstacle: Convex) -> Convex:
    """Return the moves that would make the two overlap. This Minkowski difference turns the mover into a point."""
    points = [(x - mx, y - my) for x, y in obstacle.corners for mx, my in mover.corners]
    return Convex(points if len(mover.corners) == 1 else _hull(points), mover.radius + obstacle.radius)


def _hull(points: list[Point]) -> list[Point]:
    def half(ordered: list[Point]) -> list[Point]:
        chain: list[Point] = []
        for x, y in ordered:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        return chain[:-1]

    ordered = sorted(set(points))
    return half(ordered) + half(ordered[::-1]) or ordered


def _edges(corners: Sequence[Point]) -> Iterator[tuple[Point, Point, float]]:
    """Yield each edge's start, unit direction and length. The outward normal of direction (x, y) is (y, -x)."""
    for index, (x1, y1) in enumerate(corners):
        x0, y0 = corners[index - 1]
        if (length := math.hypot(x1 - x0, y1 - y0)) > TOUCHING:
            yield (x0, y0), ((x1 - x0) / length, (y1 - y0) / length), length


def _from_origin(region: Convex) -> Impact:
    nearest = region.corners[0]
    face = Impact(-math.inf, (0.0, -1.0))
    for (x, y), (ex, ey), length in _edges(region.corners):
        face = max(face, Impact(y * ex - x * ey, (ey, -ex)))
        along = min(max(-x * ex - y * ey, 0), length)
        nearest = min(nearest, (x + ex * along, y + ey * along), key=lambda point: math.hypot(*point))
    distance = math.hypot(*nearest)
    # Beside a face, its own normal is exact, where one taken from a tiny distance would be noise.
    if (len(region.corners) > 2 and -math.inf < face.distance <= 0) or distance - face.distance < TOUCHING:
        return Impact(face.distance - region.radius, face.normal)
    normal = (-nearest[0] / distance, -nearest[1] / distance) if distance else face.normal
    return Impact(distance - region.radius, normal)
