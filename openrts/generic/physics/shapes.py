"""The shapes of rigid bodies, in metres, in the body's own frame."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass

from openrts.generic.errors import finite, positive
from openrts.generic.physics.geometry import Convex, rectangle


@dataclass(frozen=True)
class Circle:
    radius: float

    def __post_init__(self) -> None:
        positive("radius", self.radius)

    def _pieces(self) -> list[Convex]:
        return [Convex([(0.0, 0.0)], float(self.radius))]


@dataclass(frozen=True)
class Box:
    """A box is centred on its body."""

    width: float
    height: float

    def __post_init__(self) -> None:
        positive("width", self.width)
        positive("height", self.height)

    def _pieces(self) -> list[Convex]:
        return [rectangle(-self.width / 2, -self.height / 2, self.width / 2, self.height / 2)]


@dataclass(frozen=True)
class Capsule:
    """A capsule is upright and centred on its body. `height` includes both round ends."""

    radius: float
    height: float

    def __post_init__(self) -> None:
        finite("height", self.height, 2 * positive("radius", self.radius))

    def _pieces(self) -> list[Convex]:
        half = self.height / 2 - self.radius
        return [Convex([(0.0, -half), (0.0, half)] if half > 1e-9 else [(0.0, 0.0)], float(self.radius))]


class Tilemap:
    """A tile map has square tiles for a static, unturned body.

    Tile (0, 0) has its least corner at the body, and rows run along +y.

    A row is a string in which "#" is solid, or any sequence in which true values are.
    """

    def __init__(self, rows: Iterable[Iterable[object]], tile_size: float = 1.0) -> None:
        if isinstance(rows, str):
            raise TypeError("a tile map takes a list of rows, not one string")
        self._size = positive("tile_size", tile_size)
        self._rows = [[tile == "#" if isinstance(tile, str) else bool(tile) for tile in row] for row in rows]
        self._columns = max(map(len, self._rows), default=0)

    @property
    def tile_size(self) -> float:
        return self._size

    def is_solid(self, column: int, row: int) -> bool:
        return 0 <= row < len(self._rows) and 0 <= column < len(self._rows[row]) and self._rows[row][column]

    def _solid_at(self, x: float, y: float) -> bool:
        return self.is_solid(math.floor(x / self._size), math.floor(y / self._size))

    def _pieces(self) -> list[Convex]:
        """Return runs of tiles merged into rectangles, so that a floor has no seams to catch on."""
        pieces = []
        first_rows: dict[tuple[int, int], int] = {}
        for index, row in enumerate([*self._rows, []]):
            changes = [at for at, (a, b) in enumerate(itertools.pairwise([False, *row, False])) if a != b]
            runs = {run: first_rows.pop(run, index) for run in zip(changes[::2], changes[1::2], strict=True)}
            for (left, right), top in first_rows.items():
                pieces.append(rectangle(*(edge * self._size for edge in (left, top, right, index))))
            first_rows = runs
        return pieces


Shape = Circle | Box | Capsule | Tilemap
