"""Turns pymunk's contacts between shapes into one enter and one exit for each pair of bodies.

Nothing of the game's runs in pymunk's callbacks, which would swallow its exceptions.
"""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

import pymunk

from openrts.generic.entity import Entity
from openrts.generic.events import Collision, CollisionEntered, CollisionExited, TriggerEntered, TriggerExited
from openrts.generic.physics.geometry import is_brushing
from openrts.generic.physics.space import CONTACT_TOLERANCE, Fixture, Space
from openrts.generic.vectors import Vector2

if TYPE_CHECKING:
    from openrts.generic.world import World


class _Pair(NamedTuple):
    first: Entity
    second: Entity
    is_trigger: bool


class Contacts:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._pairs: dict[frozenset[pymunk.Shape], _Pair] = {}
        self._touches: Counter[_Pair] = Counter()
        self._begun: dict[_Pair, tuple[Collision, Collision]] = {}
        self._ended: set[_Pair] = set()
        self._reported: set[_Pair] = set()
        self._brushing: set[frozenset[pymunk.Shape]] = set()

    def watch(self, space: Space) -> None:
        space.native.on_collision(
            begin=self._begin, pre_solve=self._pre_solve, separate=self._separate, data=space.fixtures
        )

    def report(self) -> None:
        """Emit what has changed over the step, in order of UID."""
        for pair in sorted(self._begun.keys() - self._reported, key=_uids):
            entered = TriggerEntered if pair.is_trigger else CollisionEntered
            self._reported.add(pair)
            for entity, collision in zip(pair[:2], self._begun[pair], strict=True):
                self._world._emit(entered(entity, collision))
        for pair in sorted(self._ended & self._reported, key=_uids):
            if pair not in self._touches:
                exited = TriggerExited if pair.is_trigger else CollisionExited
                self._reported.remove(pair)
                for entity, other in ((pair.first, pair.second), (pair.second, pair.first)):
                    if entity.alive:
                        self._world._emit(exited(entity, Collision(other)))
        self._begun.clear()
        self._ended.clear()

    def _begin(self, arbiter: pymunk.Arbiter, _: pymunk.Space, fixtures: dict[pymunk.Shape, Fixture]) -> None:
        a, b = (fixtures[shape] for shape in arbiter.shapes)
        if a.body is b.body or (a.through and b.through):
            arbiter.process_collision = False
            return
        arbiter.restitution = max(a.body._bounciness, b.body._bounciness)
        contact = arbiter.contact_point_set
        point = sum((each.point_a + each.point_b for each in contact.points), pymunk.Vec2d(0, 0))
        point /= 2 * len(contact.points)
        native_a, native_b = arbiter.bodies
        velocity = native_a.velocity_at_world_point(point) - native_b.velocity_at_world_point(point)
        sides = [
            _as_seen_by(a, b, point, velocity, contact.normal),
            _as_seen_by(b, a, point, -velocity, -contact.normal),
        ]
        if a.body.entity.uid > b.body.entity.uid:
            a, b, sides = b, a, sides[::-1]
        pair = _Pair(a.body.entity, b.body.entity, a.is_trigger or b.is_trigger)
        self._pairs[frozenset(arbiter.shapes)] = pair
        self._touches[pair] += 1
        if not pair.is_trigger and len(a.piece.corners) > 2 and len(b.piece.corners) > 2:
            self._brushing.add(frozenset(arbiter.shapes))
        self._begun.setdefault(pair, (sides[0], sides[1]))

    def _pre_solve(self, arbiter: pymunk.Arbiter, _: pymunk.Space, fixtures: dict[pymunk.Shape, Fixture]) -> None:
        """Ignore a new contact of two boxes for as long as only the tips of their corners meet.

        A box rests a little inside its floor, and would otherwise be stopped by the side of the next one.
        """
        if self._brushing and (shapes := frozenset(arbiter.shapes)) in self._brushing:
            natives = zip(arbiter.shapes, arbiter.bodies, strict=True)
            a, b = (fixtures[shape].piece.placed(native.position, native.angle) for shape, native in natives)
            arbiter.process_collision = not is_brushing(a, b, arbiter.normal, 2 * CONTACT_TOLERANCE)
            if arbiter.process_collision:
                self._brushing.remove(shapes)

    def _separate(self, arbiter: pymunk.Arbiter, *_: object) -> None:
        self._brushing.discard(frozenset(arbiter.shapes))
        if pair := self._pairs.pop(frozenset(arbiter.shapes), None):
            self._touches[pair] -= 1
            if not self._touches[pair]:
                del self._touches[pair]
                self._ended.add(pair)


def _uids(pair: _Pair) -> tuple[int, int, bool]:
    return pair.first.uid, pair.second.uid, pair.is_trigger


def _as_seen_by(own: Fixture, other: Fixture, *contact: pymunk.Vec2d) -> Collision:
    """Return a contact in the coordinates of a body's own area, even if it was its stand-in that made it."""
    point, velocity, normal = (Vector2(*each) for each in contact)
    if gateway := own.through:
        point = gateway._unwarp(point)
        velocity, normal = velocity.rotated(-gateway.rotation), normal.rotated(-gateway.rotation)
    return Collision(other.body.entity, point, velocity, normal)
