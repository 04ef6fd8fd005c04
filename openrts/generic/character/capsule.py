"""A character's capsule among solids: sweeping it, sliding it, and walking it up slopes and steps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openrts.generic.character.kernels import GRAZE, clearance, sweep_capsule
from openrts.generic.character.solids import Solid
from openrts.generic.vectors import Vector3

UP = Vector3(0.0, 1.0, 0.0)
OVERLAP = 10 * GRAZE
_MOST_SLIDES = 5


class Hit(NamedTuple):
    """`normal` is that of the contact, which on an edge differs from that of the `face` that ends there."""

    solid: Solid
    part: float
    normal: Vector3
    point: Vector3
    face: Vector3


@dataclass
class Move:
    """It records where a move ended, what is left of the velocity, and what it met."""

    feet: Vector3
    velocity: Vector3
    wall: Vector3 | None = None
    ground: Hit | None = None
    steep: Vector3 | None = None


@dataclass
class SweptCapsule:
    """Its place is always given as that of its feet. `level` is the least y of a normal that can be stood on."""

    radius: float
    height: float
    level: float
    step_height: float

    def bounds(self, feet: Vector3, move: Vector3) -> tuple[Vector3, Vector3]:
        side = self.radius + OVERLAP
        low = feet + Vector3(min(move.x, 0) - side, min(move.y, 0) - OVERLAP, min(move.z, 0) - side)
        return low, feet + Vector3(max(move.x, 0) + side, max(move.y, 0) + self.height + OVERLAP, max(move.z, 0) + side)

    def sweep(self, solids: Sequence[Solid], feet: Vector3, move: Vector3) -> Hit | None:
        low, high = self.bounds(feet, move)
        hits = []
        for solid in solids:
            if solid._meets(low, high):
                index, part, *vectors = sweep_capsule(
                    solid._triangles(low, high), *self._axis(feet), self.radius, (move.x, move.y, move.z)
                )
                if index >= 0:
                    hits.append(Hit(solid, float(part), *(Vector3(*map(float, each)) for each in vectors)))
        if not hits:
            return None
        earliest = min(hit.part for hit in hits)
        tied = (hit for hit in hits if (hit.part - earliest) * move.length() <= GRAZE)
        return min(tied, key=lambda hit: hit.normal.dot(move))._replace(part=earliest)

    def travel(self, solids: Sequence[Solid], feet: Vector3, move: Vector3) -> Vector3:
        """Return where a straight move ends."""
        hit = self.sweep(solids, feet, move)
        return feet + move * (hit.part if hit else 1.0)

    def way_out(self, solid: Solid, feet: Vector3) -> Vector3 | None:
        """None if the capsule is clear of a solid; else the direction that leads out, or up if it is buried."""
        low, high = self.bounds(feet, Vector3())
        if not solid._meets(low, high):
            return None
        distance, way = clearance(solid._triangles(low, high), *self._axis(feet))
        if distance < GRAZE or solid._encloses(feet + UP * (self.height / 2)):
            return UP
        return Vector3(*map(float, way)) if distance < self.radius - OVERLAP else None

    def slide(self, solids: Sequence[Solid], feet: Vector3, move: Vector3, velocity: Vector3, walking: bool) -> Move:
        """Make a move, turning what is left of it along each surface that it meets."""
        result = Move(feet, velocity)
        planes: list[Vector3] = []
        for _ in range(_MOST_SLIDES):
            if move.length() < 1e-9:
                break
            hit = self.sweep(solids, result.feet, move)
            result.feet += move * (hit.part if hit else 1.0)
            if hit is None:
                break
            move, normal = move * (1 - hit.part), hit.normal
            if normal.y >= self.level:
                # Following the slope at the same pace over the ground, and so never sliding down it.
                move = move.horizontal() + UP * (-move.horizontal().dot(normal) / normal.y)
                if not walking and result.velocity.y <= 0:
                    result.ground = hit
                continue
            if normal.y > -self.level and move.horizontal().dot(normal) < 0:
                result.wall = normal
            if normal.y > OVERLAP and not walking:
                result.steep = normal
            upright = normal.horizontal().normalized()
            if walking:
                move, normal = move.horizontal(), upright
            elif normal.y > 0 and _deflect(move, normal, []).y > max(move.y, 0):
                # Pushing at a steep slope must not climb it, so it stops the push as an upright wall would.
                move, result.velocity = _deflect(move, upright, []), _deflect(result.velocity, upright, [])
            move, result.velocity = _deflect(move, normal, planes), _deflect(result.velocity, normal, planes)
            planes.append(normal)
        return result

    def walk(self, solids: Sequence[Solid], feet: Vector3, velocity: Vector3, dt: float, floor: float) -> Move:
        """Move along the ground, whose last contact was at height `floor`, over a step if that gets further."""
        move = velocity * dt
        drop = max(self.step_height, move.length() * math.sqrt(1 - self.level**2) / self.level) + OVERLAP
        low = self.slide(solids, feet, move, velocity, walking=True)
        self.settle(solids, low, drop, floor + self.step_height)
        if low.wall is None or not self.step_height:
            return low
        raised = self.travel(solids, feet, UP * max(floor + self.step_height - feet.y, 0.0))
        high = self.slide(solids, raised, move, velocity, walking=True)
        self.settle(solids, high, high.feet.y - feet.y + drop, floor + self.step_height)
        climbed = high.ground is not None and high.ground.point.y <= floor + self.step_height + OVERLAP
        return high if climbed and (high.feet - low.feet).dot(move) > GRAZE * move.length() else low

    def settle(self, solids: Sequence[Solid], move: Move, drop: float, highest_edge: float = -math.inf) -> None:
        """Put the feet on ground within `drop` below, which may be the edge of a step up to `highest_edge`."""
        start, fall = move.feet + UP * (2 * GRAZE), UP * -(drop + 4 * GRAZE)
        move.ground = None
        if hit := self.sweep(solids, start, fall):
            on_step = hit.face.y >= self.level and hit.point.y <= highest_edge + OVERLAP
            if hit.normal.y >= self.level or on_step:
                move.feet, move.ground = start + fall * hit.part, hit
            elif -fall.y * hit.part < 10 * OVERLAP:
                move.steep = hit.normal

    def _axis(self, feet: Vector3) -> tuple[tuple[float, float, float], float]:
        return (feet.x, feet.y + self.radius, feet.z), self.height - 2 * self.radius


def _deflect(vector: Vector3, normal: Vector3, earlier: Sequence[Vector3]) -> Vector3:
    """Take out the part that goes into a surface; if the rest goes into an earlier one, follow their crease."""
    rest = vector - normal * min(vector.dot(normal), 0.0)
    for plane in earlier:
        if rest.dot(plane) < -1e-9:
            crease = plane.cross(normal).normalized()
            return crease * vector.dot(crease)
    return rest
