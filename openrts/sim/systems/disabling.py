"""Weapons that put a machine out of action and leave it whole: by a pulse, by killing its driver, or by abduction."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.armament import WeaponEffect
from openrts.sim.state.system import System
from openrts.sim.systems import combat, damage, lifecycle, membership, missions, transport

if TYPE_CHECKING:
    from openrts.formats.ini import Section
    from openrts.sim.state.actor import Spot
    from openrts.sim.state.catalogue import Weapon
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

# A building with one of these keys has something for a pulse to stop, even if it needs no power.
_ELECTRONICS = ("Radar", "GapGenerator", "Sensors", "LaserFencePost")


class DisablingWeapons(System):
    def on_special_shot(self, world: World, firer: Actor, target: Spot, weapon: Weapon) -> None:
        if weapon.effect is not WeaponEffect.DISABLE:
            return
        if not (world.logic.quirks.has_disabling_weapons and _disable(world, firer, target, weapon)):
            combat.detonate(world, target, weapon.damage * weapon.burst, weapon.warhead, firer)
        elif firer.on_map:
            missions.lose_target(world, firer)


def _disable(world: World, firer: Actor, target: Spot, weapon: Weapon) -> bool:
    """Say whether the effect has taken the place of the damage. A pulse comes on top of it."""
    own, warhead = map(world.scenario.rules.section, (weapon.id, weapon.warhead.id))
    if own.get_bool("Abductor") and isinstance(target, Actor) and _abduct(world, firer, target, own):
        return True
    around = world.near(target.x, target.y, weapon.warhead.reach) if weapon.warhead.reach else []
    spares_allies = weapon.warhead.spares_allies
    killed = False
    for victim in dict.fromkeys([target, *around] if isinstance(target, Actor) else around):
        is_spared = victim is firer or (spares_allies and firer.house.is_ally(victim.house))
        if is_spared or not victim.on_map or not weapon.warhead.verses[victim.stats.armor]:
            continue
        if warhead.get_int("EMP.Duration") and not _is_immune_to_pulses(victim):
            _pulse(world, firer, victim, warhead)
        if warhead.get_bool("KillDriver") and _is_weak_enough(victim, warhead, "KillDriver.KillBelowPercent"):
            killed |= kill_driver(world, victim, special_house(world), firer)
    return killed


def _is_weak_enough(victim: Actor, section: Section, key: str) -> bool:
    return victim.strength <= section.get_float(key, 1) * victim.stats.type.strength


def _is_immune_to_pulses(victim: Actor) -> bool:
    stats = victim.stats
    if stats.is_building:
        has_a_use = any(map(stats.flag, _ELECTRONICS)) or "SuperWeapon" in stats.type.section or stats.undeploys_into
        usual = not (stats.needs_power or has_a_use)
    else:
        usual = not stats.flag("Cyborg") if stats.kind is Kind.INFANTRY else stats.flag("Organic")
    return stats.flag("ImmuneToEMP", usual)


def _pulse(world: World, firer: Actor, victim: Actor, warhead: Section) -> None:
    """A negative duration heals. A cap of -1 keeps pulses from adding up, and one of 0 lets them without limit."""
    frames, cap = warhead.get_int("EMP.Duration"), warhead.get_int("EMP.Cap", -1)
    before = max(victim.stunned_until - world.frame, 0)
    if frames < 0:
        after = max(before + frames, 0) if cap < 0 else min(max(before + frames, 0), cap)
    else:
        after = max(before, frames) if cap < 0 else max(before, min(before + frames, cap or before + frames))
    victim.stunned_until, world.ground.wakes[victim.slot] = world.frame + after, 0
    if after and not before:
        _offer_pair(world, victim, "paralyzed", firer)
        if victim.is_flying:
            damage.destroy(world, victim, firer)
    elif before and not after:
        _offer_pair(world, victim, "revived", firer)


def _offer_pair(world: World, holder: Actor, event: str, other: Actor | None) -> None:
    """The event that names a house goes first, so that it can take precedence."""
    world.logic.offer(holder, f"{event}_by", other)
    world.logic.offer(holder, event, other)


def special_house(world: World) -> House | None:
    return world.house(world.scenario.house_of("Special"))


def kill_driver(world: World, vehicle: Actor, heir: House | None, killer: Actor | None = None) -> bool:
    """Leave a vehicle idle with another house, and turn its passengers out. Say whether that could be done."""
    stats = vehicle.stats
    is_proof = (
        any(map(stats.flag, ("ProtectedDriver", "Organic", "Natural"))) or world.frame < vehicle.invulnerable_until
    )
    if heir is None or heir is vehicle.house or stats.kind is not Kind.UNIT or is_proof or not vehicle.on_map:
        return False
    for passenger in vehicle.passengers:
        transport.put_down(world, passenger, vehicle.node)
    membership.leave(world, vehicle)
    damage.change_owner(world, vehicle, heir)
    if vehicle.on_map:
        missions.assign(world, vehicle, Mission.HARMLESS)
        _offer_pair(world, vehicle, "driver_killed", killer)
    return True


def _abduct(world: World, firer: Actor, victim: Actor, weapon: Section) -> bool:
    fits = not victim.stats.is_building and transport.takes(firer, victim) and transport.has_room(firer, victim)
    is_proof = victim.stats.flag("ImmuneToAbduction") or world.frame < victim.invulnerable_until
    if not fits or is_proof or not _is_weak_enough(victim, weapon, "Abductor.AbductBelowPercent"):
        return False
    lifecycle.lift(world, victim)
    membership.leave(world, victim)
    transport.stow(world, victim, firer)
    _offer_pair(world, victim, "abducted", firer)
    world.logic.offer(firer, "abducts_from", victim)
    world.logic.offer(firer, "abducts", victim)
    if weapon.get_bool("Abductor.ChangeOwner") and victim.alive and not victim.stats.roles.mind_proof:
        damage.change_owner(world, victim, firer.house)
    return True
