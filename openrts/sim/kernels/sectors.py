"""The spatial index: which bodies are in each square of cells."""

import numpy as np
from numpy.typing import NDArray

from openrts.generic.jit import kernel
from openrts.sim.kernels.field import LEPTONS, SECTOR, Body, Field

# A body is filed by its centre, and only as a step ends, so its edge can be this far outside its sector.
_OVERHANG = 3 * LEPTONS


@kernel
def sectors_across(field: Field) -> int:
    return field.clock[0].side // SECTOR + 1


@kernel
def sector_span(field: Field, centre: int, radius: int) -> tuple[int, int]:
    """The range of sectors, along one axis, that can hold a body within `radius`."""
    first = (centre - radius - _OVERHANG) // (SECTOR * LEPTONS)
    last = (centre + radius + _OVERHANG) // (SECTOR * LEPTONS)
    return max(first, 0), min(last + 1, sectors_across(field))


@kernel
def gap_squared(body: Body, x: int, y: int) -> int:
    """From a point to the centre of the body's nearest cell."""
    across = max(abs(body.x - x) - body.half_width, 0)
    down = max(abs(body.y - y) - body.half_height, 0)
    return across * across + down * down


@kernel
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


@kernel
def sector_of(field: Field, body: Body) -> int:
    return 1 + body.y // (SECTOR * LEPTONS) * sectors_across(field) + body.x // (SECTOR * LEPTONS)


@kernel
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
