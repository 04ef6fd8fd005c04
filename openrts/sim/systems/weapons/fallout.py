"""What explodes fires its death weapon, and some weapons leave the ground radioactive."""

import math

from openrts.scenario import Cell
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import Actor
from openrts.sim.state.armament import WeaponEffect
from openrts.sim.state.catalogue import Weapon
from openrts.sim.state.system import System
from openrts.sim.state.world import World
from openrts.sim.systems import blasts, combat

_LONGEST_DOSE = 5_000  # frames


class DeathWeapons(System):
    """One goes off a frame after the death, so that a chain of barrels is no deep recursion."""

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        is_a_charge = any(each.effect is WeaponEffect.SUICIDE for each in wreck.weapons)
        if (is_a_charge or Ability.EXPLODES in wreck.abilities) and not wreck.erased and not wreck.carrier:
            world.later(1, _go_off, wreck)


def _go_off(world: World, wreck: Actor) -> None:
    """A type with no weapon of either kind has the rules' own, with half its strength for the damage."""
    kind, catalogue = wreck.stats.type, world.catalogue
    name = kind.section.get_str("DeathWeapon") or kind.primary
    weapon = catalogue.weapon(name or catalogue.combat.get_str("DeathWeapon"))
    points = weapon.damage * kind.section.get_float("DeathWeaponDamageModifier", 1) if name else kind.strength / 2
    discharge(world, (wreck.x // LEPTONS, wreck.y // LEPTONS), weapon, wreck, int(points))


def discharge(world: World, cell: Cell, weapon: Weapon, firer: Actor | None = None, points: int | None = None) -> None:
    """Set a weapon off on the ground, with its radiation."""
    combat.detonate(world, world.passing_spot(cell), weapon.damage if points is None else points, weapon.warhead, firer)
    rules = world.scenario.rules
    level = rules.section(weapon.id).get_int("RadLevel")
    lasts = min(level * rules.section("Radiation").get_int("RadDurationMultiple", 1), _LONGEST_DOSE)
    if lasts > 0 and weapon.warhead.reach:
        world.later(1, _irradiate, cell, weapon.warhead.reach, level, lasts, world.frame + lasts)


def _irradiate(world: World, cell: Cell, reach: int, level: int, lasts: int, end: int) -> None:
    """The level falls in a straight line with the distance from the middle, and with time."""
    rules, centre = world.scenario.rules.section("Radiation"), world.passing_spot(cell)
    delay = max(rules.get_int("RadApplicationDelay", 16), 1)
    if world.frame + delay < end:
        world.later(delay, _irradiate, cell, reach, level, lasts, end)
    warhead = world.catalogue.warhead(rules.get_str("RadSiteWarhead"))
    for victim in world.near(centre.x, centre.y, reach):
        if not (victim.stats.is_building or victim.is_flying or victim.stats.flag("ImmuneToRadiation")):
            here = (
                level * (end - world.frame) * (reach - math.isqrt(victim.distance_squared(centre))) // (lasts * reach)
            )
            dose = min(here, rules.get_int("RadLevelMax", 500)) * rules.get_float("RadLevelFactor", 0.2)
            blasts.strike(world, victim, int(dose), warhead)
