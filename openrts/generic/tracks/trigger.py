"""A region of a track that reports the movers riding through it."""

import math
from collections import Counter
from typing import Any

from openrts.generic.entity import Component, Entity
from openrts.generic.errors import finite
from openrts.generic.events import Collision, TriggerEntered, TriggerExited, TriggerMovers
from openrts.generic.tracks.kernels import CAME_IN, STANDS
from openrts.generic.tracks.stage import TrackStage, Traffic, checked_track
from openrts.generic.tracks.track import Track


class Round:
    """A round counts laps while it is mounted as `world.round`."""

    def __init__(self) -> None:
        self.laps = 0
        self._laps_by_mover: Counter[Entity] = Counter()

    def laps_of(self, mover: Entity) -> int:
        """Count one mover's entries into lap triggers.

        Unlike `laps`, it counts those made while another stood there.
        """
        return self._laps_by_mover[mover]


class TrackTrigger(Component):
    """A track trigger is a box in track coordinates. Its edges belong to it, and a bound that is left out is open.

    It raises `TriggerEntered` for the first mover in and `TriggerExited` for the last one out. Along the track the
    test is swept over the step; across and up, it reads where the step ended. On a closed track, a `start` beyond
    `end` makes a region that spans the seam.
    """

    _traffic: Traffic
    _slot: int

    def __init__(
        self,
        track: Track,
        *,
        start: float | None = None,
        end: float | None = None,
        left: float | None = None,
        right: float | None = None,
        bottom: float | None = None,
        top: float | None = None,
        lap: bool = False,
    ) -> None:
        self._track = checked_track(track)
        self.lap = lap
        if track.closed:
            start, end = finite("start", start or 0), track.length if end is None else finite("end", end)
            span = end - start if end >= start else (end - start) % track.length
            start %= track.length
            end = start + span
        self._bounds = (
            *_interval("start", start, "end", end),
            *_interval("left", left, "right", right),
            *_interval("bottom", bottom, "top", top),
        )
        self._stepped = False
        self._destroyed_inside: Entity | None = None

    @property
    def track(self) -> Track:
        return self._track

    @property
    def inside(self) -> bool:
        """This says whether any mover stands in the region."""
        return bool(self.movers.inside)

    @property
    def movers(self) -> TriggerMovers:
        self._require_started()
        return TriggerMovers(self._traffic.marked(self, STANDS), self._traffic.marked(self, CAME_IN))

    def _report(
        self,
        first_in: Entity | None,
        last_out: Entity | None,
        last_to_vacate: Entity | None,
        *,
        was_vacant: bool,
        occupied: bool,
    ) -> None:
        world = self.entity.world
        if was_vacant and (left := last_to_vacate or self._destroyed_inside):
            world._emit(TriggerExited(self.entity, Collision(left)))
        if first_in and was_vacant:
            world._emit(TriggerEntered(self.entity, Collision(first_in)))
        if first_in and self.lap and world.round:
            world.round.laps += was_vacant
            world.round._laps_by_mover.update(self.movers.entered)
        if first_in and last_out and not occupied:
            world._emit(TriggerExited(self.entity, Collision(last_out)))
        self._stepped, self._destroyed_inside = True, None

    def _start(self) -> None:
        self._traffic = self.entity.world._stage(TrackStage).traffic(self.entity.area, self._track)
        self._traffic.add_trigger(self)

    def _stop(self) -> None:
        self._traffic.remove_trigger(self)

    def _dump(self) -> dict[str, Any]:
        dump: dict[str, Any] = {"track_trigger": {"inside": self.inside}}
        if self._stepped:
            dump["track_trigger_movers"] = self.movers.by_key()
        return dump


def _interval(low_name: str, low: float | None, high_name: str, high: float | None) -> tuple[float, float]:
    low = -math.inf if low is None else finite(low_name, low)
    high = math.inf if high is None else finite(high_name, high)
    if low > high:
        raise ValueError(f"{low_name} ({low:g}) must not be greater than {high_name} ({high:g})")
    return low, high
