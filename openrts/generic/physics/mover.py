"""Moves a kinematic body as far as colliders let it."""

import math

from openrts.generic.physics.body import Rigidbody
from openrts.generic.physics.geometry import TOUCHING, Convex, Impact, cast, rectangle
from openrts.generic.physics.shapes import Box, Tilemap
from openrts.generic.physics.space import CONTACT_TOLERANCE, Obstacle
from openrts.generic.vectors import Point, Vector2

_MOST_SLIDES = 5
# A round mover stops this far short, so that it glides over the seam between two colliders.
_SKIN = 1e-6


def allowed_move(body: Rigidbody, delta: Point) -> Vector2:
    if isinstance(body._collider, Box):
        half = body._collider.width / 2, body._collider.height / 2
        x, y = body.position
        across = _box_travel(body, (x, y), half, 0, delta[0])
        return Vector2(across, _box_travel(body, (x + across, y), half, 1, delta[1]))
    return _slide(body, Vector2(*delta))


def _first_impact(
    body: Rigidbody, mover: Convex, centre: Point, direction: Point, reach: float, obstacles: list[Obstacle]
) -> Impact | None:
    """Return the first impact on the given obstacles, or on anything beyond a gateway of the body's area."""
    impacts = [cast(mover, direction, reach, each.outline) for each in obstacles]
    impacts += [each.gateway._impact_beyond(body, mover, centre, direction, reach) for each in body._space.exits]
    return min(filter(None, impacts), default=None)


def _slide(body: Rigidbody, wanted: Vector2) -> Vector2:
    (outline,) = body._outlines()
    moved, left = Vector2(), wanted
    for _ in range(_MOST_SLIDES):
        reach = left.length()
        # Sliding that has turned against the wanted way is a corner pushing back.
        if reach < TOUCHING or left.dot(wanted) <= 0:
            break
        mover, direction = outline.placed((moved.x, moved.y)), (left.x / reach, left.y / reach)
        centre, obstacles = body.position + moved, body._space.obstacles(body, mover.bounds((left.x, left.y)))
        impact = _first_impact(body, mover, (centre.x, centre.y), direction, reach, obstacles)
        if impact is None:
            return moved + left
        part = max(impact.distance - _SKIN, 0) / reach
        moved, left, normal = moved + left * part, left * (1 - part), Vector2(*impact.normal)
        left -= normal * left.dot(normal)
    return moved


def _box_travel(body: Rigidbody, centre: Point, half: Point, axis: int, wanted: float) -> float:
    """Return how far an unturned box can go along one axis."""
    if not wanted:
        return 0.0
    sign, reach = math.copysign(1, wanted), abs(wanted)
    # A little slimmer across the way that it goes, the box passes whatever it only brushes.
    slim = half[1 - axis] - min(2 * CONTACT_TOLERANCE, half[1 - axis] / 2)
    half, direction = ((half[0], slim), (sign, 0.0)) if axis == 0 else ((slim, half[1]), (0.0, sign))
    box = rectangle(-half[0], -half[1], *half).placed(centre)
    obstacles = body._space.obstacles(body, box.bounds((direction[0] * reach, direction[1] * reach)))
    for other in dict.fromkeys(each.body for each in obstacles):
        if isinstance(other._collider, Tilemap):
            local = centre[0] - other.position.x, centre[1] - other.position.y
            reach = _tile_travel(other._collider, local, half, axis, int(sign), reach)
    others = [each for each in obstacles if not isinstance(each.body._collider, Tilemap)]
    impact = _first_impact(body, box, centre, direction, reach, others)
    return sign * (impact.distance if impact else reach) + 0.0  # the sum turns -0.0 into 0.0


def _tile_travel(tiles: Tilemap, centre: Point, half: Point, axis: int, sign: int, reach: float) -> float:
    """Only a face between an empty tile and a solid one, ahead of the box's centre and turned to it, stops the box."""

    def solid(ahead: int, aside: int) -> bool:
        return tiles.is_solid(ahead, aside) if axis == 0 else tiles.is_solid(aside, ahead)

    size, counts, side = tiles.tile_size, (tiles._columns, len(tiles._rows)), 1 - axis
    first_lane, last_lane = (math.floor((centre[side] + edge) / size) for edge in (-half[side], half[side]))
    lanes = range(max(first_lane, 0), min(last_lane + 1, counts[side]))
    here = min(max(math.floor(centre[axis] / size), -1), counts[axis])
    buried = tiles._solid_at(*centre)
    for ahead in range(here + sign, counts[axis] if sign > 0 else -1, sign):
        gap = sign * ((ahead + (sign < 0)) * size - centre[axis]) - half[axis]
        if gap >= reach:
            break
        if not (buried and gap < 0) and any(solid(ahead, lane) and not solid(ahead - sign, lane) for lane in lanes):
            return max(gap, 0.0)
    return reach
