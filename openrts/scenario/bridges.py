"""This module finds the bridges among a map's overlays."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from openrts.formats.ini import Section
from openrts.formats.values import parse_ranges
from openrts.scenario.records import Cell

DECK_RISE = 4  # height levels from the ground to a high bridge's deck
_LONGEST_GAP = 64


class BridgeOverlays(NamedTuple):
    """These are the overlay numbers that a game takes for each part of a bridge."""

    high_along_x: list[int]
    high_along_y: list[int]
    low: list[int]
    low_fallen: list[int]
    low_ends: list[int]

    @classmethod
    def read(cls, section: Section) -> Self:
        return cls(*(parse_ranges(section.get_str(name.title().replace("_", ""))) for name in cls._fields))


@dataclass(frozen=True, slots=True)
class Bridge:
    """A bridge is one span, which falls and is mended as a whole."""

    high: bool
    cells: tuple[Cell, ...]
    fallen: tuple[Cell, ...]  # those of `cells` that are down when the map starts
    heads: tuple[Cell, ...]  # the firm ground at its ends
    along: Cell | None = None  # a high bridge's direction, (1, 0) or (0, 1)
    height: int = 0  # of a high bridge's deck


def find_bridges(
    overlay: NDArray[np.uint8], height: NDArray[np.uint8], field: NDArray[np.bool_], parts: BridgeOverlays
) -> list[Bridge]:
    """`overlay` must be blank off the playfield, `field`."""
    kinds = np.bincount(overlay.ravel(), minlength=256)
    bridges: list[Bridge] = []
    for marks, along in ((parts.high_along_x, (1, 0)), (parts.high_along_y, (0, 1))):
        if kinds[marks].any():
            bridges += _high_bridges(np.isin(overlay, marks), height, field, along)
    if kinds[parts.low].any():
        bridges += _low_bridges(overlay, parts)
    return bridges


def _cells(mask: NDArray[np.bool_]) -> list[Cell]:
    ys, xs = np.nonzero(mask)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def _high_bridges(
    marks: NDArray[np.bool_], height: NDArray[np.uint8], field: NDArray[np.bool_], along: Cell
) -> Iterator[Bridge]:
    dx, dy = along
    marked = set(_cells(marks))
    taken: set[Cell] = set()

    def reach(start: Cell, sign: int, level: int) -> tuple[list[Cell], list[Cell]]:
        """Return the middle lane beyond `start`, over any fallen part, and the head that it ends at, if any."""
        lane: list[Cell] = []
        standing = 0
        x, y = start
        while len(lane) - standing < _LONGEST_GAP:
            x, y = x + sign * dx, y + sign * dy
            if not field[y, x] or (x, y) in taken:
                break
            if (x, y) in marked:
                standing = len(lane) + 1
            elif height[y, x] == level:
                return lane, [(x, y)]
            elif height[y, x] > level:
                break
            lane.append((x, y))
        return lane[:standing], []

    def widened(lane: list[Cell]) -> tuple[Cell, ...]:
        cells = ((x + side * dy, y + side * dx) for x, y in lane for side in (-1, 0, 1))
        return tuple((x, y) for x, y in cells if field[y, x])

    for start in sorted(marked):
        if start not in taken:
            level = min(int(height[start[1], start[0]]) + DECK_RISE, 255)
            (before, first_head), (after, last_head) = reach(start, -1, level), reach(start, 1, level)
            lane = [*reversed(before), start, *after]
            taken.update(lane)
            fallen = [cell for cell in lane if cell not in marked]
            yield Bridge(True, widened(lane), widened(fallen), widened(first_head + last_head), along, level)


def _low_bridges(overlay: NDArray[np.uint8], parts: BridgeOverlays) -> Iterator[Bridge]:
    left = set(_cells(np.isin(overlay, parts.low)))
    for start in sorted(left):
        if start not in left:
            continue
        left.remove(start)
        cells, heads = [start], set()
        for x, y in cells:  # grows as it is walked
            for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if near in left:
                    left.remove(near)
                    cells.append(near)
                elif int(overlay[near[1], near[0]]) in parts.low_ends:
                    heads.add(near)
        cells.sort()
        fallen = tuple((x, y) for x, y in cells if overlay[y, x] in parts.low_fallen)
        yield Bridge(False, tuple(cells), fallen, tuple(sorted(heads)))
