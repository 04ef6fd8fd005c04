"""The track step, over arrays: one column for each mover, and one row for each trigger."""

import numpy as np
from numpy.typing import NDArray

from openrts.generic.grid import Bytes
from openrts.generic.jit import inline_kernel, kernel
from openrts.generic.sweep import INSIDE, OUTSIDE, sweep

Floats = NDArray[np.float64]

# Rows of the movers' table. The last step began at the distance BEFORE and covered TRAVEL.
DISTANCE, LATERAL, HEIGHT, SPEED, RISE, AIRBORNE, BEFORE, TRAVEL, MOVER_FIELDS = range(9)
# Bits of what a trigger knows about a mover.
STANDS, CAME_IN = 1, 2
# A trigger's report names the first mover in, the last one out, and the last to leave of those that stood in it after
# the step before (each -1 if there is none). It also says whether those were all gone before the first came in, and
# how many stand in it.
FIRST_IN, LAST_OUT, LAST_TO_VACATE, WAS_VACANT, STANDING, REPORT_FIELDS = range(6)
# Times are parts of the step. These two lie before it and after it.
_EARLIER, _LATER = -1.0, 2.0

_sweep = kernel(sweep)


@kernel
def advance(movers: Floats, count: int, length: float, closed: bool, gravity: float, dt: float) -> None:
    """Carry each mover along the track, and through the air if it has jumped."""
    for mover in range(count):
        before = movers[DISTANCE, mover]
        travel = movers[SPEED, mover] * dt
        after = before + travel
        if not 0 <= after < length:
            if closed:
                after %= length
                travel = min(max(travel, -length), length)
            else:
                after = min(max(after, 0.0), length)
                travel = after - before
        movers[BEFORE, mover], movers[DISTANCE, mover], movers[TRAVEL, mover] = before, after, travel
        if movers[AIRBORNE, mover]:
            movers[HEIGHT, mover] += (movers[RISE, mover] - gravity * dt / 2) * dt
            movers[RISE, mover] -= gravity * dt
            if movers[HEIGHT, mover] <= 0:
                movers[HEIGHT, mover] = movers[RISE, mover] = movers[AIRBORNE, mover] = 0.0


@kernel
def _time_of(edge: float, before: float, travel: float, lap: float) -> float:
    """Return the part of the step after which a mover crossed an edge, or 0 if it did not cross it."""
    if travel == 0:
        return 0.0
    ahead = edge - before if travel > 0 else before - edge
    if lap:
        ahead %= lap
    return ahead / abs(travel) if 0 <= ahead <= abs(travel) else 0.0


@inline_kernel
def _meet(region: tuple[float, float, float, float], lap: float, before: float, after: float, across: float) -> int:
    start, end, left, right = region
    met = _sweep(start, end, left, right, before, after, across)
    if lap:
        met = max(met, _sweep(start - lap, end - lap, left, right, before, after, across))
        met = max(met, _sweep(start + lap, end + lap, left, right, before, after, across))
    return met


@kernel
def report_triggers(
    movers: Floats, count: int, lap: float, bounds: Floats, marks: Bytes, report: NDArray[np.int64]
) -> None:
    """Test every mover against every trigger. `lap` is the length of a closed track, or 0."""
    for trigger in range(len(bounds)):
        region = start, end, _, _ = bounds[trigger, 0], bounds[trigger, 1], bounds[trigger, 2], bounds[trigger, 3]
        bottom, top = bounds[trigger, 4], bounds[trigger, 5]
        first_in, last_out, last_to_vacate, standing = -1, -1, -1, 0
        earliest, latest, vacated = _LATER, _EARLIER, _EARLIER
        for mover in range(count):
            before, after, travel = movers[BEFORE, mover], movers[DISTANCE, mover], movers[TRAVEL, mover]
            across, is_level = movers[LATERAL, mover], bottom <= movers[HEIGHT, mover] <= top
            met = _meet(region, lap, after - travel, after, across) if is_level else OUTSIDE
            if met == OUTSIDE and not marks[trigger, mover]:
                continue
            stood = (marks[trigger, mover] & STANDS) != 0
            # The game's code may have put it elsewhere since the last step, and then it left before this one.
            began_inside = stood and is_level and _meet(region, lap, before, before, across) == INSIDE
            came_in = met != OUTSIDE and not began_inside
            marks[trigger, mover] = (STANDS if met == INSIDE else 0) | (CAME_IN if came_in else 0)
            entry_time = _time_of(start if travel > 0 else end, before, travel, lap) if came_in else _LATER
            if entry_time < earliest:
                first_in, earliest = mover, entry_time
            exit_time = _LATER if met == INSIDE else _time_of(end if travel > 0 else start, before, travel, lap)
            standing += met == INSIDE
            if met != INSIDE and (began_inside or came_in) and exit_time >= latest:
                last_out, latest = mover, exit_time
            stood_until = exit_time if began_inside else _EARLIER
            if stood and stood_until >= vacated:
                last_to_vacate, vacated = mover, stood_until
        report[trigger, FIRST_IN], report[trigger, LAST_OUT], report[trigger, STANDING] = first_in, last_out, standing
        report[trigger, LAST_TO_VACATE], report[trigger, WAS_VACANT] = last_to_vacate, vacated < earliest
