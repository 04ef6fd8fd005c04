"""A theater turns tile numbers into land types, which it reads from its tile files or guesses from its tile sets."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from itertools import chain, count, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from openrts.formats.ini import Ini, IniFile
from openrts.formats.mix import Extent
from openrts.formats.tiles import read_tile
from openrts.formats.values import parse_ranges
from openrts.scenario.gamedata import GameData
from openrts.scenario.ground import Land, named
from openrts.scenario.profile import TheaterFiles
from openrts.scenario.rules import Rules

if TYPE_CHECKING:
    from openrts.scenario.grid import Grid

# The land type of each terrain code in a tile file.
_LANDS = (
    *(Land.CLEAR, Land.ICE, Land.ICE, Land.ICE, Land.ICE, Land.TUNNEL, Land.RAILROAD, Land.ROCK),
    *(Land.ROCK, Land.WATER, Land.BEACH, Land.ROAD, Land.ROAD, Land.CLEAR, Land.ROUGH, Land.ROCK),
)
_BY_HEIGHT = len(Land)  # not a land type: rock or road, by the cell's place in its tile
_END = "end"
TILE_NUMBERS = 1 << 16
_CELLS = 256  # the most that a tile has


class TileSet(NamedTuple):
    first: int
    guess: str
    file_name: str = ""
    has_spares: bool = False  # a plain tile stands in for one of its files that is missing


class TileTerrain(NamedTuple):
    land: NDArray[np.uint8]
    ramp: NDArray[np.uint8]
    guessed: bool


@lru_cache(maxsize=8)
def _tile_sets(control: IniFile, guesses: IniFile) -> tuple[TileSet, ...]:
    """Return the sets of a theater file, and a last one that marks their end."""
    patterns = guesses.section("SetNames")
    sets = []
    first = 0
    for number in count():
        section = control.section(f"TileSet{number:04}")
        size = section.get_int("TilesInSet", -1)
        if size < 0 or first >= TILE_NUMBERS:
            break
        name = section.get_str("SetName").lower()
        guess = next((row.value for row in patterns if fnmatchcase(name, row.key)), "clear")
        sets.append(TileSet(first, guess, section.get_str("FileName"), section.get_int("NonMarbleMadness", -1) != 0))
        former_size = section.get_int("LastTilesInSet", -1)  # maps number their tiles as if the set had not grown
        first += size if former_size < 0 else former_size
    return (*sets, TileSet(first, _END))


@lru_cache(maxsize=8)
def _tile_names(sets: tuple[TileSet, ...], files: TheaterFiles) -> tuple[tuple[str, ...], ...]:
    """Return the files of each tile number, in the order in which the game tries them."""
    return tuple(
        tuple(
            f"{tile_set.file_name}{number - tile_set.first + 1:02}.{suffix}".lower()
            for suffix in (files.suffix, files.spare_suffix if tile_set.has_spares else "")
            if suffix
        )
        for tile_set, following in pairwise(sets)
        for number in range(tile_set.first, min(following.first, TILE_NUMBERS))
    )


@lru_cache(maxsize=8)
def _tile_name_set(sets: tuple[TileSet, ...], files: TheaterFiles) -> frozenset[str]:
    return frozenset(chain.from_iterable(_tile_names(sets, files)))


def _theater_files(name: str, data: GameData, rules: Rules) -> TheaterFiles:
    """Vinifera declares theaters in a file of their own, and OpenTS in the rules."""
    stock = data.profile.theater(name)
    declared = Ini(filter(None, [data.file("Theaters")])).section(name) or rules.base.section(name)
    return TheaterFiles(
        root=declared.get_str("Root", stock.root),
        suffix=declared.get_str("Suffix", stock.suffix),
        spare_suffix=declared.get_str("MMSuffix", stock.spare_suffix),
        arctic=declared.get_bool("IsArctic", stock.arctic),
    )


_read_tile = lru_cache(maxsize=4096)(read_tile)


def _neighbours(array: NDArray[np.uint8]) -> list[NDArray[np.uint8]]:
    """Return the array as seen one step away in each of the eight directions, with zeros past its edge."""
    padded, side = np.pad(array, 1), len(array)
    return [padded[y : y + side, x : x + side] for y in range(3) for x in range(3) if (x, y) != (1, 1)]


class Theater:
    def __init__(self, name: str, data: GameData, rules: Rules) -> None:
        self.name = name
        self._data = data
        self.files = _theater_files(name, data, rules)
        # Dawn of the Tiberium Age names a theater's INI after the suffix of its tiles.
        controls = filter(None, (data.ini(f"{stem}.ini") for stem in (self.files.root, self.files.suffix)))
        self._control = next((control for control in controls if "TileSet0000" in control.blocks), None)

    @cached_property
    def sets(self) -> tuple[TileSet, ...]:
        profile = self._data.profile
        guesses = profile.table("tile_sets.ini")
        if self._control:
            return _tile_sets(self._control, guesses)
        stock = guesses.section(self.name) if self.name in profile.theaters else ()
        return tuple(TileSet(int(row.key), row.value) for row in stock) or (TileSet(0, _END),)

    @cached_property
    def has_tile_files(self) -> bool:
        mod = self._data.mod
        return bool(mod and self._control and mod.folder.holds_any(_tile_name_set(self.sets, self.files)))

    def knows(self, tile: NDArray[np.uint16]) -> bool:
        """Tell whether these tile numbers are the theater's. A mod may give a stock name to a theater of its own."""
        only_grows = self._data.profile.table("tile_sets.ini").section("Mods").get_bool("OnlyAddSets")
        end = self.sets[-1].first
        return self._control is not None or int(tile.max()) < end or (only_grows and end > 0)

    def notice(self, grid: "Callable[[], Grid]") -> str | None:
        """Return what to tell the user of guessed terrain. The grid is made only if the answer hangs on it."""
        if self.has_tile_files:
            guessed = grid().terrain_guessed
            return "Some tile files are missing, so those tiles' terrain is guessed." if guessed else None
        if self._control or self.knows(grid().tile):
            return "No tile files were found, so terrain is guessed from tile sets and heights."
        return "Neither tile files nor this theater's INI were found, so terrain is guessed from heights alone."

    def ground(self, tile: NDArray[np.uint16], sub_tile: NDArray[np.uint8], height: NDArray[np.uint8]) -> TileTerrain:
        land, ramp = self._guess(tile, sub_tile, height)
        if not self.has_tile_files:
            return TileTerrain(land, ramp, guessed=True)
        used, position = np.unique(tile, return_inverse=True)
        known = np.zeros((len(used), _CELLS, 3), np.uint8)  # whether it was found, its land type and its ramp
        missing = False
        for index, number in enumerate(used.tolist()):
            file = self._tile_file(number)
            missing |= file is None
            for sub_index, cell in enumerate(_read_tile(file) if file else ()):
                if cell:
                    known[index, sub_index] = 1, _LANDS[cell.terrain % len(_LANDS)], cell.ramp
        found, real_land, real_ramp = np.moveaxis(known[position.reshape(tile.shape), sub_tile], -1, 0)
        return TileTerrain(np.where(found, real_land, land), np.where(found, real_ramp, ramp), missing)

    def _tile_file(self, number: int) -> Extent | None:
        names = self._names[number] if number < len(self._names) else ()
        return next(filter(None, map(self._data.find, names)), None)

    @cached_property
    def _names(self) -> tuple[tuple[str, ...], ...]:
        return _tile_names(self.sets, self.files)

    def _guess_by_set(self, tile: NDArray[np.uint16], sub_tile: NDArray[np.uint8]) -> NDArray[np.uint8]:
        guesses = self._data.profile.table("tile_sets.ini")
        mixed = guesses.section("MixedSets")
        table, dry = np.zeros(TILE_NUMBERS, np.uint8), []
        for (first, guess, *_), following in pairwise(self.sets) if self.knows(tile) else ():
            whole = named(mixed.get_str(guess, guess), Land.CLEAR)
            table[first : following.first] = _BY_HEIGHT if guess == "heights" else whole
            for row in guesses.section(guess) if guess in mixed else ():
                tiles = (first + index for index in parse_ranges(row.key) if first + index < following.first)
                dry += [number * _CELLS + cell for number in tiles for cell in parse_ranges(row.value)]
        land = table.take(tile)
        if dry:
            land[np.isin(tile.astype(np.int32) * _CELLS + sub_tile, dry)] = Land.ROUGH
        return land

    def _guess(
        self, tile: NDArray[np.uint16], sub_tile: NDArray[np.uint8], height: NDArray[np.uint8]
    ) -> tuple[NDArray[np.uint8], ...]:
        land = self._guess_by_set(tile, sub_tile)
        ramp = np.zeros(tile.shape, np.bool_)
        below_an_edge = np.zeros(tile.shape, np.bool_)
        for beside in _neighbours(height):
            ramp |= beside == height + 1
            below_an_edge |= beside > height + 1
        by_height = land == _BY_HEIGHT
        land[by_height] = np.where(below_an_edge[by_height], Land.ROCK, Land.ROAD)
        return land, ramp.view(np.uint8)
