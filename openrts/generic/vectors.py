"""Vectors. Wherever the layer takes one, a plain tuple will do."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from openrts.generic.errors import finite

__all__ = ["Vector2", "Vector3"]

Coordinates = Iterable[float]
Point = tuple[float, float]
Cell = tuple[int, int]


@dataclass(slots=True)
class Vector2:
    """This is a vector in the plane. Those that the layer returns are copies: changing one moves nothing."""

    x: float = 0.0
    y: float = 0.0

    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def normalize(self) -> float:
        """Scale to length 1 in place, and return the length that it had. The zero vector stays as it is."""
        if length := self.length():
            self.x, self.y = self.x / length, self.y / length
        return length

    def rotated(self, degrees: float) -> "Vector2":
        """Return a copy turned from +x towards +y."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return Vector2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    def distance(self, other: Coordinates) -> float:
        """Return the distance to another point. It can also be written `Vector2.distance(a, b)`."""
        return math.dist(tuple(self), tuple(other))

    def dot(self, other: Coordinates) -> float:
        """Return the dot product. It can also be written `Vector2.dot(a, b)`."""
        (x, y), (other_x, other_y) = self, other
        return x * other_x + y * other_y

    def __add__(self, other: Coordinates) -> "Vector2":
        x, y = other
        return Vector2(self.x + x, self.y + y)

    def __sub__(self, other: Coordinates) -> "Vector2":
        x, y = other
        return Vector2(self.x - x, self.y - y)

    def __mul__(self, scalar: float) -> "Vector2":
        return Vector2(self.x * scalar, self.y * scalar)

    __rmul__ = __mul__

    def __neg__(self) -> "Vector2":
        return Vector2(-self.x, -self.y)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))


@dataclass(frozen=True, slots=True)
class Vector3:
    """This is a vector in space, where +y is up."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def length(self) -> float:
        return math.hypot(self.x, self.y, self.z)

    def normalized(self) -> "Vector3":
        """Return a copy of length 1, or the zero vector."""
        length = self.length()
        return Vector3(self.x / length, self.y / length, self.z / length) if length else self

    def horizontal(self) -> "Vector3":
        return Vector3(self.x, 0.0, self.z)

    def dot(self, other: "Vector3") -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: "Vector3") -> "Vector3":
        return Vector3(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def __add__(self, other: Coordinates) -> "Vector3":
        x, y, z = other
        return Vector3(self.x + x, self.y + y, self.z + z)

    def __sub__(self, other: Coordinates) -> "Vector3":
        x, y, z = other
        return Vector3(self.x - x, self.y - y, self.z - z)

    def __mul__(self, scalar: float) -> "Vector3":
        return Vector3(self.x * scalar, self.y * scalar, self.z * scalar)

    __rmul__ = __mul__

    def __neg__(self) -> "Vector3":
        return Vector3(-self.x, -self.y, -self.z)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))


def checked_point(name: str, value: Coordinates) -> Point:
    """Return a finite point of the plane. Of three coordinates, such as an entity's position, z is dropped."""
    checked = checked_vector3(name, value)
    return checked.x, checked.y


def checked_direction(name: str, value: Coordinates) -> Point:
    x, y = checked_point(name, value)
    if (length := math.hypot(x, y)) < 1e-300:
        raise ValueError(f"{name} must not be the zero vector")
    return x / length, y / length


def checked_vector3(name: str, value: Coordinates) -> Vector3:
    """Return a finite vector in space. Of two coordinates, z is 0."""
    if not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a vector, not {value!r}")
    parts = [finite(name, part) for part in value]
    if len(parts) not in (2, 3):
        raise ValueError(f"{name} must have two or three coordinates, not {len(parts)}")
    return Vector3(*parts)
