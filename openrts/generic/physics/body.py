"""A rigid body in the plane."""

import math
from typing import TYPE_CHECKING, Any, Literal, get_args

import pymunk

from openrts.generic.entity import Placer
from openrts.generic.errors import Checked, finite, non_negative, one_of, positive, whole
from openrts.generic.physics.geometry import Convex
from openrts.generic.physics.shapes import Box, Shape, Tilemap
from openrts.generic.physics.space import ALL_LAYERS, Fixture, Space
from openrts.generic.physics.stage import PhysicsStage
from openrts.generic.vectors import Coordinates, Point, Vector2, Vector3, checked_point

if TYPE_CHECKING:
    from openrts.generic.gateways.gateway import Gateway
    from openrts.generic.physics.joints import Joint

Kind = Literal["static", "kinematic", "dynamic"]


class Rigidbody(Placer):
    """A rigid body has a solid `collider`, a `trigger` volume that only reports overlaps, or both.

    A static body stays put, a kinematic one goes where it is told, and a dynamic one obeys forces. Two bodies meet
    if each one's `mask` shares a bit with the other's `layer`. A contact takes the geometric mean of their
    frictions and the greater bounciness. Angles are degrees, from +x towards +y.
    """

    gravity_scale = Checked(finite)
    _space: Space
    _native: pymunk.Body

    def __init__(
        self,
        collider: Shape | None = None,
        kind: Kind = "dynamic",
        *,
        trigger: Shape | None = None,
        mass: float = 1.0,
        friction: float = 0.3,
        bounciness: float = 0.0,
        gravity_scale: float = 1.0,
        fixed_rotation: bool = False,
        velocity: Coordinates = (0.0, 0.0),
        layer: int = 1,
        mask: int = ALL_LAYERS,
    ) -> None:
        for shape in (collider, trigger):
            if not isinstance(shape, Shape | None):
                raise TypeError(f"expected a Circle, Box, Capsule or Tilemap, not {shape!r}")
        self._collider, self._trigger = collider, trigger
        self._kind: Kind = one_of(*get_args(Kind))("kind", kind)
        self._tiled = isinstance(collider, Tilemap) or isinstance(trigger, Tilemap)
        if self._tiled and kind != "static":
            raise ValueError("a tile map needs a static body")
        self._mass, self._friction = positive("mass", mass), non_negative("friction", friction)
        self._bounciness = finite("bounciness", bounciness, 0, 1)
        self._layer, self._mask = whole("layer", layer, ALL_LAYERS), whole("mask", mask, ALL_LAYERS)
        self.gravity_scale = gravity_scale
        self._first_velocity = self._checked_velocity(velocity)
        self._moment = math.inf if fixed_rotation else self._mass * _moment_of_unit_mass(collider or trigger)
        self._force, self._torque = Vector2(), 0.0
        self._fixtures: list[Fixture] = []
        self._joints: list[Joint] = []
        self._last_seen: Point = (0.0, 0.0)

    @property
    def kind(self) -> Kind:
        return self._kind

    @property
    def mass(self) -> float:
        return self._mass

    @property
    def position(self) -> Vector2:
        return Vector2(*self._live().position)

    @position.setter
    def position(self, position: Coordinates) -> None:
        self.entity.position = (*checked_point("position", position), self.entity.position.z)

    @property
    def angle(self) -> float:
        return math.degrees(self._live().angle)

    @angle.setter
    def angle(self, angle: float) -> None:
        self.entity.rotation = (self.entity.rotation.x, self.entity.rotation.y, finite("angle", angle))

    @property
    def velocity(self) -> Vector2:
        return Vector2(*self._live().velocity)

    @velocity.setter
    def velocity(self, velocity: Coordinates) -> None:
        self._live().velocity = self._checked_velocity(velocity)

    @property
    def angular_velocity(self) -> float:
        """The body turns by this many degrees a second."""
        return math.degrees(self._live().angular_velocity)

    @angular_velocity.setter
    def angular_velocity(self, speed: float) -> None:
        self._checked_velocity((finite("angular_velocity", speed), 0))
        self._live().angular_velocity = math.radians(speed)

    def add_force(self, force: Coordinates) -> None:
        """Push a dynamic body at its centre throughout the next step, in newtons."""
        self._live()
        self._force += checked_point("force", force)

    def add_torque(self, torque: float) -> None:
        """Twist a dynamic body throughout the next step, in newton metres."""
        self._live()
        self._torque += finite("torque", torque)

    def add_impulse(self, impulse: Coordinates, point: Coordinates | None = None) -> None:
        """Strike a dynamic body, at its centre or at a point of its area, in newton seconds."""
        at = checked_point("point", self.position if point is None else point)
        self._live().apply_impulse_at_world_point(checked_point("impulse", impulse), at)

    def enter_secondary_space(self, gateway: "Gateway") -> None:
        """A subclass may override this. It is called once when the body comes into a gateway's near space."""

    def iterate_other_area(self, gateway: "Gateway") -> None:
        """A subclass may override this.

        It is called on each step in which the body was collided with the area beyond a gateway.
        """

    def _live(self) -> pymunk.Body:
        self._require_started()
        return self._native

    def _checked_velocity(self, velocity: Coordinates) -> Point:
        checked = checked_point("velocity", velocity)
        if self._kind == "static" and any(checked):
            raise ValueError("a static body cannot have a velocity")
        return checked

    def _check_angle(self, rotation: Vector3) -> None:
        if self._tiled and rotation.z:
            raise ValueError("a tile map cannot be turned")

    def _new_native(self) -> pymunk.Body:
        if self._kind == "dynamic":
            return pymunk.Body(self._mass, self._moment)
        return pymunk.Body(body_type=pymunk.Body.STATIC if self._kind == "static" else pymunk.Body.KINEMATIC)

    def _is_stopped_by(self, other: "Rigidbody") -> bool:
        """Say whether another body that this one's mask accepts accepts it in turn, and is not jointed to it."""
        return bool(other._mask & self._layer) and not any(other in joint._bodies for joint in self._joints)

    def _outlines(self) -> list[Convex]:
        """Return where the body is: its collider, else its trigger, else its centre."""
        solid = [each.outline() for each in self._fixtures if not each.is_trigger]
        return solid or [each.outline() for each in self._fixtures] or [Convex([self._native.position])]

    def _start(self) -> None:
        position, rotation = self.entity._pose()
        self._check_angle(rotation)
        self._native = self._new_native()
        self._native.position = self._last_seen = position.x, position.y
        self._native.angle, self._native.velocity = math.radians(rotation.z), self._first_velocity
        for shape, is_trigger in ((self._collider, False), (self._trigger, True)):
            for piece in shape._pieces() if shape else ():
                self._fixtures.append(Fixture(self, self._native, piece, is_trigger))
        # The round core is what a fast body is swept as; it lies inside the collider however that is turned.
        solid = self._collider._pieces()[:1] if self._collider and not self._tiled else []
        self._core_radius = min((min(piece.bounds()[2:]) for piece in solid), default=0.0)
        self.entity.world._stage(PhysicsStage).space(self.entity.area).add(self)

    def _stop(self) -> None:
        super()._stop()
        for joint in list(self._joints):
            joint.destroy()
        self._space.remove(self)

    def _pose(self) -> tuple[Vector3, Vector3]:
        position, rotation = super()._pose()
        return Vector3(*self._native.position, position.z), Vector3(rotation.x, rotation.y, self.angle)

    def _place(self, position: Vector3, rotation: Vector3) -> None:
        self._check_angle(rotation)
        self._native.position, self._native.angle = (position.x, position.y), math.radians(rotation.z)
        self._space.native.reindex_shapes_for_body(self._native)

    def _teleported(self) -> None:
        self._last_seen = self._native.position

    def _dump(self) -> dict[str, Any]:
        motion = {"velocity": [*self.velocity], "angular_velocity": self.angular_velocity}
        return {"rigidbody": {"kind": self._kind, **motion}}


def _moment_of_unit_mass(shape: Shape | None) -> float:
    if shape is None or isinstance(shape, Tilemap):
        return 1.0
    if isinstance(shape, Box):
        return pymunk.moment_for_box(1, (shape.width, shape.height))
    ((corners, radius),) = shape._pieces()
    if len(corners) == 1:
        return pymunk.moment_for_circle(1, 0, radius)
    return pymunk.moment_for_segment(1, corners[0], corners[1], radius)
