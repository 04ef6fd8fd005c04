"""Firing a weapon. Shots arrive at once and never miss."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.sim.kernels.field import LEPTONS
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import Actor, Mission, Spot
from openrts.sim.state.ground import WIDEST_RADIUS
from openrts.sim.systems import barriers, blasts, bridges, damage, lifecycle, missions, sight
from openrts.sim.systems.walls import Walls
from openrts.triggers.host import NEVER

if TYPE_CHECKING:
    from openrts.sim.state.catalogue import Warhead
    from openrts.sim.state.world import World

_SHORTEST_RELOAD = 5
_BURST_DELAY = 4  # frames from one shot of a burst to the next, which here are all added to the reload
_ROF, _FIREPOWER = Ability.ROF, Ability.FIREPOWER
_MUZZLE_FLASH = 2  # cells that a shot at the player uncovers around its firer


def fire(world: World, actor: Actor, target: Spot) -> None:
    weapon = missions.best_weapon(actor, target)
    if weapon and weapon.warhead.web_frames and not (_is_webbable(target) and world.frame >= target.stunned_until):
        weapon = missions.best_weapon(actor, target, webs=False)
    if weapon is None:
        missions.lose_target(world, actor)
        return
    reload_time = int(weapon.reload * actor.house.handicap("ROF") / world.factor(actor, _ROF))
    reload_time += (weapon.burst - 1) * _BURST_DELAY
    delay = world.dice.lot(world.frame << 20 | actor.node, 3)  # So a shot in one place changes no fight in another.
    actor.ready_at = world.frame + max(reload_time, weapon.beam, _SHORTEST_RELOAD) + delay
    if weapon.decloaks and actor.visible_until != NEVER:
        actor.expose(actor.ready_at)
    if weapon.effect:
        world.models_used.add("combat")
        world.hooks.on_special_shot(world, actor, target, weapon)
        return
    if world.storm and (weapon.ion_sensitive or actor.stats.is_aircraft):
        return
    if weapon.warhead.limpet:
        _attach_limpet(world, actor, target)
        return
    for _ in range(0 if world.firestorms and barriers.swallows_shot(world, actor, target) else weapon.burst):
        detonate(world, target, damage_of(world, actor, weapon.damage), weapon.warhead, actor)
    if not actor.discovered and isinstance(target, Actor) and target.house is world.player:
        sight.reveal_around(world, actor.cell, _MUZZLE_FLASH)
    if actor.stats.flag("HunterSeeker"):
        actor.errand = None
        lifecycle.remove(world, actor)
    elif actor.ammo > 0:
        actor.ammo -= 1
        if not actor.ammo and actor.alive:
            _fly_home(world, actor)


def damage_of(world: World, actor: Actor, points: int) -> int:
    """Scale the damage of a shot by its firer's rank and house."""
    return int(points * world.factor(actor, _FIREPOWER) * actor.house.handicap("FirePower"))


def detonate(world: World, at: Spot, points: int, warhead: Warhead, attacker: Actor | None = None) -> None:
    world.models_used.add("combat")
    if warhead.pulse:
        pulse(world, at, points, warhead.spread, attacker)
    elif warhead.web_frames:
        _web(world, at, warhead.web_frames)
    elif points > 0:
        blasts.blast(world, at, points, warhead, attacker)
        if warhead.breaks_walls and not isinstance(at, Actor):
            _batter_ground(world, at, points)


def _batter_ground(world: World, spot: Spot, points: int) -> None:
    """A bridge goes by chance, which on average takes its strength in damage."""
    if world.ground.has_wall(spot.node):
        if world.system(Walls).batter(world, spot.node, points):
            demolish(world, spot)
    elif world.ground.bridge_at(spot.cell)[1] and world.scenario.special_flags.get_bool("DestroyableBridges", True):
        strength = max(world.catalogue.combat.get_int("BridgeStrength", 1000), 1)
        if world.dice.below(strength) < points:
            demolish(world, spot)


def demolish(world: World, spot: Spot) -> bool:
    """Take away the wall or the bridge at a cell, and say whether there was one."""
    if world.ground.has_wall(spot.node):
        world.ground.clear_wall(spot.node)
    elif not bridges.collapse(world, spot.cell):
        return False
    spot.on_map = False  # whoever was firing at it is done
    return True


def pulse(world: World, at: Spot, frames: int, radius: int, attacker: Actor | None = None) -> None:
    """An electromagnetic pulse stuns machines and cyborgs, sets off limpet mines, and passes under what is flying."""
    reach = min(max(radius, 0), WIDEST_RADIUS) * LEPTONS
    for actor in world.near(at.x, at.y, reach) if frames > 0 else ():
        stats = actor.stats
        is_machine = stats.flag("Cyborg") if stats.is_soldier else not stats.unseen
        if actor is attacker or not is_machine or stats.flag("SmallVisceroid") or stats.flag("LargeVisceroid"):
            continue
        if not actor.on_map or actor.is_flying or (stats.is_building and not actor.is_within(reach, at)):
            continue
        world.logic.offer(actor, "paralyzed")
        if stats.flag("ImmuneToEMP", stats.flag("IsCoreDefender")):
            continue
        if stats.flag("IsLimpetMine"):
            damage.destroy(world, actor, attacker)
        else:
            actor.stunned_until = max(actor.stunned_until, world.frame + frames)
            actor.expose(actor.stunned_until)


def discharge(world: World, vehicle: Actor) -> str | None:
    """Set off a mobile EMP, which then charges again. Return what is wrong, if it can't be done."""
    if world.frame < vehicle.ready_at:
        return f"{vehicle.name} is charging until frame {vehicle.ready_at}"
    vehicle.ready_at = world.frame + vehicle.stats.type.section.get_int("MaxCharge")
    weapon = world.catalogue.weapon("MobileEMPulseWeapon")
    detonate(world, vehicle, weapon.damage, weapon.warhead, vehicle)
    return None


def _is_webbable(target: Spot) -> bool:
    return isinstance(target, Actor) and target.stats.is_soldier and not target.stats.flag("IsWebImmune")


def _web(world: World, at: Spot, frames: int) -> None:
    for actor in world.near(at.x, at.y, LEPTONS):
        if actor.alive and _is_webbable(actor):
            actor.stunned_until = max(actor.stunned_until, world.frame + frames)
            world.logic.offer(actor, "paralyzed")


def _attach_limpet(world: World, mine: Actor, target: Spot) -> None:
    if isinstance(target, Actor) and not target.limpets & mine.house.bit:
        target.limpets |= mine.house.bit
        world.logic.offer(target, "limpet_attached", mine)
        mine.errand = None
        lifecycle.remove(world, mine)


def _fly_home(world: World, aircraft: Actor) -> None:
    """An aircraft with no ammunition goes to a pad, where it reloads."""
    pads = [building for building in aircraft.house.buildings() if building.stats.flag("Helipad")]
    missions.idle(world, aircraft)
    if pads and not aircraft.loaner:
        pad = min(pads, key=aircraft.distance_squared)
        missions.move(world, aircraft, pad.node, Mission.RETURN)
    if aircraft.team:
        aircraft.team.wake(world)


def reload(world: World, aircraft: Actor) -> None:
    if aircraft.alive:
        aircraft.ammo = aircraft.stats.ammo
        world.call_recruiters(aircraft)
        missions.take_stance(world, aircraft)
