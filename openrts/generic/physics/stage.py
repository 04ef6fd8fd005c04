"""The part of the step that moves rigid bodies, in every area."""

import math
from typing import TYPE_CHECKING

import pymunk

from openrts.generic.errors import LARGEST, SimulationError
from openrts.generic.physics.contacts import Contacts
from openrts.generic.physics.space import Space
from openrts.generic.vectors import Point, Vector2
from openrts.generic.world import PHYSICS, Area, World

if TYPE_CHECKING:
    from openrts.generic.gateways.gateway import Gateway
    from openrts.generic.physics.body import Rigidbody
    from openrts.generic.physics.joints import Joint

_SUBSTEPS_A_SECOND = 240
# With this many substeps to each swing, a spring's frequency is within 1%; with about 3 it would blow up.
_SUBSTEPS_A_SWING = 14


class PhysicsStage:
    order = PHYSICS

    def __init__(self, world: World) -> None:
        self._world = world
        self._contacts = Contacts(world)
        self._spaces: dict[Area, Space] = {}
        self.gateways: list[Gateway] = []
        self.springs: dict[Joint, float] = {}

    def space(self, area: Area) -> Space:
        if area not in self._spaces:
            self._spaces[area] = Space()
            self._contacts.watch(self._spaces[area])
        return self._spaces[area]

    def step(self) -> None:
        world = self._world
        rate = max(_SUBSTEPS_A_SECOND, _SUBSTEPS_A_SWING * max(self.springs.values(), default=0))
        substeps = max(1, math.ceil(rate * world.dt - 1e-9))
        poses = {
            body: (body._native.position, body._native.angle)
            for space in self._spaces.values()
            for body in space.moving
        }
        for gateway in self.gateways:
            gateway._near_space.gather()
        lost: dict[str, None] = {}
        for _ in range(substeps):
            self._substep(world.dt / substeps)
            if broken := [body for body in poses if not _is_sound(body._native)]:
                self._restore({body: poses[body] for body in broken})
                lost.update((body.entity.key, None) for body in broken)
        for body in poses:
            body._force, body._torque = Vector2(), 0.0
        # Contacts first: one that carries on beyond a gateway has begun again by the next report, and so never ends.
        self._contacts.report()
        self._transport()
        if lost:
            raise SimulationError(f"{', '.join(lost)} left the range of numbers, and so went back one step and stopped")

    def _substep(self, dt: float) -> None:
        stepped: set[Space] = set()
        for space in self._spaces.values():
            space.prepare(self._world._gravity, dt)
        for space in self._spaces.values():
            guests = [each._near_space for each in self.gateways if each._near_space.destination is space]
            for near_space in guests:
                near_space.send(dt, already_moved=near_space.source in stepped)
            space.native.step(dt)
            stepped.add(space)
            for near_space in guests:
                near_space.fetch(dt, already_moved=near_space.source in stepped)

    def _transport(self) -> None:
        if not self.gateways:
            return
        for body in [body for space in self._spaces.values() for body in space.moving]:
            for gateway in self.gateways:
                if gateway._near_space.source is body._space and gateway._admit(body):
                    break
            body._last_seen = body._native.position

    def _restore(self, poses: dict["Rigidbody", tuple[Point, float]]) -> None:
        """Put bodies back, and drop the solver's memory of them, which holds the same bad numbers."""
        joints = dict.fromkeys(joint for body in poses for joint in body._joints)
        for joint in joints:
            joint._detach()
        for body, (position, angle) in poses.items():
            for gateway in self.gateways:
                gateway._near_space.release(body)
            space, native = body._space, body._native
            space.remove(body)
            pymunk.Body.update_position(native, 0)  # the only way to clear the velocity that pushes overlaps apart
            native.angle = angle
            native.position, native.velocity, native.angular_velocity = position, (0, 0), 0
            body._force, body._torque = Vector2(), 0.0
            space.add(body)
        for joint in joints:
            joint._attach()
        # A blow of NaN spoils even a body of infinite mass, which would then pass it on.
        for space in self._spaces.values():
            for native in space.native.bodies:
                if native.body_type == pymunk.Body.STATIC:
                    native.velocity, native.angular_velocity = (0, 0), 0


def _is_sound(native: pymunk.Body) -> bool:
    (x, y), (vx, vy) = native.position, native.velocity
    turning = abs(native.angle) + abs(native.angular_velocity)
    return abs(x) <= LARGEST and abs(y) <= LARGEST and abs(vx) + abs(vy) + turning <= 4 * LARGEST
