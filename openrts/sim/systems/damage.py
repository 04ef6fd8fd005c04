"""Damage, death and change of owner, with the offers that each makes, in the game's order.

Any offer may run actions that destroy the very object, so each step looks again at whether it is alive.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.sim.kernels.calls import refile
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.systems import lifecycle, missions, sight
from openrts.triggers.host import NEVER, Offer

if TYPE_CHECKING:
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_WATCHFUL = (Mission.GUARD, Mission.AREA_GUARD, Mission.PATROL)


def destroy(world: World, victim: Actor, attacker: Actor | None = None) -> None:
    hurt(world, victim, victim.strength, attacker, forced=True)


def heal(world: World, actor: Actor, points: int) -> None:
    """Give strength back, up to the type's full figure. No tag hears of it."""
    if actor.alive and actor.strength > 0:
        actor.strength = min(actor.strength + points, actor.stats.type.strength)
        lifecycle.update_power(world, actor)


def after_toughness(world: World, victim: Actor, points: int) -> int:
    """Return what the victim's house, rank and crates leave of a blow, which is at least a point."""
    share = points / victim.house.handicap("Armor")
    if victim.rank or victim.boosts:
        share /= world.factor(victim, Ability.STRONGER)
    return int(share) or 1


def hurt(world: World, victim: Actor, points: int, attacker: Actor | None = None, *, forced: bool = False) -> None:
    """Take strength points off. Forced damage leaves a cyborg no second life and passengers no way out."""
    before, stats, frame = victim.strength, victim.stats, world.frame
    shielded = victim.house.firestorm and stats.flag("FirestormWall")
    shielded = shielded or (not forced and frame < victim.invulnerable_until)
    if points <= 0 or before <= 0 or not victim.alive or shielded:
        return
    if victim.name in world.protected:
        _feel_attack(world, victim, attacker, before)
        return
    victim.strength = before - points if points < before else 0
    maimed = not victim.strength and not forced and not victim.crippled and stats.flag("Cyborg")
    if maimed:
        victim.strength, victim.crippled = max(stats.type.strength // 4, 1), True
    fatal = not victim.strength
    if victim.visible_until != NEVER:
        victim.expose(frame)
    if stats.is_building:
        lifecycle.update_power(world, victim)
        if attacker:
            _alarm_house(world, victim, attacker)
    if victim.tag:
        for event in _thresholds_crossed(world, victim, before, in_combat=attacker is not None, maimed=maimed):
            _offer(world, victim, event, attacker)
        _offer(world, victim, "struck_by", attacker)
        _offer(world, victim, "struck", attacker)
    if fatal:
        world.hooks.on_hit(world, victim, attacker, before)
        _die(world, victim, attacker, forced=forced)
    else:
        _feel_attack(world, victim, attacker, before)


def _feel_attack(world: World, victim: Actor, attacker: Actor | None, before: int) -> None:
    if attacker and victim.tag:
        _offer(world, victim, "attacked", attacker)
        _offer(world, victim, "attacked_by", attacker)
    if attacker and not _is_engaged(world, victim) and not victim.house.is_ally(attacker.house):
        _answer(world, victim, attacker)
    if victim.alive:
        world.hooks.on_hit(world, victim, attacker, before)


def _offer(world: World, actor: Actor, event: str, attacker: Actor | None = None) -> None:
    if actor.tag and actor.alive:
        world.logic.offer(actor, event, attacker)


def _thresholds_crossed(world: World, victim: Actor, before: int, *, in_combat: bool, maimed: bool) -> list[str]:
    full, after = victim.stats.type.strength, victim.strength
    events = []
    if maimed or before > full * world.catalogue.condition_red > after:  # a blow through both lines counts only here
        events += ["quarter_health_in_combat"] * in_combat + ["quarter_health"]
    elif before >= full // 2 > after > 0:
        events += ["half_health_in_combat"] * in_combat + ["half_health"]
    if before == full:
        events += ["first_damaged_in_combat", "first_damaged", "first_damaged"] if in_combat else ["first_damaged"]
    return events


def _alarm_house(world: World, victim: Actor, attacker: Actor) -> None:
    house = victim.house
    if victim.stats.is_structure and not victim.stats.type.insignificant:
        world.logic.offer_to_house(house.name, Offer("attacked", attacker=attacker))


def _is_engaged(world: World, actor: Actor) -> bool:
    """Say whether an object keeps its target when it is hit. The computer's will leave one that is unarmed."""
    if not (slot := actor.target):
        return False
    target = world.bodies[slot]
    return actor.house.human or not isinstance(target, Actor) or bool(target.weapons)


def _answer(world: World, victim: Actor, attacker: Actor) -> None:
    """Return fire."""
    if not (victim.on_map and attacker.on_map) or (victim.team and victim.team.definition.suicide):
        return
    if not missions.allows(world, victim.mission, "Retaliate") or victim.touches or not victim.gait:
        return
    weapon = missions.best_weapon(victim, attacker)
    if not weapon or not weapon.warhead.verses[attacker.stats.armor] or victim.stats.roles.never_retaliates:
        return
    if weapon.targets != -1 and (victim.dug_in or not weapon.seeks & attacker.armor_bit):
        return
    if victim.house.human:
        in_sight = victim.is_within(max(victim.stats.type.sight * LEPTONS + LEPTONS // 2, weapon.range), attacker)
        is_watchful = victim.mission in _WATCHFUL or world.catalogue.combat.get_bool("PlayerReturnFire")
        if not is_watchful or not in_sight or (attacker.stats.is_building and Ability.C4 in victim.abilities):
            return
    stays = missions.allows(world, victim.mission, "Paralyzed") or attacker.is_flying
    if not stays and world.frame >= victim.retry_at:
        missions.pursue(world, victim, attacker)


def _die(world: World, victim: Actor, attacker: Actor | None, *, forced: bool) -> None:
    if not victim.alive:
        return
    world.report("destroyed", victim, by=attacker and attacker.name)
    victim.killer = attacker
    victim.crew_escapes |= not forced
    book_loss(world, victim, attacker)
    node, trapped = victim.node, victim.erased if victim.stats.roles.lodging else forced or victim.is_flying
    lifecycle.lift(world, victim)
    for passenger in victim.passengers:
        passenger.carrier = None
        if passenger.name in world.protected and lifecycle.place_near(world, passenger, node):
            missions.idle(world, passenger)
        elif trapped or not lifecycle.place_near(world, passenger, node, radius=1):
            destroy(world, passenger, attacker)
        else:
            missions.idle(world, passenger)
    victim.passengers = ()
    lifecycle.remove(world, victim)
    world.hooks.on_destroyed(world, victim)


def book_loss(world: World, actor: Actor, attacker: Actor | None = None) -> None:
    """Record an object as killed, which the game also does for one that is sold or changes hands."""
    blamed = ["attacked", "discovered_by_player"] if attacker else []
    gone = ["destroyed_by", "destroyed_by_house"] * bool(attacker) + ["destroyed", "destroyed_not_infiltrating"]
    if actor.hijacker and actor.tag and actor.tag.transferable:
        gone = []
    for event in gone + blamed if actor.stats.is_vehicle else blamed + gone:
        _offer(world, actor, event, attacker)
    if not actor.stats.is_building:
        actor.house.units_lost += actor.stats.id not in actor.house.unscored
    elif not actor.uncounted and actor.mission is not Mission.SELLING:
        actor.house.buildings_lost += 1
    world.recount("objects", actor.house, actor.stats)


def change_owner(world: World, actor: Actor, house: House) -> None:
    """The entry offer comes first, so it names the house that loses the object."""
    if house is actor.house:
        return
    _offer(world, actor, "entered_by")
    if actor.alive:
        book_loss(world, actor)
    if actor.alive:
        hand_over(world, actor, house)


def hand_over(world: World, actor: Actor, house: House) -> None:
    """Give an object to another house, with no word to its tag."""
    world.report("captured", actor, by=house.name)
    lifecycle.enrol(world, actor, leaving=True)
    loser, actor.house = actor.house, house
    actor.captured, actor.repairing = True, False
    lifecycle.enrol(world, actor)
    if actor.on_map:
        missions.take_stance(world, actor)
        missions.idle(world, actor)
        refile(world.ground.field, actor.slot)
        sight.look(world, actor)
    world.hooks.on_owner_change(world, actor, loser)
    world.call_recruiters(actor)
    for other in world.attackers_of(actor):
        if other.mission is not Mission.ENTER:
            missions.lose_target(world, other)
    for team in world.teams.values():
        if team.objective is actor:
            team.objective = None
            team.wake(world)
        if team.threat is actor:
            team.threat = None
