"""What happens when a solid moves into a character."""

from collections.abc import Sequence

from openrts.generic.character.capsule import OVERLAP, UP, SweptCapsule
from openrts.generic.character.solids import Solid
from openrts.generic.vectors import Vector3


class Squeeze:
    """It pushes the capsule out of solids where there is room, and remembers those that it stays stuck in.

    `stuck` maps each of these to the way that it pushes. They stop nothing, so that the character can walk out.
    """

    def __init__(self, capsule: SweptCapsule) -> None:
        self._capsule = capsule
        self.stuck: dict[Solid, Vector3] = {}
        self.closing: Solid | None = None

    def resolve(self, solids: Sequence[Solid], feet: Vector3, carrier: Solid | None) -> Vector3:
        """Return where the feet end up. `carrier` is the ground whose move the capsule has already followed."""
        capsule, was_stuck = self._capsule, self.stuck
        self.closing = None
        intruders: dict[Solid, tuple[Vector3, float]] = {}
        for solid in solids:
            way = capsule.way_out(solid, feet)
            motion = solid._carry(feet)
            if solid in was_stuck:
                way = way and was_stuck[solid]
            elif solid._has_moved() and (way or solid is not carrier):
                # Seen from the solid, it is the capsule that moved; so not even a fast one can skip over it.
                hit = capsule.sweep([solid], feet + motion, -motion)
                way = hit.normal if hit else way
            if way:
                intruders[solid] = UP if way.y >= capsule.level else way, motion.dot(way)
        self.stuck = {}
        for solid, (way, advance) in intruders.items():
            others = [each for each in solids if each is not solid and each not in was_stuck]
            push = way * self._depth(solid, feet, way, advance)
            pushed = capsule.travel(others, feet, push)
            if -capsule.level < way.y < 0 and pushed != feet + push:
                # A leaning wall presses partly down, where the floor is; there may be room straight ahead of it.
                ahead = way.horizontal().normalized()
                push = ahead * self._depth(solid, feet, ahead, advance)
                pushed = capsule.travel(others, feet, push)
            if (feet + push - pushed).length() > OVERLAP:
                self.stuck[solid] = way
            if solid not in was_stuck or solid not in self.stuck:
                feet = pushed
            # Ground that rises under the feet only lifts, until there is no room above.
            if advance > 1e-9 and (solid in self.stuck or way is not UP):
                self.closing = self.closing or solid
        return feet

    def _depth(self, solid: Solid, feet: Vector3, way: Vector3, advance: float) -> float:
        """Return how far the capsule must go to be clear, found by coming back at the solid from outside it."""
        far = (solid._high - solid._low).length() + self._capsule.height + abs(advance)
        back = min(abs(advance) + self._capsule.radius, far)
        while back < far and self._capsule.way_out(solid, feet + way * back):
            back *= 2
        hit = self._capsule.sweep([solid], feet + way * back, way * -back)
        return back * (1 - hit.part) if hit else 0.0
