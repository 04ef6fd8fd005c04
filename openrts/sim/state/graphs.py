"""The graphs that bodies walk on, worked out from the terrain as it stands."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from openrts.generic.regions import join_regions, label_regions
from openrts.scenario import Land, MovementZone, Scenario
from openrts.scenario.passability import Passability, passability
from openrts.sim.state.catalogue import ON_RAILS, WAYS

WALL_COST = 30  # a wall is worth shooting through to save this many cells
_OFF_RAILS_COST = 12  # guessed terrain doesn't know every piece of track, so trains prefer rails and don't need them
_WALL_BREAKERS = {MovementZone.DESTROYER, MovementZone.AMPHIBIOUS_DESTROYER, MovementZone.INFANTRY_DESTROYER}
_SURVEYS_KEPT = 24  # enough for the graphs of a mission, before and after a bridge falls


class Terrain(NamedTuple):
    """This is how the ground differs from the map's. Bridges go by their numbers."""

    fallen: frozenset[int]  # the bridges that are down, whether or not they began so
    mended: frozenset[int]  # those that have ever been mended
    cleared: frozenset[int]  # the cells whose wall is gone


@dataclass(slots=True)
class Graph:
    """A graph is one way of walking, before buildings are put on it."""

    pace: NDArray[np.uint8]
    cost: NDArray[np.uint8]
    links: NDArray[np.int32]
    built_cost: NDArray[np.uint8]  # with the buildings
    exits: NDArray[np.uint8]


class _Survey(NamedTuple):
    way: Passability
    cost: NDArray[np.uint8]
    regions: NDArray[np.int32]


class Surveyor:
    """A surveyor caches the costly parts of a graph, so that breaching a wall is cheap, and so is undoing that."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._way = lru_cache(2 * _SURVEYS_KEPT)(self._find_way)
        self._survey = lru_cache(_SURVEYS_KEPT)(self._make_survey)

    def graph(self, number: int, terrain: Terrain) -> tuple[Graph, NDArray[np.int32]]:
        """Return a new graph, and the region of each of its nodes."""
        way, cost, regions = self._survey(number, terrain.fallen, terrain.mended)
        pace, cost, grid = way.speed.copy(), cost.copy(), self._scenario.grid
        if terrain.cleared:
            cleared = np.array(sorted(terrain.cleared), np.intp)
            pace[cleared] = self._way(number, terrain.fallen, terrain.mended, True).speed[cleared]
            cost[cleared] = np.minimum(pace[cleared], 1)
            if len(opened := cleared[(regions[cleared] == 0) & (pace[cleared] > 0)]):
                regions = join_regions(regions, opened, way.exits, way.links, grid.side, grid.side)
        if number == ON_RAILS:
            pace = np.minimum(pace, 1) * np.uint8(100)
            cost[: grid.land.size][grid.land.ravel() != Land.RAILROAD] *= _OFF_RAILS_COST
        return Graph(pace, cost, way.links, cost.copy(), way.exits), regions

    def _make_survey(self, number: int, fallen: frozenset[int], mended: frozenset[int]) -> _Survey:
        """Survey the ground with all its walls standing."""
        way, side = self._way(number, fallen, mended, False), self._scenario.grid.side
        cost = np.minimum(way.speed, 1)
        if WAYS[number][1] in _WALL_BREAKERS:
            cost[(self._way(number, fallen, mended, True).speed > 0) & (way.speed == 0)] = WALL_COST
        return _Survey(way, cost, label_regions(way.exits, cost, way.links, side, side))

    def _find_way(self, number: int, fallen: frozenset[int], mended: frozenset[int], open_walls: bool) -> Passability:
        bridges = self._scenario.grid.bridges
        changed = {each for each in fallen if each in mended or not bridges[each].fallen}
        return passability(self._scenario, *WAYS[number], fallen=changed, mended=mended - fallen, open_walls=open_walls)


@lru_cache(maxsize=1)
def surveyor_of(scenario: Scenario) -> Surveyor:
    """A search makes many games of one scenario, and they share its surveyor."""
    return Surveyor(scenario)
