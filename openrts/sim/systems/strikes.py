"""Blows from the sky with no firer behind them: superweapons, meteors and scripted explosions."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from openrts.sim.state.catalogue import FRAMES_PER_MINUTE
from openrts.sim.systems import barriers, bridges, combat

if TYPE_CHECKING:
    from openrts.formats.ini import Section
    from openrts.scenario import Cell
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_MISSILE_FLIGHT, _METEOR_FALL = 150, 45  # frames
_SHOWER_SIZES = (1, 5, 9, 15)
_SCATTER_PER_METEOR = 70  # leptons


def explode(world: World, cell: Cell, weapon_id: str) -> None:
    weapon = world.catalogue.weapon(weapon_id)
    combat.detonate(world, world.passing_spot(cell), weapon.damage, weapon.warhead)


def scripted_explosion(world: World, cell: Cell, weapon_id: str) -> None:
    """It is always a plain blast, whatever the warhead. It is the weapon's name that adds a pulse."""
    weapon, spot = world.catalogue.weapon(weapon_id), world.passing_spot(cell)
    combat.detonate(world, spot, weapon.damage, replace(weapon.warhead, pulse=False, web_frames=0))
    if weapon_id.lower() == "empulseweapon":
        combat.pulse(world, spot, weapon.damage, weapon.warhead.spread)


def demolition(world: World, cell: Cell) -> None:
    for _ in range(5):
        combat.detonate(world, world.passing_spot(cell), 100, world.catalogue.c4_warhead)
    bridges.collapse(world, cell)


def ion_cannon(world: World, cell: Cell) -> None:
    rules = world.catalogue.combat
    warhead = world.catalogue.warhead(rules.get_str("IonCannonWarhead"))
    combat.detonate(world, world.passing_spot(cell), rules.get_int("IonCannonDamage", 700), warhead)


def missile(world: World, cell: Cell, weapon_id: str) -> None:
    world.later(_MISSILE_FLIGHT, explode, cell, weapon_id)


def meteor(world: World, cell: Cell, kind: Section) -> None:
    world.later(_METEOR_FALL, _impact, cell, int(kind.get_float("Damage")), kind.get_str("Warhead"))


def _impact(world: World, cell: Cell, points: int, warhead: str) -> None:
    combat.detonate(world, world.passing_spot(cell), points, world.catalogue.warhead(warhead))


def meteor_shower(world: World, cell: Cell, size: int) -> None:
    count = _SHOWER_SIZES[size] + world.dice.below(3) if 0 <= size < len(_SHOWER_SIZES) else 0
    reach = count * _SCATTER_PER_METEOR // 256
    for _ in range(count):
        x, y = (coordinate + world.dice.between(-reach, reach) for coordinate in cell)
        meteor(world, (x, y), world.scenario.rules.art.section(world.dice.pick(("METLARGE", "METSMALL"))))


def grant(world: World, house: House, name: str, *, recharges: bool) -> None:
    """A single shot comes charged. One that recharges starts empty. One that is already held stays as it is."""
    house.superweapons.setdefault(name, (world.frame + _recharge_time(world, name) * recharges, recharges))


def _recharge_time(world: World, name: str) -> int:
    return int(world.scenario.rules.section(name).get_float("RechargeTime", 5) * FRAMES_PER_MINUTE)


def launch(world: World, house: House, name: str, cell: Cell) -> str | None:
    """Fire a superweapon. Return what is wrong, if it can't be fired."""
    if name not in house.superweapons:
        return f"{house.name} has no superweapon {name}"
    ready, recharges = house.superweapons[name]
    section = world.scenario.rules.section(name)
    kind = section.get_str("Type").lower()
    if world.frame < ready and not (kind == "firestorm" and house.firestorm):
        return f"{name} is charging until frame {ready}"
    match kind:
        case "ioncannon":
            ion_cannon(world, cell)
        case "multimissile" | "chemmissile":
            missile(world, cell, section.get_str("WeaponType"))
        case "empulse":
            explode(world, cell, section.get_str("WeaponType", "EMPulseWeapon"))
        case "firestorm":
            lasts = _recharge_time(world, name) * world.catalogue.general.get_float("ChargeToDrainRatio", 3)
            barriers.set_firestorm(world, house, on=not house.firestorm, frames=int(lasts))
        case _:
            return f"the simulator can't fire a superweapon of type {section.get_str('Type')}"
    if recharges:
        house.superweapons[name] = world.frame + _recharge_time(world, name), True
    else:
        del house.superweapons[name]
    return None


def raise_firestorm(world: World, house: House) -> None:
    """A human's wall needs its weapon charged, and the computer's doesn't."""
    rules = world.scenario.rules
    weapons = [name for name in house.superweapons if rules.section(name).get_str("Type").lower() == "firestorm"]
    if not house.firestorm and not house.human:
        barriers.set_firestorm(world, house, on=True)
    elif not house.firestorm and weapons:
        launch(world, house, weapons[0], (0, 0))
