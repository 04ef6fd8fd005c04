"""Where the player's forces can go and what they can get at, within the playable area."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from openrts.analysis.solve.player.flood import flood
from openrts.analysis.solve.player.odds import harms
from openrts.generic.regions import label_regions
from openrts.generic.search import new_workspace, search
from openrts.scenario import Kind
from openrts.sim.play.view import (
    FIXED,
    FLIES,
    LEPTONS,
    PLAYABLE,
    UNDERGROUND,
    WALKS,
    ActorView,
    GameView,
    SpotView,
    Stats,
    Weapon,
)

_LONGEST_ROUTE = 4096
_MOST_REMEMBERED = 64
_EDGE = 2  # cells


class Mover(NamedTuple):
    """A type of object at a place: one that exists, or one that could be made there."""

    stats: Stats
    node: int

    @classmethod
    def of(cls, actor: ActorView) -> Mover:
        return cls(actor.stats, (actor.carrier or actor).node)


class Reach:
    """Buildings are left out, as they can be knocked down. So are walls, for a force that can break them."""

    def __init__(self, world: GameView) -> None:
        self._world = world
        self._ground = ground = world.ground
        self._workspace = new_workspace(2 * ground.cells)
        self._path = np.zeros(_LONGEST_ROUTE, np.int32)
        self._answers: dict[tuple[int, int, int], frozenset[int]] = {}
        self._walls = np.flatnonzero(world.scenario.grid.wall)
        self._regions: dict[object, NDArray[np.int32]] = {}
        self._state: object = None
        self._playable = np.zeros(0, np.bool_)
        self._breaks_walls = False
        rules = world.scenario.rules
        self._arms_are_unknown = rules.stand_in or not any(each.primary for kind in Kind for each in rules.types(kind))
        fixtures = (each for each in world.actors.values() if each.stats.is_building and each.stats.immune)
        cells = (
            (each, cell)
            for each in fixtures
            for cell in ground.footprint(each.stats, each.cell)
            if not each.stats.gate and not each.tag
        )
        self._immovable = [cell for each, cell in cells if ground.field.building[cell] == each.slot]
        self._barred: tuple[int, ...] = ()  # by a firestorm wall that is up

    def survey(self, forces: Iterable[ActorView]) -> None:
        """Take in the map as it now is. The other methods answer for the last survey."""
        ground = self._ground
        playable = ground.field.marks & PLAYABLE > 0
        self._breaks_walls = any(each.gait and breaks_walls(each.weapons) for each in forces)
        cleared = None if self._breaks_walls else ground.cleared
        shielded = (house for house in self._world.houses.values() if house.firestorm)
        self._barred = tuple(each.node for house in shielded for each in house.owned_with("FirestormWall"))
        state = ground.fallen, ground.mended, cleared, self._barred, hash(playable.tobytes())
        if state != self._state:
            self._state, self._playable = state, np.tile(playable, 2)
            self._answers.clear()

    def open_ground(self, graph: int) -> NDArray[np.uint8]:
        """1 for each node that can be entered."""
        cost = np.minimum(self._ground.graph(graph).pace, 1)
        if self._breaks_walls:
            cost[self._walls] = 1
        cost[list(self._barred)] = 0
        cost[self._immovable] = 0
        return cost * self._playable

    def regions(self, graph: int) -> NDArray[np.int32]:
        ground, key = self._ground, (graph, self._state)
        if key not in self._regions:
            if len(self._regions) >= _MOST_REMEMBERED:
                self._regions.clear()
            cost, links = self.open_ground(graph), ground.graph(graph).links
            self._regions[key] = label_regions(ground.field.exits[graph], cost, links, ground.side, ground.side)
        return self._regions[key]

    def region(self, mover: Mover) -> int:
        """The region that it stands in, or beside. 0 if there is none."""
        graph = mover.stats.graph
        return int(self.regions(graph)[mover.node]) or max(self._around(graph, mover.node, 2), default=0)

    def _around(self, graph: int, node: int, radius: int) -> frozenset[int]:
        """Return the regions that come within so many cells of a node."""
        if (key := (graph, node, radius)) not in self._answers:
            side, (x, y) = self._ground.side, self._ground.cell(node)
            top, left = max(y - radius, 0), max(x - radius, 0)
            box = self.regions(graph).reshape(2, side, side)[:, top : y + radius + 1, left : x + radius + 1]
            down, across = np.ogrid[top - y : top - y + box.shape[1], left - x : left - x + box.shape[2]]
            self._answers[key] = frozenset(box[:, down**2 + across**2 <= radius**2].ravel().tolist()) - {0}
        return self._answers[key]

    def gets_near(self, mover: Mover, node: int, radius: int) -> bool:
        """Whether it can come to rest within so many cells of a node."""
        stats = mover.stats
        if stats.gait == FIXED:
            return self._ground.gap_squared(mover.node, node) <= radius**2
        around = self._around(stats.graph, node, radius)
        return self.region(mover) in around if stats.gait == WALKS else bool(around)

    def can_stand(self, mover: Mover, nodes: list[int]) -> list[int]:
        regions = self.regions(mover.stats.graph)
        region = self.region(mover) if mover.stats.gait == WALKS else None
        return [node for node in nodes if regions[node] and region in (None, regions[node])]

    def marked(self, graph: int, start: int, mark: int) -> NDArray[np.intp]:
        """Return the cells with a mark that can be walked to from a node."""
        cells, regions = np.flatnonzero(self._ground.field.marks & mark), self.regions(graph)
        region = int(regions[start]) or max(self._around(graph, start, 2), default=-1)
        return cells[np.equal(regions[cells], region)]

    def can_touch(self, mover: Mover, target: SpotView) -> bool:
        return bool(mover.stats.gait) and self.gets_near(mover, target.node, arms_length(target))

    def can_hit(self, mover: Mover, weapons: Iterable[Weapon], target: ActorView) -> bool:
        """With a weapon that hurts it, or else from arm's length."""
        if not self.is_exposed(target):
            return False
        stats = mover.stats
        by_hand = target.stats.is_building if stats.saboteur else self.may_be_armed(stats)
        if by_hand and not target.is_flying and self.can_touch(mover, target):
            return True
        ranges = [each.range for each in weapons if harms(each, target.stats, flying=target.is_flying)]
        if not ranges:
            return False
        if stats.gait == FLIES:
            return not self._world.storm
        return self.gets_near(mover, target.node, (max(ranges) + min(target.half_width, target.half_height)) // LEPTONS)

    def may_be_armed(self, stats: Stats) -> bool:
        """Rules that describe no weapons don't say that nobody has one."""
        is_civil = stats.engineer or stats.harvester or stats.seats or stats.type.deploys_into
        return self._arms_are_unknown and bool(stats.gait) and not stats.weapons and not is_civil

    def is_exposed(self, target: ActorView) -> bool:
        """Reinforcements arrive just beyond the edge of the playable area, where they can be seen and shot at."""
        size = target.stats.type.foundation
        (x, y), margin = target.cell, 0 if target.stats.is_building else _EDGE
        area = self._playable.reshape(2, self._ground.side, -1)[0]
        return (
            bool(target.on_map)
            and target.altitude != UNDERGROUND
            and not (target.stats.immune or target.stats.unseen)
            and not (target.house.firestorm and target.stats.flag("FirestormWall"))
            and bool(area[max(y - margin, 0) : y + size[1] + margin, max(x - margin, 0) : x + size[0] + margin].any())
        )

    def route(
        self, graph: int, cost: NDArray[np.uint8], start: int, goal: int, radius: int, *, most_nodes: int = 0
    ) -> list[int] | None:
        ground, nodes = self._ground, self._path
        links, exits, side = ground.graph(graph).links, ground.field.exits[graph], ground.side
        length, reached, _ = search(
            exits, cost, links, side, side, start, goal, radius, most_nodes or len(cost), self._workspace, nodes
        )
        return list(nodes[:length].tolist()) if reached else None

    def flood(
        self,
        graph: int,
        starts: list[int],
        cost: NDArray[np.uint8] | None = None,
        toll: NDArray[np.uint8] | None = None,
    ) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Return the walk to each node from the nearest start, in cells, and the sum of the cells' tolls along it."""
        ground, ways = self._ground, self._ground.graph(graph)
        cost = ways.built_cost * self._playable if cost is None else cost
        tolls = cost if toll is None else np.tile(toll.ravel(), 2)
        return flood(ground.field.exits[graph], cost, ways.links, ground.side, np.array(starts, np.int64), tolls)

    def is_near(self, walker: ActorView, goal: int, radius: int, cells: int) -> bool:
        """Say whether a walk of at most so many cells, with nothing knocked down, brings it that near to a node."""
        cost = self._ground.graph(walker.graph).built_cost
        nodes = self.route(walker.graph, cost, walker.node, goal, radius, most_nodes=4 * (cells + 2) ** 2)
        return nodes is not None and int(cost[nodes].sum()) <= cells

    def is_playable(self, node: int) -> bool:
        return bool(self._playable[node])


def arms_length(target: SpotView) -> int:
    """In cells, from its centre."""
    return 2 + max(target.half_width, target.half_height) // LEPTONS


def breaks_walls(weapons: Iterable[Weapon]) -> bool:
    return any(each.hits_ground and each.warhead.breaks_walls for each in weapons)
