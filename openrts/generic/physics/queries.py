"""Casts and overlaps among the bodies of one space."""

from dataclasses import dataclass

from openrts.generic.entity import Entity
from openrts.generic.physics.geometry import TOUCHING, Convex, cast, separation
from openrts.generic.physics.shapes import Tilemap
from openrts.generic.physics.space import Fixture, Space
from openrts.generic.vectors import Point, Vector2


@dataclass(frozen=True, slots=True)
class HitResult:
    """A hit says where a cast met a surface. `normal` points out of it, and `distance` is how far the cast had come."""

    actor: Entity
    point: Vector2
    normal: Vector2
    is_trigger: bool
    distance: float


def hits(space: Space, origin: Point, radius: float, direction: Point, reach: float) -> list[HitResult]:
    """Return the first hit on each collider and trigger along a cast, nearest first."""
    mover = Convex([origin], radius)
    found = []
    for fixture in space.near(mover.bounds((direction[0] * reach, direction[1] * reach))):
        outline = fixture.outline()
        impact = cast(mover, direction, reach, outline)
        if impact is None or (impact.distance == 0 and separation(Convex([origin]), outline).distance < -TOUCHING):
            continue
        normal = Vector2(*impact.normal)
        point = Vector2(*origin) + Vector2(*direction) * impact.distance - normal * radius
        if not _is_between_tiles(fixture, point + normal * 1e-7):
            found.append(HitResult(fixture.body.entity, point, normal, fixture.is_trigger, impact.distance))
    first: dict[tuple[Entity, bool], HitResult] = {}
    for hit in sorted(found, key=lambda hit: hit.distance):
        first.setdefault((hit.actor, hit.is_trigger), hit)
    return list(first.values())


def overlapping(space: Space, region: Convex, include_triggers: bool) -> list[Entity]:
    candidates = (each for each in space.near(region.bounds()) if include_triggers or not each.is_trigger)
    actors = (each.body.entity for each in candidates if separation(region, each.outline()).distance <= 0)
    return list(dict.fromkeys(actors))


def _is_between_tiles(fixture: Fixture, just_outside: Vector2) -> bool:
    shape = fixture.body._trigger if fixture.is_trigger else fixture.body._collider
    return isinstance(shape, Tilemap) and shape._solid_at(*(just_outside - fixture.body.position))
