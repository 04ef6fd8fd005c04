"""A map's cells as arrays indexed [y, x], over a square that holds the playfield with a border all round."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import product
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from openrts.formats import packs
from openrts.formats.ini import Section
from openrts.formats.values import atoi, parse_ranges
from openrts.scenario.bridges import Bridge, find_bridges
from openrts.scenario.ground import Land, named
from openrts.scenario.objecttypes import foundation_of
from openrts.scenario.records import Cell, Rect, Tunnel
from openrts.scenario.theater import TILE_NUMBERS, Theater, TileTerrain
from openrts.scenario.world import CURRENT_FORMAT, row_length

_MARGIN, _BOTTOM_MARGIN = 2, 6  # the least border around the playable area, in cells
if TYPE_CHECKING:
    from openrts.scenario.scenario import Scenario

NO_OVERLAY = 255
CRUSHABLE_WALL, SOLID_WALL = 1, 2
PARTLY_BLOCKED, BLOCKED = 1, 2
_TILE_LAND = 255  # an overlay that leaves the land type to the tile under it
_ALL_PLACES = 7
_Item = TypeVar("_Item", bound=np.generic)


def _frozen(array: NDArray[_Item]) -> NDArray[_Item]:
    array.flags.writeable = False
    return array


def index_of(cells: Iterable[Cell]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """What picks these cells out of an array."""
    pairs = np.array(list(cells), np.intp).reshape(-1, 2)
    return pairs[:, 1], pairs[:, 0]


class Grid:
    """Every array is read-only. Making a grid unpacks the tiles; the rest is worked out when first asked for."""

    def __init__(self, scenario: Scenario, theater: Theater) -> None:
        self._scenario = scenario
        self._theater = theater
        width, height = scenario.size
        self.side = side = width + height + 1
        y, x = np.ogrid[:side, :side]
        self._sum, self._difference = x.astype(np.int16) + y.astype(np.int16), x.astype(np.int16) - y.astype(np.int16)
        self.playfield: NDArray[np.bool_] = _frozen(
            (self._sum > width) & (abs(self._difference) < width) & (self._sum <= width + 2 * height)
        )
        self._cells = packs.read_cells(scenario.ini)
        self.has_tiles = bool(self._cells.size)

    @cached_property
    def tile(self) -> NDArray[np.uint16]:
        tiles = self._cells["tile"] % TILE_NUMBERS
        return self._spread(np.where(tiles == TILE_NUMBERS - 1, 0, tiles).astype(np.uint16))

    @cached_property
    def sub_tile(self) -> NDArray[np.uint8]:
        return self._spread(self._cells["sub_tile"])

    @cached_property
    def height(self) -> NDArray[np.uint8]:
        return self._spread(self._cells["height"])

    def _spread(self, values: NDArray[_Item]) -> NDArray[_Item]:
        # A record for a cell that doesn't exist lands on the border, and is wiped with it.
        last = self.side - 1
        at = np.minimum(self._cells["y"], last).astype(np.intp) * self.side + np.minimum(self._cells["x"], last)
        array = np.zeros((self.side, self.side), values.dtype)
        array.ravel()[at] = values
        array[~self.playfield] = 0
        return _frozen(array)

    @cached_property
    def visible(self) -> NDArray[np.bool_]:
        """The playable area is `LocalSize`, which the game cuts down to leave a border on every side."""
        area, (width, height) = self._scenario.basic.local_size, self._scenario.size
        x, y = max(area.x, _MARGIN), max(area.y, _MARGIN)
        across = min(area.width + min(area.x, 0), width - x - _MARGIN)
        down = min(area.height + min(area.y, 0), height - y - _BOTTOM_MARGIN)
        return _frozen(self.visible_within(Rect(x, y, across, down)))

    def visible_within(self, area: Rect) -> NDArray[np.bool_]:
        """The cells drawn inside a rectangle in `LocalSize`'s terms. High ground is drawn further up the screen."""
        width = self._scenario.size[0]
        down, across = self._sum - self.height, self._difference
        inside: NDArray[np.bool_] = (down > width + 2 * area.y) & (down <= width + 2 * (area.y + area.height) + 2)
        inside &= (across > 2 * area.x - width) & (across < 2 * (area.x + area.width) - width)
        return inside & self.playfield

    @cached_property
    def _ground(self) -> TileTerrain:
        if not self.has_tiles:
            return TileTerrain(np.zeros_like(self.height), np.zeros_like(self.height), guessed=False)
        ground = self._theater.ground(self.tile, self.sub_tile, self.height)
        if ground.guessed:
            ground.land[index_of(end for tunnel in self.tunnels for end in (tunnel.entry, tunnel.exit))] = Land.TUNNEL
        return ground

    @property
    def ground(self) -> NDArray[np.uint8]:
        """The `Land` of each cell's tile."""
        return _frozen(self._ground.land)

    @property
    def ramp(self) -> NDArray[np.uint8]:
        """Zero on level ground. Where the terrain is guessed, every slope is 1."""
        return _frozen(self._ground.ramp)

    @property
    def terrain_guessed(self) -> bool:
        return self.has_tiles and (not self._theater.has_tile_files or self._ground.guessed)

    @cached_property
    def _overlays(self) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        return self._overlay_pack("OverlayPack", NO_OVERLAY), self._overlay_pack("OverlayDataPack", 0)

    @property
    def overlay(self) -> NDArray[np.uint8]:
        """Each cell's place in the rules' `[OverlayTypes]`, or `NO_OVERLAY`."""
        return self._overlays[0]

    @property
    def overlay_data(self) -> NDArray[np.uint8]:
        return self._overlays[1]

    def _overlay_pack(self, name: str, blank: int) -> NDArray[np.uint8]:
        array = np.full((self.side, self.side), blank, np.uint8)
        if self._scenario.basic.ini_format > 1:
            shared = np.s_[: min(self.side, packs.OVERLAY_SIDE), : min(self.side, packs.OVERLAY_SIDE)]
            wide = name == "OverlayPack" and self._scenario.basic.ini_format > CURRENT_FORMAT
            array[shared] = packs.read_overlay(self._scenario.ini, name, blank, wide=wide)[shared]
            array[~self.playfield] = blank
        return _frozen(array)

    @cached_property
    def _overlay_effects(self) -> NDArray[np.uint8]:
        """Two rows, by overlay number: the land type that it gives its cell, and what kind of wall it is."""
        rules = self._scenario.rules
        effects = np.array([[_TILE_LAND] * 256, [0] * 256], np.uint8)
        if rules.base.section("OverlayTypes"):
            for number in np.flatnonzero(np.bincount(self.overlay.ravel())[:NO_OVERLAY]).tolist():
                if name := rules.registry("OverlayTypes").at(number):
                    effects[:, number] = _effect_of(rules.section(name))
            return effects
        for row in rules.profile.table("tile_sets.ini").section("Overlays"):
            wall = {"crushable_wall": CRUSHABLE_WALL, "wall": SOLID_WALL}.get(row.key, 0)
            effects[:, parse_ranges(row.value)] = np.vstack([named(row.key, Land.WALL), wall])
        return effects

    @cached_property
    def land(self) -> NDArray[np.uint8]:
        """The `Land` that movement goes by: the ground, with tiberium, walls, tracks and low bridges on it."""
        laid = self._overlay_effects[0].take(self.overlay)
        return _frozen(np.where(laid == _TILE_LAND, self.ground, laid))

    @cached_property
    def wall(self) -> NDArray[np.uint8]:
        """0, `CRUSHABLE_WALL` or `SOLID_WALL`."""
        return _frozen(self._overlay_effects[1].take(self.overlay))

    @cached_property
    def blockage(self) -> NDArray[np.uint8]:
        """What trees and the like leave of a cell: 0 all, `PARTLY_BLOCKED` room for infantry, `BLOCKED` nothing."""
        scenario = self._scenario
        key = "SnowOccupationBits" if self._theater.files.arctic else "TemperateOccupationBits"

        @cache
        def shape_of(name: str) -> tuple[int, int, int]:
            section = scenario.rules.section(name)
            full = section and section.get_int(key, _ALL_PLACES) == _ALL_PLACES
            return BLOCKED if full else PARTLY_BLOCKED, *foundation_of(section, scenario.rules.art)

        by_shape: dict[tuple[int, int, int], list[int]] = {}
        for number, name in scenario.ini.values("Terrain").items():
            by_shape.setdefault(shape_of(name), []).append(atoi(number))
        blockage = np.zeros((self.side, self.side), np.uint8)
        for (rating, width, height), numbers in sorted(by_shape.items()):
            ys, xs = np.divmod(np.array(numbers), row_length(scenario.basic.ini_format))
            for dx, dy in product(range(width), range(height)):
                blockage[np.clip(ys + dy, 0, self.side - 1), np.clip(xs + dx, 0, self.side - 1)] = rating
        blockage *= self.playfield
        return _frozen(blockage)

    @cached_property
    def bridges(self) -> tuple[Bridge, ...]:
        return tuple(find_bridges(self.overlay, self.height, self.playfield, self._scenario.profile.bridge_overlays))

    @cached_property
    def bridge_at(self) -> NDArray[np.int32]:
        """Each cell's place in `bridges`, or -1."""
        array = np.full((self.side, self.side), -1, np.int32)
        for number, bridge in enumerate(self.bridges):
            array[index_of(bridge.cells)] = number
        return _frozen(array)

    @cached_property
    def deck(self) -> NDArray[np.bool_]:
        """Where a high bridge stands when the map starts."""
        high = (bridge for bridge in self.bridges if bridge.high)
        return self._mask(cell for bridge in high for cell in set(bridge.cells).difference(bridge.fallen))

    @cached_property
    def deck_height(self) -> NDArray[np.uint8]:
        """The level of a high bridge's deck, standing or fallen; 0 elsewhere."""
        array = np.zeros((self.side, self.side), np.uint8)
        for bridge in self.bridges:
            if bridge.high:
                array[index_of(bridge.cells)] = bridge.height
        return _frozen(array)

    def _mask(self, cells: Iterable[Cell]) -> NDArray[np.bool_]:
        array = np.zeros((self.side, self.side), np.bool_)
        array[index_of(cells)] = True
        return _frozen(array)

    @cached_property
    def tunnels(self) -> tuple[Tunnel, ...]:
        """The tunnels that lead from one cell of the playfield to another."""
        exists = self._scenario.on_playfield
        return tuple(t for t in self._scenario.tunnels if t.entry != t.exit and exists(t.entry) and exists(t.exit))

    @property
    def marked_rows(self) -> tuple[int, ...]:
        return self._scenario.marked_rows

    @property
    def marked_columns(self) -> tuple[int, ...]:
        return self._scenario.marked_columns


def _effect_of(overlay: Section) -> tuple[int, int]:
    if overlay.get_bool("Wall"):
        return Land.WALL, CRUSHABLE_WALL if overlay.get_bool("Crushable") else SOLID_WALL
    land = named(overlay.get_str("Land"), Land.CLEAR)
    if overlay.get_bool("Tiberium") and land is Land.CLEAR:
        return Land.TIBERIUM, 0
    if overlay and (land is Land.RAILROAD or overlay.get_bool("NoUseTileLandType", True)):
        return land, 0
    return _TILE_LAND, 0
