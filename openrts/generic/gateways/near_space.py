"""Collisions through a gateway.

Each near body has a stand-in in the destination. On every substep the stand-in is put where the body would be, is
collided there, and hands back what that did to it.
"""

import math
from typing import TYPE_CHECKING

from pymunk import Vec2d

from openrts.generic.physics.body import Rigidbody
from openrts.generic.physics.geometry import Bounds, Convex, distance_to_touch, rectangle
from openrts.generic.physics.space import Fixture, Obstacle, Space
from openrts.generic.vectors import Vector2

if TYPE_CHECKING:
    from openrts.generic.gateways.gateway import Gateway


def touches(body: Rigidbody, region: Convex, move: Vector2) -> bool:
    """Say whether a body touches a region anywhere along a move from where it is."""
    return any(distance_to_touch(outline, (move.x, move.y), region) is not None for outline in body._outlines())


class _StandIn:
    def __init__(self, body: Rigidbody, gateway: "Gateway") -> None:
        self.native = body._new_native()
        self.fixtures = [Fixture(body, self.native, each.piece, each.is_trigger, gateway) for each in body._fixtures]
        self.undisturbed = Vec2d(0, 0), 0.0, Vec2d(0, 0), 0.0


class NearSpace:
    def __init__(self, gateway: "Gateway", source: Space, destination: Space) -> None:
        self.gateway, self.source, self.destination = gateway, source, destination
        self.stand_ins: dict[Rigidbody, _StandIn] = {}

    def gather(self) -> None:
        """Keep the bodies that touch the near collider, or will during this step."""
        gateway, world = self.gateway, self.gateway.entity.world
        region = gateway._placed(gateway._near)
        candidates = self.source.moving if gateway.can_collide_through else ()
        near = [body for body in candidates if touches(body, region, body.velocity * world.dt)]
        for body in [body for body in self.stand_ins if body not in near]:
            self.release(body)
        for body in near:
            if body not in self.stand_ins:
                stand_in = self.stand_ins[body] = _StandIn(body, gateway)
                self.destination.add_native(stand_in.native, stand_in.fixtures)
                world._later(self._call_hook, body, "enter_secondary_space")
            world._later(self._call_hook, body, "iterate_other_area")

    def release(self, body: Rigidbody) -> None:
        if stand_in := self.stand_ins.pop(body, None):
            self.destination.remove_native(stand_in.native, stand_in.fixtures)

    def obstacles(self, body: Rigidbody, bounds: Bounds) -> list[Obstacle]:
        """Return the destination's obstacles to a body. They and the bounds are in this area's coordinates."""
        turn, (origin, _) = math.radians(self.gateway.rotation), self.gateway.destination_offset
        shift = self.gateway.to_destination((0, 0))
        found = self.destination.obstacles(body, rectangle(*bounds).placed((shift.x, shift.y), turn).bounds())
        return [
            Obstacle(other, outline.placed((origin.x, origin.y), -turn), velocity.rotated(-turn))
            for other, outline, velocity in found
        ]

    def send(self, dt: float, already_moved: bool) -> None:
        """Set each stand-in going, so that it ends the destination's substep where its body ends its own."""
        turn, gravity = math.radians(self.gateway.rotation), self.destination.native.gravity
        for body, stand_in in self.stand_ins.items():
            real, native = body._native, stand_in.native
            position, angle = Vec2d(*self.gateway._warp(Vector2(*real.position))), real.angle + turn
            velocity, spin = real.velocity.rotated(turn), real.angular_velocity
            if already_moved:
                position, angle = position - velocity * dt, angle - spin * dt
            native.position, native.angle, native.velocity, native.angular_velocity = position, angle, velocity, spin
            if body.kind == "dynamic":
                pull = Vec2d(0, 0) if already_moved else (gravity + real.force / body.mass).rotated(turn)
                native.force = (pull - gravity) * body.mass
                stand_in.undisturbed = position + velocity * dt, angle + spin * dt, velocity + pull * dt, spin

    def fetch(self, dt: float, already_moved: bool) -> None:
        """Give each body the change that collisions made to its stand-in."""
        back = -math.radians(self.gateway.rotation)
        for body, stand_in in self.stand_ins.items():
            if body.kind != "dynamic":
                continue
            real, native = body._native, stand_in.native
            position, angle, velocity, spin = stand_in.undisturbed
            kick, twist = (native.velocity - velocity).rotated(back), native.angular_velocity - spin
            # In one area a kick moves a body only from the next substep on, so the coming one must not feel it.
            early = 0.0 if already_moved else dt
            real.position += (native.position - position).rotated(back) - kick * early
            real.angle += native.angle - angle - twist * early
            real.velocity += kick
            real.angular_velocity += twist

    def _call_hook(self, body: Rigidbody, hook: str) -> None:
        if body.alive and self.gateway.alive:
            getattr(body, hook)(self.gateway)
