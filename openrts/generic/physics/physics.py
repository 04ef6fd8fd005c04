"""What a game asks of an area's physics. Every argument is checked here, before it reaches native code."""

import math
from collections.abc import Iterable

from openrts.generic.entity import Entity
from openrts.generic.errors import SMALLEST, non_negative, positive, whole
from openrts.generic.physics import mover, queries
from openrts.generic.physics.body import Rigidbody
from openrts.generic.physics.geometry import Convex, rectangle
from openrts.generic.physics.joints import Joint, JointKind
from openrts.generic.physics.queries import HitResult
from openrts.generic.physics.stage import PhysicsStage
from openrts.generic.vectors import Coordinates, Vector2, checked_direction, checked_point
from openrts.generic.world import Area

MAX_NODES = 100_000


class Physics:
    """Its queries and paths look at the rigid bodies of one area; see `World.physics` and `Area.physics`.

    A method that is given bodies works in the area that they are in. An entity stands for its body.
    """

    def __init__(self, area: Area) -> None:
        self._area = area
        self._space = area.world._stage(PhysicsStage).space(area)

    def get_gravity(self) -> Vector2:
        return self._area.world.gravity

    def set_gravity(self, gravity: Coordinates) -> None:
        """Change the gravity of the whole world."""
        self._area.world.gravity = gravity

    def raycast(self, position: Coordinates, direction: Coordinates, distance: float) -> HitResult | None:
        """Return the first collider or trigger along a ray. A shape that the ray starts inside is not hit."""
        return next(iter(self.raycast_all(position, direction, distance)), None)

    def raycast_all(self, position: Coordinates, direction: Coordinates, distance: float) -> list[HitResult]:
        """Return every collider and trigger along a ray, nearest first."""
        return self._hits(position, 0.0, direction, distance)

    def circle_cast(
        self, origin: Coordinates, radius: float, direction: Coordinates, distance: float
    ) -> HitResult | None:
        """Return the first collider that a moving circle meets. It passes through triggers."""
        return next((hit for hit in self._hits(origin, radius, direction, distance) if not hit.is_trigger), None)

    def overlap_circle(self, center: Coordinates, radius: float, include_triggers: bool = False) -> list[Entity]:
        """Return the actors that overlap a circle, each once, in order of UID."""
        circle = Convex([checked_point("center", center)], non_negative("radius", radius))
        return queries.overlapping(self._space, circle, include_triggers)

    def overlap_box(
        self, center: Coordinates, width: float, height: float, include_triggers: bool = False
    ) -> list[Entity]:
        """Return the actors that overlap an unturned box, each once, in order of UID."""
        x, y = non_negative("width", width) / 2, non_negative("height", height) / 2
        box = rectangle(-x, -y, x, y).placed(checked_point("center", center))
        return queries.overlapping(self._space, box, include_triggers)

    def move_character(self, body: Rigidbody | Entity, delta: Coordinates) -> Vector2:
        """Move a kinematic body by up to `delta` against the colliders that its mask accepts; return the movement.

        A circle or capsule slides along what it meets. A box ignores its rotation and moves along x, then along y;
        to it, the faces of a tile map are one-sided. Start a mover clear of other colliders.

        Colliders beyond a gateway count once the body touches its `near` shape, or, without `can_collide_through`,
        the gateway itself. The next step carries the body over.
        """
        body = self._body(body)
        if body.kind != "kinematic" or body._collider is None:
            raise ValueError(f"{body.entity.key} needs a kinematic body with a collider to be moved as a character")
        moved = mover.allowed_move(body, checked_point("delta", delta))
        body.position += moved
        return moved

    def find_path(
        self, start: Coordinates, goal: Coordinates, cell: float, radius: float = 0.0, max_nodes: int = MAX_NODES
    ) -> list[Vector2]:
        """Return the waypoints after `start`, ending exactly at `goal`, or else at the nearest cell that was reached.

        Steps go eight ways and cut no corners. A static collider within `radius` of a cell's centre blocks it,
        except within `ceil(radius / cell) + 1` cells of either end, where a step into it costs as much as four.
        A cell whose centre is inside a collider never passes. At most `max_nodes` cells are expanded.
        """
        from openrts.generic.physics import paths  # late, since it loads numba

        first, last = checked_point("start", start), checked_point("goal", goal)
        return paths.find_path(self._space, first, last, *checked_grid(cell, radius, max_nodes))

    def path_regions(
        self, points: Iterable[Coordinates], cell: float, radius: float = 0.0, max_nodes: int = MAX_NODES
    ) -> list[int]:
        """Label each point's region under the rules of `find_path`: 1, 2, ... in order of first appearance.

        Equal labels are connected. A flood that `max_nodes` stops can split a region, but never joins two.
        """
        from openrts.generic.physics import paths  # late, since it loads numba

        checked = [checked_point("point", point) for point in points]
        return paths.path_regions(self._space, checked, *checked_grid(cell, radius, max_nodes))

    def connect_distance(
        self, a: Rigidbody | Entity, b: Rigidbody | Entity, anchor_a: Coordinates, anchor_b: Coordinates
    ) -> Joint:
        """Join two bodies with a rod between two points. It is rigid until it is given a spring, limits or a motor."""
        ends = checked_point("anchor_a", anchor_a), checked_point("anchor_b", anchor_b)
        if math.dist(*ends) < SMALLEST:
            raise ValueError("a distance joint needs two different anchors; a revolute joint pins one point")
        return Joint("distance", *self._pair(a, b), *ends)

    def connect_revolute(self, a: Rigidbody | Entity, b: Rigidbody | Entity, anchor: Coordinates) -> Joint:
        """Join two bodies with a hinge."""
        return self._connect("revolute", a, b, anchor)

    def connect_weld(self, a: Rigidbody | Entity, b: Rigidbody | Entity, anchor: Coordinates) -> Joint:
        """Join two bodies with a weld, rigid until it is given a spring."""
        return self._connect("weld", a, b, anchor)

    def connect_prismatic(
        self, a: Rigidbody | Entity, b: Rigidbody | Entity, anchor: Coordinates, axis: Coordinates
    ) -> Joint:
        """Join two bodies with a slider along an axis that turns with `a`."""
        return self._connect("prismatic", a, b, anchor, axis)

    def connect_wheel(
        self, a: Rigidbody | Entity, b: Rigidbody | Entity, anchor: Coordinates, axis: Coordinates
    ) -> Joint:
        """`b` spins freely and rides along an axis of `a`, on a spring of 4 Hz with a damping ratio of 0.7."""
        return self._connect("wheel", a, b, anchor, axis)

    def connect_motor(self, a: Rigidbody | Entity, b: Rigidbody | Entity) -> Joint:
        """Drive `b` towards its present offset and angle from `a`, with up to 1000 N until `set_motor` is called."""
        return self._connect("motor", a, b, self._body(b).position)

    def _hits(self, origin: Coordinates, radius: float, direction: Coordinates, distance: float) -> list[HitResult]:
        start, way = checked_point("origin", origin), checked_direction("direction", direction)
        return queries.hits(self._space, start, non_negative("radius", radius), way, non_negative("distance", distance))

    def _connect(
        self,
        kind: JointKind,
        a: Rigidbody | Entity,
        b: Rigidbody | Entity,
        anchor: Coordinates,
        axis: Coordinates = (1.0, 0.0),
    ) -> Joint:
        point = checked_point("anchor", anchor)
        return Joint(kind, *self._pair(a, b), point, point, checked_direction("axis", axis))

    def _pair(self, a: Rigidbody | Entity, b: Rigidbody | Entity) -> tuple[Rigidbody, Rigidbody]:
        first, second = self._body(a), self._body(b)
        if first is second:
            raise ValueError("a joint needs two different bodies")
        if first.entity.area is not second.entity.area:
            raise ValueError(f"{first.entity.key} and {second.entity.key} are in different areas")
        return first, second

    def _body(self, given: Rigidbody | Entity) -> Rigidbody:
        body = given.get(Rigidbody) if isinstance(given, Entity) else given
        if not isinstance(body, Rigidbody):
            raise TypeError(f"expected a Rigidbody or an entity that has one, not {given!r}")
        if body.entity.world is not self._area.world:
            raise ValueError(f"{body.entity.key} is not in this world")
        return body


def checked_grid(cell: float, radius: float, max_nodes: int) -> tuple[float, float, int]:
    return positive("cell", cell), non_negative("radius", radius), whole("max_nodes", max_nodes)
