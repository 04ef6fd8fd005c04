"""Blows from the sky with no firer behind them: superweapons, meteors and scripted explosions."""

from __future__ import annotations

from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from openrts.sim.kernels.field import LEPTONS
from openrts.sim.systems import bridges, combat

if TYPE_CHECKING:
    from openrts.formats.ini import Section
    from openrts.scenario import Cell
    from openrts.sim.state.world import World

_MISSILE_FLIGHT, _METEOR_FALL = 150, 45  # frames
_SHOWER_SIZES = (1, 5, 9, 15)
_SCATTER_PER_METEOR = 70  # leptons


def explode(world: World, cell: Cell, weapon_id: str, points: int | None = None) -> None:
    weapon = world.catalogue.weapon(weapon_id)
    combat.detonate(world, world.passing_spot(cell), weapon.damage if points is None else points, weapon.warhead)


def scripted_explosion(world: World, cell: Cell, weapon_id: str) -> None:
    """It is always a plain blast of the weapon's `Damage`, whatever the warhead. The weapon's name may add a pulse."""
    weapon, spot = world.scenario.rules.section(weapon_id), world.passing_spot(cell)
    points, warhead = weapon.get_int("Damage"), world.catalogue.warhead(weapon.get_str("Warhead"))
    combat.detonate(world, spot, points, replace(warhead, pulse=False, web_frames=0))
    if weapon_id.lower() == "empulseweapon":
        combat.pulse(world, spot, points, warhead.spread)


def demolition(world: World, cell: Cell) -> None:
    """One blast is on the cell's centre, and four are a third of a cell off it along the diagonals."""
    for across, down in ((0, 0), *product((-1, 1), repeat=2)):
        spot = world.passing_spot(cell)
        spot.x, spot.y = spot.x + across * (LEPTONS // 3), spot.y + down * (LEPTONS // 3)
        combat.detonate(world, spot, 100, world.catalogue.c4_warhead)
    bridges.collapse(world, cell)


def ion_cannon(world: World, cell: Cell) -> None:
    rules = world.catalogue.combat
    warhead = world.catalogue.warhead(rules.get_str("IonCannonWarhead"))
    combat.detonate(world, world.passing_spot(cell), rules.get_int("IonCannonDamage", 700), warhead)


def missile(world: World, cell: Cell, weapon_id: str, points: int | None = None) -> None:
    world.later(_MISSILE_FLIGHT, explode, cell, weapon_id, points)


def meteor(world: World, cell: Cell, kind: Section) -> None:
    world.later(_METEOR_FALL, _impact, cell, int(kind.get_float("Damage")), kind.get_str("Warhead"))


def _impact(world: World, cell: Cell, points: int, warhead: str) -> None:
    combat.detonate(world, world.passing_spot(cell), points, world.catalogue.warhead(warhead))


def meteor_shower(world: World, cell: Cell, size: int) -> None:
    count = _SHOWER_SIZES[size] + world.dice.below(3) if 0 <= size < len(_SHOWER_SIZES) else 0
    reach = count * _SCATTER_PER_METEOR // LEPTONS
    for _ in range(count):
        x, y = (coordinate + world.dice.between(-reach, reach) for coordinate in cell)
        meteor(world, (x, y), world.scenario.rules.art.section(world.dice.pick(("METLARGE", "METSMALL"))))
