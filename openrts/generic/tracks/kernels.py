"""The track step, over arrays: one column for each mover, and one row for each trigger."""

import numpy as np
from numpy.typing import NDArray

from openrts.generic.grid import Bytes
from openrts.generic.jit import kernel
from openrts.generic.sweep import INSIDE, OUTSIDE, sweep

Floats = NDArray[np.float64]

# Rows of the movers' table. TRAVEL is the ground that the last step covered.
DISTANCE, LATERAL, HEIGHT, SPEED, RISE, AIRBORNE, TRAVEL, MOVER_FIELDS = range(8)
# Bits of what a trigger knows about a mover.
STANDS, CAME_IN = 1, 2
# Columns of a trigger's report: the first mover in and the last one out (or -1), and how many stand in it.
FIRST_IN, LAST_OUT, STANDING, REPORT_FIELDS = range(4)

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
        movers[DISTANCE, mover], movers[TRAVEL, mover] = after, travel
        if movers[AIRBORNE, mover]:
            movers[HEIGHT, mover] += (movers[RISE, mover] - gravity * dt / 2) * dt
            movers[RISE, mover] -= gravity * dt
            if movers[HEIGHT, mover] <= 0:
                movers[HEIGHT, mover] = movers[RISE, mover] = movers[AIRBORNE, mover] = 0.0


@kernel
def _time_of(edge: float, before: float, travel: float, lap: float) -> float:
    """The part of the step after which a mover crossed an edge; 0 if it did not cross it."""
    if travel == 0:
        return 0.0
    ahead = edge - before if travel > 0 else before - edge
    if lap:
        ahead %= lap
    return ahead / abs(travel) if 0 <= ahead <= abs(travel) else 0.0


@kernel
def report_triggers(
    movers: Floats, count: int, lap: float, bounds: Floats, marks: Bytes, report: NDArray[np.int64]
) -> None:
    """Test every mover against every trigger. `lap` is the length of a closed track, or 0."""
    for trigger in range(len(bounds)):
        start, end, left, right = bounds[trigger, 0], bounds[trigger, 1], bounds[trigger, 2], bounds[trigger, 3]
        bottom, top = bounds[trigger, 4], bounds[trigger, 5]
        first_in, earliest, last_out, latest, standing = -1, 2.0, -1, -1.0, 0
        for mover in range(count):
            after, travel, across = movers[DISTANCE, mover], movers[TRAVEL, mover], movers[LATERAL, mover]
            before = after - travel
            met = OUTSIDE
            if bottom <= movers[HEIGHT, mover] <= top:
                met = _sweep(start, end, left, right, before, after, across)
                if lap:
                    met = max(met, _sweep(start - lap, end - lap, left, right, before, after, across))
                    met = max(met, _sweep(start + lap, end + lap, left, right, before, after, across))
            if met == OUTSIDE and not marks[trigger, mover]:
                continue
            stood = (marks[trigger, mover] & STANDS) != 0
            came_in = met != OUTSIDE and not stood
            marks[trigger, mover] = (STANDS if met == INSIDE else 0) | (CAME_IN if came_in else 0)
            if came_in:
                time = _time_of(start if travel > 0 else end, before, travel, lap)
                if time < earliest:
                    first_in, earliest = mover, time
            if met == INSIDE:
                standing += 1
            elif stood or came_in:
                time = _time_of(end if travel > 0 else start, before, travel, lap)
                if time >= latest:
                    last_out, latest = mover, time
        report[trigger, FIRST_IN], report[trigger, LAST_OUT], report[trigger, STANDING] = first_in, last_out, standing
