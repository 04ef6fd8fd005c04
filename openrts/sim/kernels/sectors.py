"""The spatial index: which bodies are in each square of cells."""

import numpy as np
from numpy.typing import NDArray

from openrts.generic.jit import heapless_kernel, inner_kernel
from openrts.sim.kernels.field import GROUND, LEPTONS, SECTOR, Body, Field

# A body is filed by its centre, and only as a step ends, so its edge can be this far outside its sector.
_OVERHANG = 3 * LEPTONS


@inner_kernel
def sectors_across(field: Field) -> int:
    return field.clock[0].side // SECTOR + 1


@inner_kernel
def sector_span(field: Field, centre: int, radius: int) -> tuple[int, int]:
    """Return the range of sectors, along one axis, that can hold a body within `radius`."""
    first = (centre - radius - _OVERHANG) // (SECTOR * LEPTONS)
    last = (centre + radius + _OVERHANG) // (SECTOR * LEPTONS)
    return max(first, 0), min(last + 1, sectors_across(field))


@inner_kernel
def gap_squared(body: Body, x: int, y: int) -> int:
    """Measure from a point to the centre of the body's nearest cell."""
    across = max(abs(body.x - x) - body.half_width, 0)
    down = max(abs(body.y - y) - body.half_height, 0)
    return across * across + down * down


@heapless_kernel
def refile(field: Field, slot: int) -> None:
    """Bring the index up to date with a body's place and owner."""
    body = field.bodies[slot]
    if body.sector:
        old = field.sectors[body.sector]
        if old.first == slot:
            old.first = body.next_in_sector
        old.houses = 0
        link = old.first
        while link:
            other = field.bodies[link]
            if other.next_in_sector == slot:
                other.next_in_sector = body.next_in_sector
            old.houses |= other.house_bit
            link = other.next_in_sector
    body.sector = body.next_in_sector = 0
    if body.on_map:
        body.sector = sector_of(field, body)
        new = field.sectors[body.sector]
        body.next_in_sector = new.first
        new.first = slot
        new.houses |= body.house_bit


@inner_kernel
def sector_of(field: Field, body: Body) -> int:
    return 1 + body.y // (SECTOR * LEPTONS) * sectors_across(field) + body.x // (SECTOR * LEPTONS)


@heapless_kernel
def gather(field: Field, x: int, y: int, radius: int, found: NDArray[np.int64]) -> int:
    """Write the slots of the bodies within `radius` into `found`, and say how many there are."""
    count = 0
    top, bottom = sector_span(field, y, radius)
    left, right = sector_span(field, x, radius)
    for row in range(top, bottom):
        for column in range(left, right):
            link = field.sectors[1 + row * sectors_across(field) + column].first
            while link:
                body = field.bodies[link]
                if gap_squared(body, x, y) <= radius * radius:
                    found[count] = link
                    count += 1
                link = body.next_in_sector
    return count


@heapless_kernel
def nearest_walker(field: Field, x: int, y: int, radius: int, houses: int) -> int:
    """Return the squared distance to the nearest soldier or vehicle of those houses, or one over that of `radius`."""
    best = radius * radius + 1
    top, bottom = sector_span(field, y, radius)
    left, right = sector_span(field, x, radius)
    for row in range(top, bottom):
        for column in range(left, right):
            sector = field.sectors[1 + row * sectors_across(field) + column]
            link = sector.first if sector.houses & houses else 0
            while link:
                body = field.bodies[link]
                if body.house_bit & houses and body.bulk and body.altitude == GROUND:
                    best = min(best, gap_squared(body, x, y))
                link = body.next_in_sector
    return best
