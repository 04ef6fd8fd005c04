"""The ground as it is now: the kernels' arrays, and the walls, bridges and buildings that change where one can walk."""

import math
import mmap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from openrts.generic.search import new_workspace
from openrts.scenario import Cell, Land, Scenario
from openrts.scenario.bridges import Bridge
from openrts.sim.kernels.blasts import REACH
from openrts.sim.kernels.calls import detour, find_victims, gather, nearest_open, plan_route
from openrts.sim.kernels.field import PLAYABLE, ROUTE_LENGTH, SECTOR, TIBERIUM, Body, Clock, Field, Sector, table
from openrts.sim.kernels.routes import FARTHEST_SUBSTITUTE, SCRATCH_LENGTH
from openrts.sim.state.catalogue import WAYS, Stats
from openrts.sim.state.graphs import Graph, Terrain, surveyor_of
from openrts.triggers.stateful import Stateful

MOST_OBJECTS = 100_000  # in a whole run. The tables are reserved at once, and cost memory only as they fill
WIDEST_RADIUS = 64  # in cells. An area in the rules is cut down to this, so that a wild figure can't stall a run


def _reserve(dtype: DTypeLike, *shape: int) -> Any:
    """Make zeros that cost memory only as they are used. numpy's do too, until the allocator reuses a freed block."""
    pages = mmap.mmap(-1, math.prod(shape) * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, dtype).reshape(shape)


class _Cache:
    """This follows from the state, and so stays out of snapshots. It knows which state it stands for."""

    def __init__(self, scenario: Scenario, field: Field) -> None:
        self.graphs: dict[int, Graph] = {}
        self.surveyor = surveyor_of(scenario)
        self.scratch = np.zeros(SCRATCH_LENGTH, np.int32)
        self.workspace = new_workspace(len(field.crowd))
        self.found = _reserve(np.int64, MOST_OBJECTS)
        # Python reads one number from a memoryview in a third of the time that it takes from an array.
        self.marks, self.building, self.pace = field.marks.data, field.building.data, field.pace.data
        self.crowd, self.regions, self.findings = field.crowd.data, field.regions.data, self.found.data
        self.terrain: Terrain | None = None
        self.layout: object = None


class Ground(Stateful):
    UNHASHED = frozenset({"field", "clock", "wakes", "side", "cells"})
    CONTAINERS = ("_solid",)

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.side = side = scenario.grid.side
        self.cells = cells = side * side
        marks = scenario.grid.visible * PLAYABLE | (scenario.grid.land == Land.TIBERIUM) * TIBERIUM
        self.field = Field(
            clock=table(Clock, 1),
            bodies=_reserve(Body.dtype, MOST_OBJECTS),
            sectors=table(Sector, 1 + (side // SECTOR + 1) ** 2),
            wakes=_reserve(np.int64, MOST_OBJECTS),
            routes=_reserve(np.int32, MOST_OBJECTS, ROUTE_LENGTH),
            crowd=np.zeros(2 * cells, np.int16),
            building=np.zeros(cells, np.int32),
            marks=marks.astype(np.uint8).ravel(),
            exits=_reserve(np.uint8, len(WAYS), 2 * cells),
            pace=_reserve(np.uint8, len(WAYS), 2 * cells),
            regions=_reserve(np.int32, len(WAYS), 2 * cells),
        )
        self.clock = Clock(self.field.clock, 0)
        self.wakes = self.field.wakes.data
        self.clock.side, self.clock.slots = side, 1
        self.fallen = frozenset(number for number, bridge in enumerate(scenario.grid.bridges) if bridge.fallen)
        self.mended: frozenset[int] = frozenset()
        self.cleared: frozenset[int] = frozenset()  # cells whose wall is gone
        self._solid = np.zeros(2 * cells, np.bool_)
        self._cache = _Cache(scenario, self.field)
        self._cache.terrain = self._terrain
        self._layout: object = None

    def arrays(self) -> list[NDArray[Any]]:
        """List the parts of the field that are state, as plain integers. The clock, which counts the rows, is first."""
        field: Any = self.field
        slots = self.clock.slots
        tables = [each.view(np.int64) for each in (field.clock, field.sectors, field.bodies[:slots])]
        return [*tables, field.wakes[:slots], field.routes[:slots], field.crowd, field.building, field.marks]

    def put_back(self, saved: list[NDArray[Any]]) -> None:
        current = self.arrays()
        for array in current[1:]:
            array[:] = 0
        current[0][:] = saved[0]
        for array, values in zip(self.arrays(), saved, strict=True):
            array[:] = values

    def load(self, saved: dict[str, Any]) -> None:
        super().load(saved)
        cache = self._cache
        if cache.terrain != self._terrain:
            self._rebuild()
        elif cache.layout is not self._layout:
            for number in cache.graphs:
                self._put_buildings_on(number, slice(None))
        cache.layout = self._layout

    # Cells and nodes

    def index(self, cell: Cell) -> int:
        """Number a cell. One beyond the map becomes the nearest on its border, so no kernel sees a wild one."""
        (x, y), side = cell, self.side
        if 0 < x < side and 0 < y < side:
            return y * side + x
        return min(max(y, 1), side - 1) * side + min(max(x, 1), side - 1)

    def cell(self, node: int) -> Cell:
        return node % self.side, node // self.side % self.side

    def node(self, cell: Cell) -> int:
        """Return the top of a cell: the deck, where a high bridge stands over it."""
        number, bridge = self.bridge_at(cell)
        on_deck = bridge is not None and bridge.high and not (number in self.fallen and self._is_gap(number, cell))
        return self.index(cell) + self.cells * on_deck

    def _is_gap(self, number: int, cell: Cell) -> bool:
        at_start = self._scenario.grid.bridges[number].fallen
        return cell in at_start or not at_start or number in self.mended

    def bridge_at(self, cell: Cell) -> tuple[int, Bridge | None]:
        grid = self._scenario.grid
        number = grid.bridge_at.item(self.index(cell))
        return number, grid.bridges[number] if number >= 0 else None

    def gap_squared(self, one: int, other: int) -> int:
        """Measure between two nodes, in cells."""
        side = self.side
        across, down = one % side - other % side, one // side % side - other // side % side
        return across * across + down * down

    def has_mark(self, node: int, mark: int) -> bool:
        return self._cache.marks[node % self.cells] & mark != 0

    def crowd_on(self, node: int) -> int:
        """Return the bulk of those who hold a node."""
        return self._cache.crowd[node]

    def building_on(self, cell: int) -> int:
        """Return the slot of the building that stands on a cell, or 0."""
        return self._cache.building[cell]

    def has_wall(self, node: int) -> bool:
        return node < self.cells and node not in self.cleared and bool(self._scenario.grid.wall.flat[node])

    def is_tiberium(self, node: int) -> bool:
        return node < self.cells and self.has_mark(node, TIBERIUM)

    def tiberium(self) -> Iterator[int]:
        return map(int, self.cells_marked(TIBERIUM))

    def cells_marked(self, marks: int, rows: tuple[int, int] | None = None) -> NDArray[np.intp]:
        """List the cells that have all of some marks, on the whole map or from one row to another."""
        first, end = (max(rows[0], 0) * self.side, max(rows[1] + 1, 0) * self.side) if rows else (0, self.cells)
        is_marked = self.field.marks[first:end] & marks == marks  # numpy finds true values far faster than numbers.
        return np.flatnonzero(is_marked) + first

    def footprint(self, stats: Stats, corner: Cell) -> Iterator[int]:
        (x, y), (width, height) = corner, stats.type.foundation
        return (self.index((x + across, y + down)) for down in range(height) for across in range(width))

    def border(self) -> NDArray[np.intp]:
        """List the cells of the playfield that lie outside the playable area."""
        return np.flatnonzero(self._scenario.grid.playfield.ravel() & (self.field.marks & PLAYABLE == 0))

    def nearest_border(self, node: int, among: NDArray[np.intp] | None = None) -> int:
        among = self.border() if among is None else among
        x, y = self.cell(node)
        gaps = (among % self.side - x) ** 2 + (among // self.side - y) ** 2
        return int(among[gaps.argmin()]) if len(among) else node

    def slots_near(self, x: int, y: int, radius: int) -> list[int]:
        cache = self._cache
        return sorted(cache.findings[: gather(self.field, x, y, radius, cache.found)])

    def slots_aiming_at(self, slot: int) -> list[int]:
        bodies: Any = self.field.bodies
        slots: list[int] = (bodies["target"][: self.clock.slots] == slot).nonzero()[0].tolist()
        return slots

    def slots_blasted(self, x: int, y: int, node: int, altitude: int, aimed_at: int) -> list[tuple[int, int]]:
        """List the slot and the distance of each body that a blast reaches, oldest first."""
        cache = self._cache
        count = find_victims(self.field, x, y, node, altitude, aimed_at, cache.found)
        return [divmod(each, REACH) for each in sorted(cache.findings[:count])]

    # Graphs

    @property
    def _terrain(self) -> Terrain:
        return Terrain(self.fallen, self.mended, self.cleared)

    def graph(self, number: int) -> Graph:
        if number not in self._cache.graphs:
            self._build(number)
        return self._cache.graphs[number]

    def graphs_in_use(self) -> list[int]:
        return list(self._cache.graphs)

    def nearest_open(
        self, graph: int, node: int, *, start: int = 0, bulk: int = 0, radius: int = FARTHEST_SUBSTITUTE
    ) -> int:
        if graph not in self._cache.graphs:
            self._build(graph)
        return int(nearest_open(self.field, graph, node, start, bulk, radius))  # numpy's, with the JIT off

    def can_enter(self, graph: int, node: int) -> bool:
        if graph not in self._cache.graphs:
            self._build(graph)
        return self._cache.pace[graph, node] != 0

    @contextmanager
    def costlier(self, graph: int, nodes: list[int] | NDArray[np.intp], cost: int) -> Iterator[None]:
        """Make some nodes dearer for the length of one search."""
        costs = self.graph(graph).built_cost
        usual = costs[nodes]
        costs[nodes] = np.minimum(usual, 1) * cost
        try:
            yield
        finally:
            costs[nodes] = usual

    def are_joined(self, graph: int, one: int, other: int) -> bool:
        if graph not in self._cache.graphs:
            self._build(graph)
        regions = self._cache.regions
        return regions[graph, one] == regions[graph, other]

    def plan_route(self, body: Body) -> bool:
        """Give a body a route to its target or goal, and say whether it can get any nearer or is there."""
        graph = self.graph(body.graph)
        return bool(plan_route(self.field, body.slot, graph.built_cost, graph.links, self._cache.workspace))

    def detour(self, body: Body) -> bool:
        """Lead a body's route round the others nearby, and say whether there is a way."""
        graph, cache = self.graph(body.graph), self._cache
        return bool(detour(self.field, body.slot, graph.built_cost, graph.links, cache.workspace, cache.scratch))

    def _build(self, number: int) -> None:
        graph, regions = self._cache.surveyor.graph(number, self._terrain)
        self._cache.graphs[number] = graph
        self.field.exits[number], self.field.regions[number] = graph.exits, regions
        self._put_buildings_on(number, slice(None))

    def _rebuild(self) -> None:
        self._cache.terrain = self._terrain
        for number in list(self._cache.graphs):
            self._build(number)

    def _put_buildings_on(self, number: int, nodes: slice | list[int]) -> None:
        graph, free = self._cache.graphs[number], ~self._solid[nodes]
        self.field.pace[number, nodes] = graph.pace[nodes] * free
        graph.built_cost[nodes] = graph.cost[nodes] * free

    # Changes

    def set_building(self, cells: Iterable[int], slot: int, *, solid: bool) -> None:
        nodes = list(cells)
        self.field.building[nodes] = slot
        self._solid[nodes] = solid
        self._layout = self._cache.layout = object()
        for number in self._cache.graphs:
            self._put_buildings_on(number, nodes)

    def clear_wall(self, node: int) -> None:
        self.cleared |= {node}
        self._rebuild()

    def clear_tiberium(self, cell: Cell) -> None:
        self.field.marks[self.index(cell)] &= ~np.uint8(TIBERIUM)

    def set_bridge(self, number: int, *, standing: bool) -> None:
        self.fallen = self.fallen - {number} if standing else self.fallen | {number}
        self.mended |= {number} if standing else set()
        self._rebuild()
