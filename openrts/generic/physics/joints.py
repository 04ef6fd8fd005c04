"""The six joints, each composed of pymunk's simpler constraints."""

import math
from typing import Literal

import pymunk
from pymunk import Vec2d

from openrts.generic.errors import DestroyedError, finite, non_negative
from openrts.generic.physics.body import Rigidbody
from openrts.generic.physics.stage import PhysicsStage
from openrts.generic.vectors import Point

JointKind = Literal["distance", "revolute", "weld", "prismatic", "wheel", "motor"]

# pymunk limits, springs and drives only the distance between two points. Measured from a point this far back along
# an axis, that distance is the travel along the axis.
_RAIL = 1000.0
_STIFFEST_HERTZ = 1000
_SUSPENSION = (4.0, 0.7)
_MOTOR_JOINT_FORCE = 1000.0


class Joint:
    """A joint is a link between two bodies, made by one of the `connect_` methods of `Physics`.

    Joined bodies do not collide.

    Angles and travel are those of the second body against the first, and are 0 where the joint was made.
    """

    def __init__(
        self, kind: JointKind, a: Rigidbody, b: Rigidbody, anchor_a: Point, anchor_b: Point, axis: Point = (1.0, 0.0)
    ) -> None:
        self._kind: JointKind = kind
        self._bodies = a, b
        self._a, self._b = a._native, b._native
        self._anchor_a, self._anchor_b = self._a.world_to_local(anchor_a), self._b.world_to_local(anchor_b)
        self._axis = Vec2d(*axis).rotated(-self._a.angle)
        self._length = math.dist(anchor_a, anchor_b)
        self._angle = self._b.angle - self._a.angle
        self._motor = (0.0, _MOTOR_JOINT_FORCE) if kind == "motor" else None
        self._spring = _SUSPENSION if kind == "wheel" else None
        self._limits: tuple[float, float] | None = None
        self._constraints: list[pymunk.Constraint] = []
        self._stage = a.entity.world._stage(PhysicsStage)
        self._valid = True
        self._attach()
        a._joints.append(self)
        b._joints.append(self)

    def is_valid(self) -> bool:
        """False after `destroy`, or once either body is destroyed."""
        return self._valid

    def destroy(self) -> None:
        """Remove the joint. Doing so again does nothing."""
        if self._valid:
            self._valid = False
            self._detach()
            for body in self._bodies:
                body._joints.remove(self)

    def get_kind(self) -> JointKind:
        return self._kind

    def set_motor(self, enabled: bool, speed: float = 0.0, max_force: float = 0.0) -> None:
        """Drive at `speed`: degrees a second for a revolute or wheel joint, m/s for a distance or prismatic one.

        `max_force` is in newtons, or newton metres where it turns. A motor joint uses only that; a weld has no motor.
        """
        self._require("motor", unless=("weld",))
        motor = finite("speed", speed), non_negative("max_force", max_force)
        self._motor = motor if enabled else None
        self._rebuild()

    def set_limits(self, enabled: bool, lower: float = 0.0, upper: float = 0.0) -> None:
        """Bound a revolute joint's angle in degrees, or a distance joint's length or a slider's travel in metres."""
        self._require("limits", unless=("weld", "motor"))
        limits = finite("lower", lower), finite("upper", upper)
        if lower > upper:
            raise ValueError(f"lower ({lower:g}) must not be greater than upper ({upper:g})")
        if self._kind == "distance":
            non_negative("a distance joint's lower limit", lower)
        self._limits = limits if enabled else None
        self._rebuild()

    def set_spring(self, enabled: bool, hertz: float = 0.0, damping_ratio: float = 0.0) -> None:
        """Pull softly towards the pose in which the joint was made. A ratio of 1 just stops it from swinging."""
        self._require("spring", unless=("motor",))
        spring = finite("hertz", hertz, 0, _STIFFEST_HERTZ), non_negative("damping_ratio", damping_ratio)
        self._spring = spring if enabled else None
        self._rebuild()

    def _require(self, feature: str, unless: tuple[JointKind, ...]) -> None:
        if not self._valid:
            raise DestroyedError(f"this {self._kind} joint has been destroyed")
        if self._kind in unless:
            raise ValueError(f"a {self._kind} joint has no {feature}")

    def _rebuild(self) -> None:
        self._detach()
        self._attach()

    def _detach(self) -> None:
        self._bodies[0]._space.native.remove(*self._constraints)
        self._constraints = []
        self._stage.springs.pop(self, None)

    def _attach(self) -> None:
        if all(body.kind != "dynamic" for body in self._bodies):
            return
        self._constraints = self._linear_constraints()
        if _inverse(self._a.moment) or _inverse(self._b.moment):  # else pymunk would divide by zero
            self._constraints += self._angular_constraints()
        for constraint in self._constraints:
            constraint.collide_bodies = False
        self._bodies[0]._space.native.add(*self._constraints)
        if self._spring:
            self._stage.springs[self] = self._spring[0]

    def _linear_constraints(self) -> list[pymunk.Constraint]:
        a, b, anchor_a, anchor_b = self._a, self._b, self._anchor_a, self._anchor_b
        if self._kind == "distance":
            if self._motor or self._limits or self._spring:
                return self._along_line(anchor_a, self._length, limits_from=0.0)
            return [self._rod(anchor_a, self._length)]
        if self._kind in ("prismatic", "wheel"):
            back, front = anchor_a - self._axis * _RAIL, anchor_a + self._axis * _RAIL
            return [pymunk.GrooveJoint(a, b, back, front, anchor_b), *self._along_line(back, _RAIL, limits_from=_RAIL)]
        if self._kind == "weld" and self._spring and self._spring[0]:
            return [self._coil(anchor_a - axis * _RAIL, _RAIL, self._spring) for axis in (Vec2d(1, 0), Vec2d(0, 1))]
        return [self._within_motor_force(pymunk.PivotJoint(a, b, anchor_a, anchor_b))]

    def _along_line(self, origin: Vec2d, rest: float, limits_from: float) -> list[pymunk.Constraint]:
        """Make the spring, motor and limits that act between a point of the first body and the second's anchor."""
        parts: list[pymunk.Constraint] = []
        if self._spring:
            parts.append(self._coil(origin, rest, self._spring))
        if self._motor and self._kind != "wheel":
            # A rod of a length that it can never have, correcting itself at a bounded speed, is a linear motor.
            speed, force = self._motor
            rod = self._rod(origin, 1e12 if speed > 0 else 0.0)
            rod.error_bias, rod.max_bias, rod.max_force = 0.0, abs(speed), force
            parts.append(rod)
        if self._limits:
            lower, upper = (max(limits_from + limit, 0.0) for limit in self._limits)
            parts.append(pymunk.SlideJoint(self._a, self._b, origin, self._anchor_b, lower, upper))
        return parts

    def _angular_constraints(self) -> list[pymunk.Constraint]:
        a, b, kind = self._a, self._b, self._kind
        parts: list[pymunk.Constraint] = []
        if kind in ("revolute", "weld") and self._spring and self._spring[0]:
            # A hinged body swings about the hinge, and a softly welded one about its own centre.
            arms = (self._anchor_a, self._anchor_b) if kind == "revolute" else (Vec2d(0, 0), Vec2d(0, 0))
            ease = sum(
                _inverse(body.moment) and _inverse(body.moment + body.mass * arm.length_squared)
                for body, arm in zip((a, b), arms, strict=True)
            )
            parts.append(pymunk.DampedRotarySpring(a, b, -self._angle, *_coefficients(self._spring, 1 / ease)))
        elif kind in ("weld", "prismatic", "motor"):
            parts.append(self._within_motor_force(pymunk.GearJoint(a, b, self._angle, 1)))
        if kind in ("revolute", "wheel") and self._motor:
            motor = pymunk.SimpleMotor(a, b, -math.radians(self._motor[0]))
            motor.max_force = self._motor[1]
            parts.append(motor)
        if kind == "revolute" and self._limits:
            lower, upper = (self._angle + math.radians(limit) for limit in self._limits)
            parts.append(pymunk.RotaryLimitJoint(a, b, lower, upper))
        return parts

    def _within_motor_force(self, constraint: pymunk.Constraint) -> pymunk.Constraint:
        if self._kind == "motor":
            constraint.max_force = self._motor[1] if self._motor else 0.0
        return constraint

    def _rod(self, origin: Vec2d, length: float) -> pymunk.PinJoint:
        rod = pymunk.PinJoint(self._a, self._b, origin, self._anchor_b)
        rod.distance = length
        return rod

    def _coil(self, origin: Vec2d, rest: float, spring: tuple[float, float]) -> pymunk.DampedSpring:
        end = self._b.local_to_world(self._anchor_b)
        line = (end - self._a.local_to_world(origin)).normalized()
        ease = 0.0
        for body in (self._a, self._b):
            lever = 0.0 if self._kind == "prismatic" else (end - body.position).cross(line)
            ease += _inverse(body.mass) + lever**2 * _inverse(body.moment)
        return pymunk.DampedSpring(self._a, self._b, origin, self._anchor_b, rest, *_coefficients(spring, 1 / ease))


def _inverse(inertia: float) -> float:
    return 1 / inertia if 0 < inertia < math.inf else 0.0


def _coefficients(spring: tuple[float, float], inertia: float) -> tuple[float, float]:
    """Return the stiffness and damping that give this much inertia a spring's frequency and damping ratio."""
    hertz, ratio = spring
    turning = math.tau * hertz
    return inertia * turning**2, 2 * inertia * ratio * turning
