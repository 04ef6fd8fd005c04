"""Where walkers and drivers can get to, at the most generous: with walls open and bridges mended."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from openrts.scenario import Cell, MovementZone, ObjectType, Scenario, SpeedType
from openrts.scenario.passability import regions

_MOVERS = ((MovementZone.INFANTRY, SpeedType.FOOT), (MovementZone.AMPHIBIOUS_DESTROYER, SpeedType.HOVER))
_NEARBY = 3  # cells: an order to go to a blocked cell ends beside it


class Terrain:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._regions: dict[tuple[MovementZone, SpeedType], NDArray[np.int32]] = {}

    @cached_property
    def is_known(self) -> bool:
        return not self._scenario.grid.terrain_guessed

    def regions(self, zone: MovementZone, speed_type: SpeedType) -> NDArray[np.int32]:
        if (zone, speed_type) not in self._regions:
            labels = regions(self._scenario, zone, speed_type, open_walls=True, mend_bridges=True)
            self._regions[zone, speed_type] = labels
        return self._regions[zone, speed_type]

    def is_playable(self, cell: Cell) -> bool:
        return self._scenario.on_playfield(cell) and bool(self._scenario.grid.visible[cell[1], cell[0]])

    def is_cut_off(self, start: Cell, goal: Cell, mover: ObjectType) -> bool:
        """A goal outside the playable area never is: it sends a team off the map by any way."""
        if not (self._scenario.on_playfield(start) and self.is_playable(goal)):
            return False
        labels = self.regions(mover.movement_zone, mover.speed_type)
        origins = _labels_near(labels, [start])
        return bool(origins) and origins.isdisjoint(_labels_near(labels, [goal]))

    @cached_property
    def _reachable(self) -> NDArray[np.bool_]:
        """These are the regions where something starts, can be delivered to a waypoint or can come in at the edge."""
        scenario = self._scenario
        starts = [each.cell for each in scenario.objects] + [each.cell for each in scenario.waypoints.values()]
        reachable = np.zeros_like(scenario.grid.playfield)
        for mover in _MOVERS:
            labels = self.regions(*mover)
            entered = _labels_near(labels, filter(scenario.on_playfield, starts))
            entered.update(np.unique(labels[0][~scenario.grid.visible]).tolist())
            reachable |= np.isin(labels, list(entered - {0})).any(axis=0)
        return reachable

    def can_reach(self, cell: Cell) -> bool:
        return self._scenario.on_playfield(cell) and bool(self._reachable[cell[1], cell[0]])


def _labels_near(labels: NDArray[np.int32], cells: Iterable[Cell]) -> set[int]:
    found: set[int] = set()
    for x, y in cells:
        near = labels[:, max(y - _NEARBY, 0) : y + _NEARBY + 1, max(x - _NEARBY, 0) : x + _NEARBY + 1]
        found.update(near.ravel().tolist())
    return found - {0}
