"""The arrays behind each track's movers and triggers, and the part of the step that runs them."""

from typing import TYPE_CHECKING

import numpy as np

from openrts.generic.entity import Entity
from openrts.generic.tracks import kernels
from openrts.generic.tracks.track import Track
from openrts.generic.world import TRACKS, Area, World

if TYPE_CHECKING:
    from openrts.generic.tracks.mover import TrackMover
    from openrts.generic.tracks.trigger import TrackTrigger


class Traffic:
    """It holds all that is on one track in one area. A mover's `_slot` is its column, and a trigger's is its row."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self.movers: list[TrackMover] = []
        self.triggers: list[TrackTrigger] = []
        self.table = np.zeros((kernels.MOVER_FIELDS, 8))
        self.bounds = np.zeros((0, 6))
        self.marks = np.zeros((0, 8), np.uint8)

    def add_mover(self, mover: "TrackMover", fields: kernels.Floats) -> None:
        mover._slot = len(self.movers)
        if mover._slot == self.table.shape[1]:
            self.table = np.hstack([self.table, np.zeros_like(self.table)])
            self.marks = np.hstack([self.marks, np.zeros_like(self.marks)])
        self.table[:, mover._slot], self.marks[:, mover._slot] = fields, 0
        self.movers.append(mover)

    def remove_mover(self, mover: "TrackMover") -> None:
        for row in np.flatnonzero(self.marks[:, mover._slot] & kernels.STANDS):
            self.triggers[row]._destroyed_inside = mover.entity
        last = self.movers.pop()
        if last is not mover:
            slot = mover._slot
            self.table[:, slot], self.marks[:, slot] = self.table[:, last._slot], self.marks[:, last._slot]
            self.movers[slot], last._slot = last, slot

    def add_trigger(self, trigger: "TrackTrigger") -> None:
        trigger._slot = len(self.triggers)
        self.triggers.append(trigger)
        self.bounds = np.vstack([self.bounds, trigger._bounds])
        self.marks = np.vstack([self.marks, np.zeros(self.marks.shape[1], np.uint8)])

    def remove_trigger(self, trigger: "TrackTrigger") -> None:
        self.bounds, self.marks = np.delete(self.bounds, trigger._slot, 0), np.delete(self.marks, trigger._slot, 0)
        del self.triggers[trigger._slot]
        for slot, each in enumerate(self.triggers):
            each._slot = slot

    def marked(self, trigger: "TrackTrigger", bit: int) -> list[Entity]:
        slots = np.flatnonzero(self.marks[trigger._slot, : len(self.movers)] & bit)
        return sorted((self.movers[slot].entity for slot in slots), key=lambda entity: entity.uid)

    def step(self, gravity: float, dt: float) -> None:
        track, count = self.track, len(self.movers)
        report = np.empty((len(self.triggers), kernels.REPORT_FIELDS), np.int64)
        kernels.advance(self.table, count, track.length, track.closed, gravity, dt)
        lap = track.length if track.closed else 0.0
        kernels.report_triggers(self.table, count, lap, self.bounds, self.marks, report)
        for trigger, (*slots, was_vacant, standing) in zip(self.triggers, report.tolist(), strict=True):
            first_in, last_out, last_to_vacate = map(self._entity_at, slots)
            trigger._report(first_in, last_out, last_to_vacate, was_vacant=was_vacant > 0, occupied=standing > 0)

    def _entity_at(self, slot: int) -> Entity | None:
        return self.movers[slot].entity if slot >= 0 else None


class TrackStage:
    order = TRACKS

    def __init__(self, world: World) -> None:
        self._world = world
        self._traffic: dict[tuple[Area, Track], Traffic] = {}

    def traffic(self, area: Area, track: Track) -> Traffic:
        if (area, track) not in self._traffic:
            self._traffic[area, track] = Traffic(track)
        return self._traffic[area, track]

    def step(self) -> None:
        self._traffic = {key: each for key, each in self._traffic.items() if each.movers or each.triggers}
        for traffic in self._traffic.values():
            traffic.step(self._world.gravity.length(), self._world.dt)


def checked_track(track: Track) -> Track:
    if not isinstance(track, Track):
        raise TypeError(f"expected a Track, not {track!r}")
    return track
