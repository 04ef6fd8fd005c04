"""A point that rides a track."""

import math
from typing import Any

import numpy as np

from openrts.generic.entity import Placer
from openrts.generic.errors import LARGEST, finite, non_negative
from openrts.generic.tracks.kernels import AIRBORNE, DISTANCE, HEIGHT, LATERAL, MOVER_FIELDS, RISE, SPEED, Floats
from openrts.generic.tracks.stage import TrackStage, Traffic, checked_track
from openrts.generic.tracks.track import Track
from openrts.generic.vectors import Vector3


class TrackMover(Placer):
    """A track mover carries its entity along a track at `speed`.

    It stops at the ends of an open track and laps a closed one.
    """

    _traffic: Traffic
    _slot: int

    def __init__(
        self, track: Track, *, distance: float = 0.0, speed: float = 0.0, lateral: float = 0.0, height: float = 0.0
    ) -> None:
        self._track = checked_track(track)
        self._first_fields = np.zeros(MOVER_FIELDS)
        self.distance, self.speed, self.lateral, self.height = distance, speed, lateral, height

    @property
    def track(self) -> Track:
        return self._track

    @property
    def distance(self) -> float:
        """The mover is this many metres along the centreline. Setting it passes none of the ground between."""
        return float(self._fields()[DISTANCE])

    @distance.setter
    def distance(self, distance: float) -> None:
        self._fields()[DISTANCE] = self._track._confine(finite("distance", distance))

    @property
    def speed(self) -> float:
        """The speed is in metres a second. Below 0 it rides backwards."""
        return float(self._fields()[SPEED])

    @speed.setter
    def speed(self, speed: float) -> None:
        self._fields()[SPEED] = finite("speed", speed)

    @property
    def lateral(self) -> float:
        """The mover is this many metres to the right of the centreline."""
        return float(self._fields()[LATERAL])

    @lateral.setter
    def lateral(self, lateral: float) -> None:
        self._fields()[LATERAL] = finite("lateral", lateral)

    @property
    def height(self) -> float:
        """The mover is this many metres above the surface. Setting it ends a jump and holds the mover there."""
        return float(self._fields()[HEIGHT])

    @height.setter
    def height(self, height: float) -> None:
        self._fields()[[HEIGHT, RISE, AIRBORNE]] = finite("height", height), 0, 0

    def jump(self, height: float) -> None:
        """Rise by `height` metres under the world's gravity, and fall to the surface. In the air it does nothing."""
        rise = math.sqrt(2 * self.entity.world.gravity.length() * non_negative("height", height))
        if not self._fields()[AIRBORNE]:
            self._fields()[[RISE, AIRBORNE]] = rise, 1

    def _fields(self) -> Floats:
        if self._entity is None and self.alive:
            return self._first_fields
        self._require_started()
        return self._traffic.table[:, self._slot]

    def _start(self) -> None:
        self._traffic = self.entity.world._stage(TrackStage).traffic(self.entity.area, self._track)
        self._traffic.add_mover(self, self._first_fields)

    def _stop(self) -> None:
        super()._stop()
        self._traffic.remove_mover(self)

    def _pose(self) -> tuple[Vector3, Vector3]:
        ahead = self._track.direction_at(self.distance)
        pitch, yaw = math.atan2(ahead.y, ahead.horizontal().length()), math.atan2(-ahead.x, -ahead.z)
        position = self._track.point_at(self.distance, self.lateral, min(self.height, LARGEST))
        return position, Vector3(math.degrees(pitch), math.degrees(yaw), 0.0)

    def _place(self, position: Vector3, rotation: Vector3) -> None:
        raise ValueError(f"{self.entity.key} rides a track: set its mover's distance, lateral or height instead")

    def _dump(self) -> dict[str, Any]:
        return {"track_mover": {name: getattr(self, name) for name in ("distance", "speed", "lateral", "height")}}
