"""The solids that characters walk on and into. Each follows its entity's position and rotation."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from openrts.generic.character.stage import CharacterStage
from openrts.generic.entity import Component
from openrts.generic.errors import LARGEST, positive
from openrts.generic.vectors import Vector3

Floats = NDArray[np.float64]


class _Pose:
    def __init__(self, position: Vector3, rotation: Vector3) -> None:
        self.key = position, rotation
        self.origin = np.array([*position])
        (cx, sx), (cy, sy), (cz, sz) = ((math.cos(turn), math.sin(turn)) for turn in map(math.radians, rotation))
        yaw, pitch = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]]), np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
        self.axes = yaw @ pitch @ np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])

    def to_world(self, points: Floats) -> Floats:
        return np.asarray(points @ self.axes.T + self.origin)

    def to_local(self, points: Floats) -> Floats:
        return np.asarray((points - self.origin) @ self.axes)


def _box_corners(low: Iterable[float], high: Iterable[float]) -> Floats:
    return np.array(list(itertools.product(*zip(low, high, strict=True))), np.float64)


class Solid(Component, ABC):
    _extent: Floats

    @abstractmethod
    def _triangles(self, low: Vector3, high: Vector3) -> Floats:
        """At least those triangles of the surface that are in a box of the world, each wound to face outwards."""

    @abstractmethod
    def _encloses(self, point: Vector3) -> bool: ...

    def _refresh(self) -> None:
        """Catch up with the entity, and remember where the last step saw it."""
        self._before = self._pose
        if (key := self.entity._pose()) != self._pose.key:
            self._settle(_Pose(*key))

    def _settle(self, pose: _Pose) -> None:
        self._pose = pose
        corners = pose.to_world(self._extent)
        self._low, self._high = Vector3(*corners.min(0).tolist()), Vector3(*corners.max(0).tolist())

    def _meets(self, low: Vector3, high: Vector3) -> bool:
        own_low, own_high = self._low, self._high
        return (
            own_low.x <= high.x
            and low.x <= own_high.x
            and own_low.z <= high.z
            and low.z <= own_high.z
            and own_low.y <= high.y
            and low.y <= own_high.y
        )

    def _has_moved(self) -> bool:
        return self._before is not self._pose

    def _carry(self, point: Vector3) -> Vector3:
        """Return how far a point fixed to the solid has moved since the last step."""
        if not self._has_moved():
            return Vector3()
        return Vector3(*self._pose.to_world(self._before.to_local(np.array([*point]))).tolist()) - point

    def _turn(self) -> float:
        """Return how many degrees the solid has turned about the vertical since the last step."""
        change = self._pose.axes @ self._before.axes.T
        return math.degrees(math.atan2(change[0, 2] - change[2, 0], change[0, 0] + change[2, 2]))

    def _start(self) -> None:
        self._teleported()
        self.entity.world._stage(CharacterStage).solids[self] = None

    def _stop(self) -> None:
        del self.entity.world._stage(CharacterStage).solids[self]

    def _teleported(self) -> None:
        self._settle(_Pose(*self.entity._pose()))
        self._before = self._pose


class _ConvexSolid(Solid):
    def __init__(self, corners: Floats, faces: Iterable[tuple[int, ...]]) -> None:
        fans = [(face[0], *pair) for face in faces for pair in itertools.pairwise(face[1:])]
        self._extent, self._local = corners, corners[np.array(fans)]
        self._normals = np.cross(self._local[:, 1] - self._local[:, 0], self._local[:, 2] - self._local[:, 0])

    def _settle(self, pose: _Pose) -> None:
        super()._settle(pose)
        self._placed = pose.to_world(self._local)

    def _triangles(self, low: Vector3, high: Vector3) -> Floats:
        return self._placed

    def _encloses(self, point: Vector3) -> bool:
        local = self._pose.to_local(np.array([*point]))
        return bool((((local - self._local[:, 0]) * self._normals).sum(1) <= 0).all())


class Block(_ConvexSolid):
    """A block is a box centred on its entity: `width` along x, `height` along y and `depth` along z."""

    def __init__(self, width: float, height: float, depth: float) -> None:
        half = Vector3(positive("width", width), positive("height", height), positive("depth", depth)) * 0.5
        faces = (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)
        super().__init__(_box_corners(-half, half), faces)


class Ramp(_ConvexSolid):
    """A ramp is a wedge whose low edge is centred on its entity. It rises by `height` over `length`, towards -z."""

    def __init__(self, width: float, height: float, length: float) -> None:
        half, rise, run = positive("width", width) / 2, positive("height", height), positive("length", length)
        corners = np.array([(x, y, z) for x in (-half, half) for y, z in ((0, 0), (0, -run), (rise, -run))])
        super().__init__(corners, ((0, 2, 1), (3, 4, 5), (0, 3, 5, 2), (0, 1, 4, 3), (1, 2, 5, 4)))


class HeightField(Solid):
    """The terrain has the height `heights[row][column]` at x = column * cell and z = row * cell from its entity.

    It is solid down to its lowest point, and has no walls round its rim.
    """

    def __init__(self, heights: Iterable[Iterable[float]], cell: float = 1.0) -> None:
        self._cell = positive("cell", cell)
        rows = [list(row) for row in heights]
        if len(rows) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
            raise ValueError("a height field needs two or more rows of equal length, two or more")
        levels = np.array(rows, np.float64)
        if levels.ndim != 2 or not (np.abs(levels) <= LARGEST).all():
            raise ValueError("the heights of a height field must be finite numbers")
        z, x = np.indices(levels.shape) * self._cell
        self._points = np.stack([x, levels, z], axis=-1)
        self._extent = _box_corners(self._points.min((0, 1)), self._points.max((0, 1)))

    def _triangles(self, low: Vector3, high: Vector3) -> Floats:
        box = self._pose.to_local(_box_corners(low, high)) / self._cell
        (x0, _, z0), (x1, _, z1) = (np.maximum(each, 0).astype(np.int64) for each in (box.min(0), box.max(0) + 2))
        patch = self._pose.to_world(self._points[z0:z1, x0:x1])
        a, b, c, d = patch[:-1, :-1], patch[1:, :-1], patch[:-1, 1:], patch[1:, 1:]
        return np.stack([a, b, c, c, b, d], axis=2).reshape(-1, 3, 3)

    def _encloses(self, point: Vector3) -> bool:
        x, y, z = self._pose.to_local(np.array([*point])).tolist()
        (column, u), (row, v) = divmod(x / self._cell, 1), divmod(z / self._cell, 1)
        if not (0 <= row < self._points.shape[0] - 1 and 0 <= column < self._points.shape[1] - 1):
            return False
        (a, c), (b, d) = self._points[int(row) : int(row) + 2, int(column) : int(column) + 2, 1]
        surface = a + (c - a) * u + (b - a) * v if u + v <= 1 else d + (b - d) * (1 - u) + (c - d) * (1 - v)
        return bool(self._extent[0, 1] <= y < surface)
