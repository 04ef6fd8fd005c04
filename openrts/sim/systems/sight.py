"""The player's shroud, and discovering what is under it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from openrts.scenario import Cell, Kind
from openrts.sim.kernels.calls import lift_shroud
from openrts.sim.kernels.field import LEPTONS, SEEN, UNDERGROUND
from openrts.sim.state.actor import Mission
from openrts.sim.state.catalogue import ON_TRACKS
from openrts.sim.state.system import System
from openrts.sim.systems import missions

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from openrts.sim.state.actor import Actor
    from openrts.sim.state.world import World


def reveal_around(world: World, cell: Cell, radius: int) -> None:
    x, y = world.ground.cell(world.ground.index(cell))
    radius = min(radius, missions.FARTHEST_SIGHT)
    if lift_shroud(world.ground.field, x, y, radius):
        _discover_among(world, world.near(x * LEPTONS, y * LEPTONS, (radius + 2) * LEPTONS))


def reveal_map(world: World) -> None:
    _reveal(world, np.ones(world.ground.cells, np.bool_))


def reveal_zone(world: World, cell: Cell) -> None:
    ground = world.ground
    ground.graph(ON_TRACKS)
    regions = ground.field.regions[ON_TRACKS]
    _reveal(world, regions[: ground.cells] == regions[ground.node(cell)])


def _reveal(world: World, cells: NDArray[np.bool_]) -> None:
    world.ground.field.marks[cells] |= SEEN
    discover_all_in_view(world)


def reshroud(world: World) -> None:
    _shroud(world, np.ones(world.ground.cells, np.bool_))


def reshroud_around(world: World, cell: Cell, radius: int) -> None:
    """Nothing is covered again while the whole map stands revealed."""
    ground = world.ground
    if not np.all(ground.field.marks & SEEN):
        down, across = np.divmod(np.arange(ground.cells), ground.side)
        radius = min(radius, missions.FARTHEST_SIGHT)
        _shroud(world, (across - cell[0]) ** 2 + (down - cell[1]) ** 2 <= radius**2)


def grow_shroud(world: World) -> None:
    """Cover every cell that touches the shroud."""
    side = world.ground.side
    dark = world.ground.field.marks & SEEN == 0
    _shroud(world, np.any([np.roll(dark, row * side + column) for row in (-1, 0, 1) for column in (-1, 0, 1)], axis=0))


class CreepingShroud(System):
    def start(self, world: World) -> None:
        if world.scenario.rules.section("AudioVisual").get_bool("ShroudGrow"):
            _wait_to_creep(world)


def _wait_to_creep(world: World) -> None:
    if frames := world.catalogue.frames("ShroudRate", 4, "AudioVisual"):
        world.later(frames, _creep)


def _creep(world: World) -> None:
    _wait_to_creep(world)
    grow_shroud(world)


def _shroud(world: World, cells: NDArray[np.bool_]) -> None:
    world.ground.field.marks[cells] &= ~np.uint8(SEEN)
    for actor in list(world.actors.values()):
        if actor.on_map and actor.sight:
            reveal_around(world, actor.cell, actor.sight)


def look(world: World, actor: Actor) -> None:
    """An object has come to a new place: it may be seen there, and may see others."""
    if actor.sight:
        lift_shroud(world.ground.field, actor.x // LEPTONS, actor.y // LEPTONS, actor.sight)
    if not world.loading:
        _discover_among(world, world.near(actor.x, actor.y, (actor.sight + 1) * LEPTONS) if actor.sight else [actor])


def discover_all_in_view(world: World) -> None:
    _discover_among(world, list(world.actors.values()))


def _discover_among(world: World, actors: list[Actor]) -> None:
    for actor in actors:
        if not actor.discovered and actor.on_map and actor.altitude != UNDERGROUND and is_in_view(world, actor):
            _discover(world, actor)


def is_in_view(world: World, actor: Actor) -> bool:
    ground = world.ground
    if actor.stats.is_building and world.scenario.basic.multiplayer:  # outside a campaign, as soon as it is placed
        return True
    cells = ground.footprint(actor.stats, actor.cell) if actor.stats.is_building else (actor.node,)
    return any(ground.has_mark(cell, SEEN) for cell in cells)


def _discover(world: World, actor: Actor) -> None:
    """While the map loads, only the house is marked."""
    actor.discovered = True
    house = actor.house
    if house is not world.player and not house.discovered:
        house.discovered = True
        world.logic.wake("sight")
    if world.loading:
        return
    if actor.stats.is_building:  # the game can't tell a building first seen from one just built
        house.last_built[Kind.STRUCTURE] = actor.stats.id
        world.logic.wake("production")
    if house is not world.player:
        if actor.mission is Mission.AMBUSH and world.logic.quirks.ambush_breaks_on_discovery:
            missions.assign(world, actor, Mission.HUNT)
        world.logic.offer(actor, "discovered_by_player")
