"""One area's pymunk space: which bodies are in it, what lies where, and its share of a substep."""

import math
from typing import TYPE_CHECKING, NamedTuple

import pymunk

from openrts.generic.physics.geometry import Bounds, Convex, cast
from openrts.generic.vectors import Point

if TYPE_CHECKING:
    from openrts.generic.gateways.gateway import Gateway
    from openrts.generic.gateways.near_space import NearSpace
    from openrts.generic.physics.body import Rigidbody

ALL_LAYERS = 2**30 - 1
# The two top bits pair a query with every fixture, even one whose own layer or mask is empty.
_ASKED, _ASKING = 1 << 30, 1 << 31
_QUERY = pymunk.ShapeFilter(categories=_ASKING, mask=_ASKED)
CONTACT_TOLERANCE = 0.005


class Fixture:
    """A fixture is one convex piece of a body.

    One that stands in for it `through` a gateway collides, but no query sees it.
    """

    def __init__(
        self, body: "Rigidbody", native: pymunk.Body, piece: Convex, is_trigger: bool, through: "Gateway | None" = None
    ) -> None:
        self.body, self.piece, self.is_trigger = body, piece, is_trigger
        self.through = through
        corners, radius = piece
        self.native: pymunk.Shape
        if len(corners) == 1:
            self.native = pymunk.Circle(native, radius)
        elif len(corners) == 2:
            self.native = pymunk.Segment(native, corners[0], corners[1], radius)
        else:
            self.native = pymunk.Poly(native, corners)
        self.native.sensor = is_trigger
        self.native.friction = math.sqrt(body._friction)  # pymunk multiplies the two sides
        asked, asking = (0, 0) if through else (_ASKED, _ASKING)
        self.native.filter = pymunk.ShapeFilter(categories=body._layer | asked, mask=body._mask | asking)

    def outline(self) -> Convex:
        return self.piece.placed(self.body._native.position, self.body._native.angle)


class Obstacle(NamedTuple):
    """An obstacle is a solid piece of a body, in the coordinates of the area that asked for it."""

    body: "Rigidbody"
    outline: Convex
    velocity: pymunk.Vec2d


class Space:
    def __init__(self) -> None:
        self.native = pymunk.Space()
        self.native.collision_slop = CONTACT_TOLERANCE
        self.native.iterations = 20
        self.fixtures: dict[pymunk.Shape, Fixture] = {}
        self.moving: dict[Rigidbody, None] = {}
        self.exits: list[NearSpace] = []  # These are the near spaces of the area's gateways.

    def add(self, body: "Rigidbody") -> None:
        body._space = self
        self.add_native(body._native, body._fixtures)
        if body.kind != "static":
            self.moving[body] = None

    def remove(self, body: "Rigidbody") -> None:
        self.remove_native(body._native, body._fixtures)
        self.moving.pop(body, None)

    def add_native(self, native: pymunk.Body, fixtures: list[Fixture]) -> None:
        self.fixtures.update((each.native, each) for each in fixtures)
        self.native.add(native, *(each.native for each in fixtures))

    def remove_native(self, native: pymunk.Body, fixtures: list[Fixture]) -> None:
        self.native.remove(*(each.native for each in fixtures), native)
        for each in fixtures:
            del self.fixtures[each.native]

    def near(self, bounds: Bounds) -> list[Fixture]:
        """Return the fixtures whose boxes meet this one, in order of UID."""
        found = (self.fixtures[shape] for shape in self.native.bb_query(pymunk.BB(*bounds), _QUERY))
        return sorted(found, key=lambda fixture: fixture.body.entity.uid)

    def obstacles(self, body: "Rigidbody", bounds: Bounds) -> list[Obstacle]:
        """Return the solid pieces of other bodies that are near some bounds and that a body's mask accepts."""
        return [
            Obstacle(each.body, each.outline(), each.body._native.velocity)
            for each in self.near(bounds)
            if not each.is_trigger and each.body is not body and each.body._layer & body._mask
        ]

    def prepare(self, gravity: Point, dt: float) -> None:
        """Apply the forces that pymunk forgets after each substep, and keep fast bodies from jumping over walls."""
        self.native.gravity = gravity
        fast = []
        for body in self.moving:
            if body._kind != "dynamic":
                continue
            native, force, extra_weight = body._native, body._force, (body.gravity_scale - 1) * body._mass
            if extra_weight or force.x or force.y or body._torque:
                native.force = force.x + gravity[0] * extra_weight, force.y + gravity[1] * extra_weight
                native.torque = body._torque
            if body._core_radius and native.velocity.length * dt > body._core_radius / 2:
                fast.append(body)
        # All are measured before any is shifted, since two of them may be flying at each other.
        fastest = max((body._native.velocity.length for body in fast), default=0.0)
        for body, excess in [(body, self._overshoot(body, fastest, dt)) for body in fast]:
            body._native.position -= excess

    def _overshoot(self, body: "Rigidbody", fastest: float, dt: float) -> pymunk.Vec2d:
        """Return the part of a body's next move that goes farther than just inside the first collider on its way."""
        native = body._native
        direction, reach = native.velocity.normalized(), native.velocity.length * dt
        core = Convex([native.position], max(body._core_radius - CONTACT_TOLERANCE, body._core_radius / 2))
        bounds = Convex(core.corners, core.radius + fastest * dt).bounds(direction * reach)
        obstacles = self.obstacles(body, bounds)
        for near_space in self.exits:
            if body in near_space.stand_ins:
                obstacles += near_space.obstacles(body, bounds)
        free = reach
        for other, outline, velocity in obstacles:
            if not body._is_stopped_by(other):
                continue
            # Seen from the other body, so that two bodies flying side by side do not hold each other back.
            relative = (native.velocity - velocity) * dt
            impact = relative.length and cast(core, relative.normalized(), relative.length, outline)
            if impact and impact.distance > 0:
                free = min(free, reach * impact.distance / relative.length)
        return direction * (reach - free)
