"""What can be seen from a place, in its own area and through gateways."""

import heapq
import itertools
import math
from collections import defaultdict
from dataclasses import dataclass

from openrts.generic.entity import Entity
from openrts.generic.errors import non_negative
from openrts.generic.gateways.gateway import Gateway
from openrts.generic.vectors import Vector2
from openrts.generic.world import Area


@dataclass(frozen=True, slots=True)
class Sighting:
    """A sighting is an entity in view, with the position and rotation at which to draw it in the viewer's own area."""

    entity: Entity
    distance: float
    position: Vector2
    rotation: float
    through: tuple[Gateway, ...]


def view(viewer: Entity, distance: float) -> list[Sighting]:
    """Return the other entities within `distance` in the plane, each once by its shortest way, nearest first.

    Through a gateway that can be seen through, the distance to it and the distance beyond it add up. A gateway is
    no window: it merges the two areas, so the direction does not matter and nothing hides anything.
    """
    reach = non_negative("distance", distance)
    residents: defaultdict[Area, list[Entity]] = defaultdict(list)
    for entity in viewer.world.entities:
        residents[entity.area].append(entity)
    order = itertools.count()
    eyes: list[tuple[float, int, Area, Vector2, tuple[Gateway, ...]]] = [
        (0.0, next(order), viewer.area, _place_of(viewer), ())
    ]
    seen: dict[Entity, Sighting] = {}
    nearest: dict[Gateway, float] = {}
    while eyes:
        so_far, _, area, eye, through = heapq.heappop(eyes)
        for entity in residents[area]:
            place = _place_of(entity)
            total = so_far + eye.distance(place)
            if total > reach:
                continue
            if entity is not viewer and (entity not in seen or total < seen[entity].distance):
                seen[entity] = _sighting(entity, total, through)
            for gateway in entity._components:
                if isinstance(gateway, Gateway) and gateway.can_see_through and total < nearest.get(gateway, math.inf):
                    nearest[gateway] = total
                    beyond = viewer.world.area(gateway.destination_id)
                    heapq.heappush(eyes, (total, next(order), beyond, gateway._warp(place), (*through, gateway)))
    return sorted(seen.values(), key=lambda sighting: (sighting.distance, sighting.entity.uid))


def _place_of(entity: Entity) -> Vector2:
    return Vector2(entity.position.x, entity.position.y)


def _sighting(entity: Entity, distance: float, through: tuple[Gateway, ...]) -> Sighting:
    position, rotation = _place_of(entity), entity.rotation.z
    for gateway in reversed(through):
        position, rotation = gateway._unwarp(position), rotation - gateway.rotation
    return Sighting(entity, distance, position, rotation, through)
