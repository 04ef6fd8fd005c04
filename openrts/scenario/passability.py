"""This module works out where a kind of object can walk, before any structure or unit stands in its way.

The graph has two layers, the ground and the decks of high bridges: node = layer * side * side + y * side + x.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from openrts.generic.grid import DIAGONAL, DX, DY, STRAIGHT, no_links
from openrts.generic.regions import label_regions
from openrts.scenario.bridges import Bridge
from openrts.scenario.grid import BLOCKED, CRUSHABLE_WALL, Grid, index_of
from openrts.scenario.ground import Land, MovementZone, SpeedType
from openrts.scenario.records import Cell

if TYPE_CHECKING:
    from openrts.scenario.scenario import Scenario

DIRECTIONS = tuple((int(dx), int(dy)) for dx, dy in zip(DX, DY, strict=True))

_Zone = MovementZone
_UNHINDERED = {_Zone.FLY, _Zone.SUBTERANNEAN}
_SWIMMERS = {_Zone.AMPHIBIOUS, _Zone.AMPHIBIOUS_CRUSHER, _Zone.AMPHIBIOUS_DESTROYER}
_ON_FOOT = {_Zone.INFANTRY, _Zone.INFANTRY_DESTROYER}
_CRUSHERS = {_Zone.CRUSHER, _Zone.DESTROYER, _Zone.AMPHIBIOUS_CRUSHER, _Zone.AMPHIBIOUS_DESTROYER}


@dataclass(frozen=True, slots=True)
class Passability:
    side: int
    exits: NDArray[np.uint8]  # bit d is set where the heights allow a step in DIRECTIONS[d]
    speed: NDArray[np.uint8]  # percent of full speed; 0 where it can't enter
    links: NDArray[np.int32]  # rows of from, to and cost: on and off decks, and through tunnels

    def node(self, cell: Cell, on_deck: bool = False) -> int:
        return (on_deck * self.side + cell[1]) * self.side + cell[0]

    def cell(self, node: int) -> Cell:
        return node % self.side, node // self.side % self.side

    def regions(self) -> NDArray[np.int32]:
        labels = label_regions(self.exits, self.speed, self.links, self.side, self.side)
        return labels.reshape(2, self.side, self.side)


def passability(
    scenario: Scenario,
    speed_type: SpeedType,
    zone: MovementZone,
    *,
    open_walls: bool = False,
    mend_bridges: bool = False,
    fallen: Collection[int] = (),
    mended: Collection[int] = (),
    visible_only: bool = False,
) -> Passability:
    """Return the graph as the map starts, but for the bridges numbered in `fallen` and `mended`.

    What flies or burrows may go anywhere, on the ground's layer.
    """
    grid = scenario.grid
    area = grid.visible if visible_only else grid.playfield
    exits, speed = np.zeros((2, 2, grid.side, grid.side), np.uint8)
    links: list[tuple[int, int, int]] = []
    if zone in _UNHINDERED or speed_type is SpeedType.WINGED:
        exits[0], speed[0] = _exits(area), area * 100
        return Passability(grid.side, exits.ravel(), speed.ravel(), no_links())

    land = grid.land.copy()
    if open_walls or zone in _CRUSHERS:
        np.copyto(land, grid.ground, where=grid.wall > 0 if open_walls else grid.wall == CRUSHABLE_WALL)
    deck = grid.deck.copy()
    for number, bridge in enumerate(grid.bridges):
        if number in fallen or number in mended or (mend_bridges and bridge.fallen):
            at, standing = index_of(bridge.cells), number not in fallen
            if bridge.high:
                deck[at] = standing
            else:
                land[at] = Land.ROAD if standing else grid.ground[at]
    deck &= area
    free = grid.blockage < BLOCKED if zone in _ON_FOOT else grid.blockage == 0
    exits[0], speed[0] = _exits(area, grid), _land_speeds(scenario, speed_type, zone).take(land) * (area & free)
    if deck.any():
        exits[1], speed[1] = _exits(deck), deck * (0 if zone is _Zone.WATER else 100)
    for bridge in grid.bridges:
        links += _deck_links(bridge, deck, area)
    for tunnel in grid.tunnels:
        (x, y), (exit_x, exit_y) = tunnel.entry, tunnel.exit
        straight, diagonal = sorted((abs(x - exit_x), abs(y - exit_y)), reverse=True)
        cost = max(STRAIGHT * len(tunnel.directions), STRAIGHT * (straight - diagonal) + DIAGONAL * diagonal)
        links.append((y * grid.side + x, exit_y * grid.side + exit_x, cost))
    return Passability(grid.side, exits.ravel(), speed.ravel(), np.array(links, np.int32).reshape(-1, 3))


def _land_speeds(scenario: Scenario, speed_type: SpeedType, zone: MovementZone) -> NDArray[np.uint8]:
    """Return the rules' figures, less the land that the zone refuses. Zones rate dry land by its Wheel figure."""
    speeds = np.zeros(len(Land), np.uint8)
    for land, figures in zip(Land, scenario.rules.land_speeds, strict=True):
        is_allowed = zone in _SWIMMERS if land in (Land.WATER, Land.BEACH) else figures[SpeedType.WHEEL] > 1
        if land is Land.WATER if zone is _Zone.WATER else is_allowed:
            speeds[land] = figures[speed_type]
    speeds[Land.WALL] = 0
    return speeds


def _exits(area: NDArray[np.bool_], grid: Grid | None = None) -> NDArray[np.uint8]:
    """Return the steps that stay in `area`. On a grid they must be level, or go one level up from a ramp."""
    side = len(area)
    # Flat slices are much quicker than square ones, and the border keeps a step from wrapping round.
    exits, inside = np.zeros(side * side, np.uint8), area.ravel()
    if grid:
        floor = grid.height.ravel().astype(np.int16)
        top = floor + (grid.ramp.ravel() > 0)
    for direction in range(2, 6):
        dx, dy = DIRECTIONS[direction]
        here, there = np.s_[: -(dy * side + dx)], np.s_[dy * side + dx :]
        allowed = inside[here] & inside[there]
        if grid:
            allowed &= (top[here] >= floor[there]) & (top[there] >= floor[here])
        exits[here] |= allowed.view(np.uint8) * np.uint8(1 << direction)
        exits[there] |= allowed.view(np.uint8) * np.uint8(1 << (direction + 4) % 8)
    return exits.reshape(side, side)


def _deck_links(bridge: Bridge, deck: NDArray[np.bool_], area: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    if bridge.along is None:
        return
    (dx, dy), side = bridge.along, len(deck)
    for x, y in bridge.heads:
        for deck_x, deck_y in ((x + dx, y + dy), (x - dx, y - dy)):
            if area[y, x] and deck[deck_y, deck_x]:
                below, above = y * side + x, (side + deck_y) * side + deck_x
                yield below, above, STRAIGHT
                yield above, below, STRAIGHT


def regions(
    scenario: Scenario,
    zone: MovementZone,
    speed_type: SpeedType | None = None,
    *,
    open_walls: bool = False,
    mend_bridges: bool = False,
    fallen: Collection[int] = (),
    mended: Collection[int] = (),
    visible_only: bool = False,
) -> NDArray[np.int32]:
    """Return labels as [layer, y, x]. Cells with a way between share one, and it is 0 where the zone can't enter."""
    if speed_type is None and zone is _Zone.WATER:
        speed_type = SpeedType.FLOAT
    elif speed_type is None:
        speed_type = (
            SpeedType.FOOT if zone in _ON_FOOT else SpeedType.AMPHIBIOUS if zone in _SWIMMERS else SpeedType.TRACK
        )
    graph = passability(
        scenario,
        speed_type,
        zone,
        open_walls=open_walls,
        mend_bridges=mend_bridges,
        fallen=fallen,
        mended=mended,
        visible_only=visible_only,
    )
    return graph.regions()
