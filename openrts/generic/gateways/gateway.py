"""A gateway from one area to another."""

import math
from typing import Any, NamedTuple

from openrts.generic.entity import Component
from openrts.generic.errors import LARGEST, Checked, finite
from openrts.generic.events import Transported
from openrts.generic.gateways.near_space import NearSpace, touches
from openrts.generic.physics.body import Rigidbody
from openrts.generic.physics.geometry import Convex, Impact, cast, distance_to_touch, separation
from openrts.generic.physics.shapes import Box, Capsule, Circle
from openrts.generic.physics.stage import PhysicsStage
from openrts.generic.vectors import Coordinates, Point, Vector2, checked_point

_NEAR_MARGIN = 2.0


class Offset(NamedTuple):
    """An offset is the root node to draw another area under: where its origin lies here, and how it is turned."""

    position: Vector2
    rotation: float


class Gateway(Component):
    """A gateway sends each kinematic or dynamic body that touches `shape` to the area `destination_id`.

    It leads one way.

    Space is warped on the way: turned by `rotation` degrees about the gateway, then shifted by `translation`.
    With `can_collide_through`, the bodies that touch `near` (by default, all within 2 m of `shape`) also collide
    with those of the destination. With `can_see_through`, `view` looks into the destination.
    """

    translation = Checked(checked_point)
    rotation = Checked(finite)
    _near_space: NearSpace

    def __init__(
        self,
        destination_id: str,
        shape: Circle | Box | Capsule,
        *,
        translation: Coordinates = (0.0, 0.0),
        rotation: float = 0.0,
        can_see_through: bool = True,
        can_collide_through: bool = True,
        near: Circle | Box | Capsule | None = None,
    ) -> None:
        for each in (shape, near or shape):
            if not isinstance(each, Circle | Box | Capsule):
                raise TypeError(f"expected a Circle, Box or Capsule, not {each!r}")
        self._destination_id = destination_id
        (self._shape,) = shape._pieces()
        self._near = near._pieces()[0] if near else Convex(self._shape.corners, self._shape.radius + _NEAR_MARGIN)
        self.translation, self.rotation = checked_point("translation", translation), rotation
        self.can_see_through, self.can_collide_through = can_see_through, can_collide_through
        # The bodies that came from elsewhere right onto this gateway: where they came, and which way they went.
        self._arrivals: dict[Rigidbody, tuple[Vector2, Vector2]] = {}

    @property
    def destination_id(self) -> str:
        return self._destination_id

    @property
    def near_bodies(self) -> list[Rigidbody]:
        """These are the bodies in the near space, in order of UID."""
        self._require_started()
        return sorted((body for body in self._near_space.stand_ins if body.alive), key=lambda body: body.entity.uid)

    @property
    def destination_offset(self) -> Offset:
        return Offset(self.from_destination((0, 0)), -self.rotation)

    def to_destination(self, point: Coordinates) -> Vector2:
        """Return a point of this area, in the destination's coordinates."""
        return self._warp(Vector2(*checked_point("point", point)))

    def from_destination(self, point: Coordinates) -> Vector2:
        """Return a point of the destination, in this area's coordinates."""
        return self._unwarp(Vector2(*checked_point("point", point)))

    def _unwarp(self, point: Vector2) -> Vector2:
        centre = self._centre()
        return (point - self.translation - centre).rotated(-self.rotation) + centre

    def _centre(self) -> Vector2:
        position = self.entity.position
        return Vector2(position.x, position.y)

    def _warp(self, point: Vector2) -> Vector2:
        centre = self._centre()
        return (point - centre).rotated(self.rotation) + centre + self.translation

    def _placed(self, piece: Convex) -> Convex:
        position, rotation = self.entity._pose()
        return piece.placed((position.x, position.y), math.radians(rotation.z))

    def _impact_beyond(
        self, body: Rigidbody, mover: Convex, centre: Point, direction: Point, reach: float
    ) -> Impact | None:
        """Return where a body would first meet a collider of the destination, moving as `mover` from `centre`."""
        move = Vector2(*direction) * reach
        entry = self._distance_to_enter(body, mover, Vector2(*body._last_seen) - centre, move)
        if entry is None:
            return None
        inside = mover.placed((direction[0] * entry, direction[1] * entry))
        obstacles = self._near_space.obstacles(body, mover.bounds((move.x, move.y)))
        solid = (each for each in obstacles if body.kind != "dynamic" or body._is_stopped_by(each.body))
        impact = min(
            filter(None, (cast(inside, direction, reach - entry, each.outline) for each in solid)), default=None
        )
        return impact and Impact(entry + impact.distance, impact.normal)

    def _distance_to_enter(self, body: Rigidbody, mover: Convex, back: Vector2, move: Vector2) -> float | None:
        """Return how far a mover goes before the destination's colliders count for it, or None if they never do."""
        if not self.can_collide_through and body in self._arrivals and move.dot(self._arrivals[body][1]) >= 0:
            return None  # It came in here and is walking on.
        shape = self._placed(self._shape)
        if distance_to_touch(mover, (back.x, back.y), shape) is not None:
            return 0.0  # It has crossed already, and the step will carry it over.
        regions = [shape, self._placed(self._near)] if self.can_collide_through else [shape]
        distances = (distance_to_touch(mover, (move.x, move.y), region) for region in regions)
        return min((each for each in distances if each is not None), default=None)

    def _overshoot(self, body: Rigidbody) -> Vector2:
        """Return the part of a body's last move that took it past a collider of the destination, unfelt."""
        start, direction = body._last_seen, body.position - body._last_seen
        reach = direction.normalize()
        if body.kind != "dynamic" or body in self._near_space.stand_ins or not 0 < body._core_radius < 2 * reach:
            return Vector2()
        impact = self._impact_beyond(body, Convex([start], body._core_radius), start, (direction.x, direction.y), reach)
        return direction * (reach - impact.distance) if impact else Vector2()

    def _admit(self, body: Rigidbody) -> bool:
        """Transport a body if its last move touched the gateway, and say whether it went."""
        outline, back = self._placed(self._shape), Vector2(*body._last_seen) - body.position
        if body in self._arrivals:
            # It would bounce between a pair of gateways for ever, so it goes back only if it leaves the way it came.
            assembly = _assembly(body)
            if any(touches(each, outline, Vector2()) for each in assembly):
                return False
            place, heading = self._arrivals[body]
            sides = {(each.position - self._centre()).dot(heading) > 0 for each in assembly}
            if len(sides) > 1:
                return False
            for each in assembly:
                self._arrivals.pop(each, None)
                each._teleported()
            return sides == {False} and (body.position - place).dot(heading) < 0 and self._transport(body, -heading)
        if not touches(body, outline, back):
            return False
        away = separation(body._outlines()[0].placed((back.x, back.y)), outline).normal
        return self._transport(body, -Vector2(*away))

    def _transport(self, first: Rigidbody, heading: Vector2) -> bool:
        """Jointed bodies go together, or not at all if one of them is static or carries a gateway."""
        bodies, overshoot = _assembly(first), self._overshoot(first)
        places = [self._warp(body.position - overshoot) for body in bodies]
        if any(body.kind == "static" or body.entity.get(Gateway) for body in bodies):
            return False
        if any(abs(coordinate) > LARGEST for place in places for coordinate in place):
            return False
        world, turn = self.entity.world, math.radians(self.rotation)
        joints = dict.fromkeys(joint for body in bodies for joint in body._joints)
        for joint in joints:
            joint._detach()
        for body, place in zip(bodies, places, strict=True):
            native = body._native
            body._space.remove(body)
            native.position = body._last_seen = place.x, place.y
            native.angle, native.velocity = native.angle + turn, native.velocity.rotated(turn)
            body.entity._area = world.area(self._destination_id)
            self._near_space.destination.add(body)
            world._emit(Transported(body.entity, self.entity))
        for joint in joints:
            joint._attach()
        for gateway in self._stage.gateways:
            gateway._note_arrival(bodies, heading.rotated(self.rotation))
        return True

    def _note_arrival(self, bodies: list[Rigidbody], heading: Vector2) -> None:
        for body in bodies:
            self._near_space.release(body)
        self._arrivals = {each: how for each, how in self._arrivals.items() if each.alive and each not in bodies}
        if bodies[0]._space is self._near_space.source:
            outline = self._placed(self._shape)
            if any(touches(body, outline, bodies[0].position - body.position) for body in bodies):
                self._arrivals.update((body, (body.position, heading)) for body in bodies)

    def _start(self) -> None:
        world = self.entity.world
        destination = world.area(self._destination_id)
        self._stage = world._stage(PhysicsStage)
        self._near_space = NearSpace(self, self._stage.space(self.entity.area), self._stage.space(destination))
        self._stage.gateways.append(self)
        self._near_space.source.exits.append(self._near_space)
        for body in self._near_space.source.moving:
            body._teleported()  # no move made before the gateway existed goes through it

    def _stop(self) -> None:
        for body in list(self._near_space.stand_ins):
            self._near_space.release(body)
        self._stage.gateways.remove(self)
        self._near_space.source.exits.remove(self._near_space)

    def _dump(self) -> dict[str, Any]:
        position, rotation = self.destination_offset
        offset = {"position": [*position], "rotation": rotation}
        return {"gateway": {"destination_id": self._destination_id, "destination_offset": offset}}


def _assembly(first: Rigidbody) -> list[Rigidbody]:
    """Return a body and all that are jointed to it, however indirectly."""
    bodies = [first]
    for body in bodies:
        bodies += dict.fromkeys(each for joint in body._joints for each in joint._bodies if each not in bodies)
    return bodies
