"""What the later games' superweapons do when they are fired. `superweapons` charges them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from openrts.scenario import Cell, Kind
from openrts.sim.kernels.field import LEPTONS, PLAYABLE
from openrts.sim.state.ground import WIDEST_RADIUS
from openrts.sim.state.system import System
from openrts.sim.systems import chrono, combat, damage, diplomacy, lifecycle, missions, paradrops, sight
from openrts.sim.systems.landings import edge_of
from openrts.sim.systems.weapons import fallout, mind_control

if TYPE_CHECKING:
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_MISSILE_FLIGHT, _DOMINATOR_DELAY, _CLOUD_DELAY = 400, 60, 30  # frames
_PARADROP_LISTS = {0: "Ally", 2: "Yuri"}  # by side; every other side has the Soviets'
_MOST_PARATROOPERS = 100
_SPY_PLANE_SIGHT = 10  # cells
_LONGEST_STORM = 9_000


class Powers(System):
    CONTAINERS = ("aims", "shelters")

    def __init__(self, world: World) -> None:
        self.storm_until = 0  # only one lightning storm gathers or rages at a time
        self.aims: dict[House, Cell] = {}  # where an action has told a computer house to fire
        self.shelters: dict[House, Cell] = {}  # and where to raise its force shield

    def on_calm(self, world: World) -> None:
        self.storm_until = 0


def nuke(world: World, house: House | None, cell: Cell) -> None:
    world.later(_MISSILE_FLIGHT, fallout.discharge, cell, world.catalogue.weapon("NukePayload"))


def lightning_storm(world: World, house: House | None, cell: Cell, frames: int | None = None) -> None:
    """Bolts strike the middle at one rate and the ground around it at another."""
    state, general = world.system(Powers), world.catalogue.general
    if world.frame < state.storm_until:
        return
    warning = max(general.get_int("LightningDeferment", 250), 0)
    length = min(general.get_int("LightningStormDuration", 180) if frames is None else frames, _LONGEST_STORM)
    state.storm_until = world.frame + warning + _CLOUD_DELAY + length
    for frame in range(0, length, max(general.get_int("LightningHitDelay", 10), 1)):
        world.later(warning + _CLOUD_DELAY + frame, _bolt_of_storm, state.storm_until, cell)
    reach = max(general.get_int("LightningCellSpread", 10), 0) // 2
    # Half the chances are lost, as a cloud can't gather near another.
    for frame in range(0, length, 2 * max(general.get_int("LightningScatterDelay", 5), 1)):
        x, y = (coordinate + world.dice.between(-reach, reach) for coordinate in cell)
        world.later(warning + _CLOUD_DELAY + frame, _bolt_of_storm, state.storm_until, (x, y))


def storm_anywhere(world: World, frames: int) -> None:
    """A storm that is given no place gathers over any cell of the playable area."""
    if len(cells := np.flatnonzero(world.ground.field.marks & PLAYABLE)):
        lightning_storm(world, None, world.ground.cell(int(cells[world.dice.below(len(cells))])), frames)


def _bolt_of_storm(world: World, until: int, cell: Cell) -> None:
    if world.system(Powers).storm_until == until:
        bolt(world, cell)


def bolt(world: World, cell: Cell) -> None:
    general = world.catalogue.general
    warhead = world.catalogue.warhead(general.get_str("LightningWarhead"))
    combat.detonate(world, world.passing_spot(cell), general.get_int("LightningDamage", 200), warhead)


def iron_curtain(world: World, house: House | None, cell: Cell) -> None:
    for actor in chrono.around(world, cell):
        if chrono.is_organic(actor):
            damage.destroy(world, actor)
        else:
            actor.invulnerable_until = world.frame + world.catalogue.combat.get_int("IronCurtainDuration", 750)


def _force_shield(world: World, house: House, cell: Cell) -> None:
    general, spot = world.catalogue.general, world.passing_spot(cell)
    for actor in world.near(spot.x, spot.y, _radius(general.get_int("ForceShieldRadius"))):
        if actor.stats.is_building and house.is_ally(actor.house):
            actor.invulnerable_until = world.frame + general.get_int("ForceShieldDuration")
    lifecycle.black_out(world, house, general.get_int("ForceShieldBlackoutDuration"))


def _dominate(world: World, house: House, cell: Cell) -> None:
    """Those whom it takes are taken for good."""
    general, spot = world.catalogue.general, world.passing_spot(cell)
    warhead = world.catalogue.warhead(general.get_str("DominatorWarhead"))
    combat.detonate(world, spot, general.get_int("DominatorDamage"), warhead)
    for actor in world.near(spot.x, spot.y, _radius(general.get_int("DominatorCaptureRange")) + LEPTONS // 2):
        if actor.on_map and actor.gait and not actor.is_flying:
            world.system(mind_control.MindControl).release(world, actor)
            if actor.on_map and mind_control.is_susceptible(world, actor, house):
                mind_control.convert(world, actor, house, enthralled=True)


def _mutate(world: World, house: House, cell: Cell) -> None:
    """Each soldier that it kills comes back as the first type of `AnimToInfantry`, on the firer's side."""
    rules, general, spot = world.scenario.rules, world.catalogue.general, world.passing_spot(cell)
    warhead = world.catalogue.warhead(rules.section("SpecialWeapons").get_str("MutateExplosionWarhead"))
    reach = warhead.reach if general.get_bool("MutateExplosion") else None
    mutant = rules.find_type(next(iter(general.get_list("AnimToInfantry")), ""), Kind.INFANTRY)
    for victim in world.near(spot.x, spot.y, reach) if reach else chrono.around(world, cell):
        if victim.on_map and victim.stats.kind is Kind.INFANTRY and not victim.is_flying:
            damage.destroy(world, victim)
            if mutant and not victim.alive:
                brute = lifecycle.create_extra(world, world.catalogue.stats(mutant.id, Kind.INFANTRY), house)
                if lifecycle.place_or_remove(world, brute, victim.node):
                    missions.idle(world, brute)


def _paradrop(world: World, house: House, cell: Cell, prefix: str | None = None) -> None:
    general = world.catalogue.general
    prefix = prefix or _PARADROP_LISTS.get(diplomacy.side_of(world, house) or 0, "Sov")
    names, counts = general.get_list(f"{prefix}ParaDropInf"), general.get_ints(f"{prefix}ParaDropNum")
    for name, count in zip(names, counts, strict=True) if len(names) == len(counts) else ():
        if world.scenario.rules.find_type(name, Kind.INFANTRY):
            stats = world.catalogue.stats(name, Kind.INFANTRY)
            group = [lifecycle.create_extra(world, stats, house) for _ in range(min(count, _MOST_PARATROOPERS))]
            paradrops.fly_in(world, group, edge_of(world, house), world.ground.node(cell))


def _reveal(world: World, house: House, cell: Cell, radius: int) -> None:
    if house is world.player:
        sight.reveal_around(world, cell, radius)


def _radius(cells: int) -> int:
    return min(max(cells, 0), WIDEST_RADIUS) * LEPTONS


# By the superweapon's Type, in lower case. The chronosphere takes two cells, and is not among them.
DELIVERIES: dict[str, Callable[[World, House, Cell], object]] = {
    "multimissile": nuke,
    "lightningstorm": lightning_storm,
    "ironcurtain": iron_curtain,
    "forceshield": _force_shield,
    "psychicdominator": lambda world, house, cell: world.later(_DOMINATOR_DELAY, _dominate, house, cell),
    "geneticconverter": _mutate,
    "paradrop": _paradrop,
    "amerparadrop": lambda world, house, cell: _paradrop(world, house, cell, "Amer"),
    "spyplane": lambda world, house, cell: _reveal(world, house, cell, _SPY_PLANE_SIGHT),
    "psychicreveal": lambda world, house, cell: _reveal(
        world, house, cell, world.catalogue.combat.get_int("PsychicRevealRadius")
    ),
}
