"""Tiberium lies on cells in amounts that harvesters take away, and it ripens and spreads.

A cell's `TIBERIUM` mark says whether it has any. The amounts are in *bails*, of which a ripe cell has twelve.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from openrts.formats.values import parse_ranges
from openrts.generic.grid import DX, DY
from openrts.scenario import Land, Scenario
from openrts.scenario.grid import NO_OVERLAY
from openrts.sim.kernels.field import PLAYABLE, TIBERIUM
from openrts.sim.state.system import System

if TYPE_CHECKING:
    from openrts.sim.state.world import World

_RIPE, _SEEDLING = 12, 6  # bails
_LAST_STRAIGHT_RAMP = 4
_FEWEST, _MOST_GROWN, _MOST_SPREAD = 5, 50, 25  # cells in one pass
_FAST_GROWTH = 0.3  # of the delay, under TiberiumGrows
_BLOSSOM_INTERVAL = 300


class Crop(NamedTuple):
    """A crop is one type of tiberium."""

    value: int = 25
    power: int = 0
    ripe: int = _RIPE
    overlays: tuple[int, ...] = ()
    growth: tuple[int, float] = (0, 0)  # the frames between passes, and the share of the cells in one
    spread: tuple[int, float] = (0, 0)


class Load(NamedTuple):
    """A load is some tiberium, with what it is worth and how hard it explodes."""

    bails: int = 0
    value: int = 0
    power: int = 0

    def plus(self, other: Load) -> Load:
        return Load(self.bails + other.bails, self.value + other.value, self.power + other.power)

    def split(self, bails: int) -> tuple[Load, Load]:
        """Return so many bails of it, and the rest."""
        bails = min(max(bails, 0), self.bails)
        part = Load(*(figure * bails // max(self.bails, 1) for figure in self))
        return part, Load(self.bails - part.bails, self.value - part.value, self.power - part.power)


class _Soil(NamedTuple):
    """This holds what the rules and the map fix for good."""

    crops: tuple[Crop, ...]
    fertile: NDArray[np.bool_]
    trees: tuple[tuple[int, int, float], ...]  # for each blossom tree, its cell, its crop and its chance in a frame


class Fields(System):
    CONTAINERS = ("bails", "crop")
    UNHASHED = frozenset({"soil"})

    def __init__(self, world: World) -> None:
        scenario = world.scenario
        crops = _read_crops(scenario)
        self.soil = _Soil(crops, _fertile_cells(scenario), _blossom_trees(world, len(crops)))
        self.growing = scenario.basic.section.get_bool("TiberiumGrowthEnabled", True)
        by_overlay = np.zeros(256, np.uint8)
        for number, crop in reversed(list(enumerate(crops))):
            by_overlay[list(crop.overlays)] = number
        self.crop = by_overlay[scenario.grid.overlay.ravel()]
        self.bails = np.zeros_like(self.crop)
        # The game ignores the amounts that a map stores, and ripens each cell by how many like it are around it.
        marks = world.ground.field.marks
        cells = world.ground.cells_marked(TIBERIUM)
        around = _neighbours(world, cells)
        alike = ((marks[around] & TIBERIUM > 0) & (self.crop[around] == self.crop[cells, None])).sum(axis=1)
        ripe = np.array([crop.ripe for crop in crops])[self.crop[cells]]
        self.bails[cells] = 1 + (alike * (ripe - 1) + 4) // 8

    def start(self, world: World) -> None:
        sown = {*self.crop[world.ground.field.marks & TIBERIUM > 0].tolist(), *(tree[1] for tree in self.soil.trees)}
        for number in sorted(sown):
            _schedule_growth(world, number)
            _schedule_spread(world, number)
        if self.soil.trees:
            world.later(_BLOSSOM_INTERVAL, _blossom)

    def crop_at(self, cell: int) -> Crop:
        return self.soil.crops[int(self.crop[cell])]

    def take(self, world: World, cell: int, most: int) -> Load:
        """Take up to so many bails off a cell."""
        crop, bails = self.crop_at(cell), min(int(self.bails[cell]), most)
        self.bails[cell] -= bails
        if not self.bails[cell]:
            world.ground.clear_tiberium(world.ground.cell(cell))
        return Load(bails, bails * crop.value, bails * crop.power)

    def cells_of(self, world: World, number: int) -> NDArray[np.intp]:
        cells = world.ground.cells_marked(TIBERIUM)
        return cells.compress(self.crop[cells] == number)

    def sow(self, world: World, cell: int, number: int, bails: int = _SEEDLING) -> bool:
        """Start a patch on a cell, and say whether the cell would take it."""
        field = world.ground.field
        is_bare = field.marks.item(cell) & (TIBERIUM | PLAYABLE) == PLAYABLE
        if not is_bare or not self.soil.fertile[cell] or field.building[cell]:
            return False
        field.marks[cell] |= TIBERIUM
        self.crop[cell], self.bails[cell] = number, min(bails, self.soil.crops[number].ripe)
        return True

    def sow_beside(self, world: World, cell: int, number: int) -> bool:
        first, ground = world.nature.below(8), world.ground
        for turn in range(first, first + 8):
            beside = (cell + DY[turn % 8] * ground.side + DX[turn % 8]) % ground.cells
            if not ground.has_mark(beside, TIBERIUM) and self.sow(world, beside, number):
                return True
        return False


def _neighbours(world: World, cells: NDArray[np.intp]) -> NDArray[np.intp]:
    """Return a row of eight for each cell."""
    steps = np.array(DY, np.intp) * world.ground.side + np.array(DX, np.intp)
    return np.asarray((cells[:, None] + steps) % world.ground.cells, np.intp)


def _read_crops(scenario: Scenario) -> tuple[Crop, ...]:
    rules, sets = scenario.rules, scenario.profile.table("game.ini").section("TiberiumOverlays")
    crops = []
    for section in map(rules.section, list(rules.registry("Tiberiums"))[:255]):
        image = str(section.get_int("Image"))
        ripe = 1 if image in sets.get_list("SingleStage") else _RIPE
        passes = ((section.get_int(key), section.get_float(f"{key}Percentage")) for key in ("Growth", "Spread"))
        overlays = tuple(parse_ranges(sets.get_str(image)))
        crops.append(Crop(section.get_int("Value"), section.get_int("Power"), ripe, overlays, *passes))
    return tuple(crops) or (Crop(),)


def _fertile_cells(scenario: Scenario) -> NDArray[np.bool_]:
    """Only the tiles know which of them allow tiberium, so natural ground stands in for those that do."""
    grid = scenario.grid
    is_bare = (grid.overlay == NO_OVERLAY) & ((grid.ground == Land.CLEAR) | (grid.ground == Land.ROUGH))
    is_open = (grid.blockage == 0) & (grid.bridge_at < 0) & (grid.ramp <= _LAST_STRAIGHT_RAMP)
    fertile: NDArray[np.bool_] = (is_bare & is_open) | (grid.land == Land.TIBERIUM)
    return fertile.ravel()


def _blossom_trees(world: World, crops: int) -> tuple[tuple[int, int, float], ...]:
    rules = world.scenario.rules
    kinds = {name: rules.section(name) for name in {each.type for each in world.scenario.terrain}}
    seeding = {
        name: (min(max(kind.get_int("TiberiumToSpawn"), 0), crops - 1), kind.get_float("AnimationProbability"))
        for name, kind in kinds.items()
        if kind.get_bool("SpawnsTiberium")
    }
    trees = (each for each in world.scenario.terrain if each.type in seeding) if seeding else ()
    return tuple((world.ground.index(tree.cell), *seeding[tree.type]) for tree in trees)


def _schedule_growth(world: World, number: int) -> None:
    delay, share = world.system(Fields).soil.crops[number].growth
    if delay > 0 and share > 0:
        is_fast = world.scenario.special_flags.get_bool("TiberiumGrows", True) or world.scenario.basic.multiplayer
        world.later(int(delay * (_FAST_GROWTH if is_fast else 1)), _grow, number)


def _schedule_spread(world: World, number: int) -> None:
    crop = world.system(Fields).soil.crops[number]
    spreads = world.scenario.special_flags.get_bool("TiberiumSpreads", True) or world.scenario.basic.multiplayer
    if spreads and crop.ripe == _RIPE and min(crop.spread) > 0:
        world.later(crop.spread[0], _spread, number)


def _budget(world: World, cells: int, share: float, most: int) -> int:
    return world.nature.between(1, min(max(int(cells * share), _FEWEST), most))


def _grow(world: World, number: int) -> None:
    _schedule_growth(world, number)
    fields = world.system(Fields)
    crop, cells = fields.soil.crops[number], fields.cells_of(world, number)
    unripe = cells[fields.bails[cells] < crop.ripe]
    if fields.growing and len(unripe):
        count = _budget(world, len(unripe), crop.growth[1], _MOST_GROWN)
        fields.bails[unripe[[world.nature.below(len(unripe)) for _ in range(count)]]] += 1


def _spread(world: World, number: int) -> None:
    """Only a cell at the edge of a field can seed another."""
    _schedule_spread(world, number)
    fields, marks = world.system(Fields), world.ground.field.marks
    cells = fields.cells_of(world, number)
    cells = cells[fields.bails[cells] > number // 2 + 1]
    around = _neighbours(world, cells)
    edge = cells[(fields.soil.fertile[around] & (marks[around] & TIBERIUM == 0)).any(axis=1)]
    if fields.growing and len(edge):
        for _ in range(_budget(world, len(edge), fields.soil.crops[number].spread[1], _MOST_SPREAD)):
            fields.sow_beside(world, int(edge[world.nature.below(len(edge))]), number)


def _blossom(world: World) -> None:
    world.later(_BLOSSOM_INTERVAL, _blossom)
    fields = world.system(Fields)
    for cell, number, chance in fields.soil.trees:
        if world.nature.chance(100 * chance * _BLOSSOM_INTERVAL):
            fields.sow_beside(world, cell, number)
