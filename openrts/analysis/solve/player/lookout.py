"""The one jitted loop of the player: finding who is under threat, which he asks at every glance."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from openrts.generic.jit import kernel


@kernel
def find_threats(
    bodies: Any, prey: NDArray[np.int64], margin: int, chase: int, air: int, found: NDArray[np.int64]
) -> int:
    """Write a row for each body that has some of the prey within its range and a margin, and say how many there are.

    A row holds the body's slot and the index of the nearest such prey. `chase` is added for the one that it is after.
    """
    houses = 0
    for slot in prey:
        houses |= bodies[slot].house_bit
    count = 0
    for slot in range(1, len(bodies)):
        foe = bodies[slot]
        if not (foe.on_map and foe.foes & houses and (foe.scan_range or foe.target)):
            continue
        nearest, least = -1, math.inf
        for index in range(len(prey)):
            other = bodies[prey[index]]
            reach = foe.air_range if other.altitude == air else foe.ground_range
            if foe.touches and foe.target == prey[index]:  # It is walking in, to capture or to mine.
                reach = chase
            limit = reach + margin + other.half_width + (chase if foe.target == prey[index] else 0)
            gap = (foe.x - other.x) ** 2 + (foe.y - other.y) ** 2
            if reach and other.on_map and foe.foes & other.house_bit and gap <= limit * limit and gap < least:
                nearest, least = index, gap
        if nearest >= 0:
            found[count, 0], found[count, 1] = slot, nearest
            count += 1
    return count
