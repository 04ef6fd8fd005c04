"""Soldiers hold buildings and fire from them. Tank bunkers, reactors and grinders take objects in the same way.

Whoever is inside is a passenger of the building, so `unload` empties it and its destruction lets them out.
"""

from dataclasses import replace

from openrts.sim.kernels.field import LEPTONS
from openrts.sim.state.actor import RANK_ELITE, Actor, Mission
from openrts.sim.state.catalogue import Weapon
from openrts.sim.state.house import House
from openrts.sim.state.roles import Lodging
from openrts.sim.state.system import System, only_for
from openrts.sim.state.world import World
from openrts.sim.systems import damage, diplomacy, lifecycle, membership, missions, transport
from openrts.sim.systems.loadouts import volley

_CIVILIAN_SIDE = "Civilian"
_FIRST_SIDE = 0


class Garrisons(System):
    @only_for(lambda stats: stats.roles.lodging)
    def on_hit(self, world: World, victim: Actor, attacker: Actor | None, before: int) -> None:
        if victim.passengers and _is_civilian(victim) and 0 < victim.strength <= victim.stats.roles.ruined_at:
            evict(world, victim)

    def on_load_change(self, world: World, carrier: Actor) -> None:
        if carrier.stats.roles.lodging and carrier.on_map:
            _review(world, carrier)


def move_in(world: World, lodger: Actor, building: Actor) -> None:
    """A soldier or a vehicle has come to the door."""
    if not missions.may_lodge(lodger, building):
        if lodger.errand:
            world.fail(lodger.errand, f"{building.name} no longer has a place for {lodger.name}")
        missions.lose_target(world, lodger)
        return
    world.logic.offer_visit(building, lodger)
    if not lodger.on_map or not building.on_map:
        return
    missions.assign(world, lodger, Mission.GUARD)
    if building.stats.roles.lodging is Lodging.GRINDER:
        world.pay(building.house, lodger.stats.type.section.get_int("Soylent") or lodger.stats.type.cost // 2)
        _reverse_engineer(world, building, lodger)
        world.logic.offer(lodger, "destroyed")
        lifecycle.remove(world, lodger)
        return
    lifecycle.lift(world, lodger)
    membership.leave(world, lodger)
    transport.stow(world, lodger, building)


def _reverse_engineer(world: World, grinder: Actor, victim: Actor) -> None:
    house = grinder.house
    is_able = grinder.stats.flag("ReverseEngineersVictims") and victim.stats.flag("CanBeReversed", True)
    if is_able and victim.stats.id not in house.reverse_engineered:
        house.reverse_engineered |= {victim.stats.id}
        world.logic.wake("production")
        world.logic.offer(grinder, "reverse_engineers_type", victim)
        world.logic.offer(grinder, "reverse_engineers", victim)


def evict(world: World, building: Actor) -> None:
    """All come out at once. One who finds no place to stand is lost, as in the game."""
    radius = max(building.stats.type.foundation) + 1
    for lodger in building.passengers:
        if lodger.carrier is building and not transport.put_down(world, lodger, building.node, radius):
            lifecycle.remove(world, lodger)
            world.hooks.on_load_change(world, building)


def _is_civilian(building: Actor) -> bool:
    """Say whether it is a garrison that nobody can build, which belongs to whoever is in it."""
    return building.stats.roles.lodging is Lodging.GARRISON and building.stats.type.tech_level == -1


def _review(world: World, building: Actor) -> None:
    """Bring a building's owner, weapons and power into line with who is inside."""
    owner = building.passengers[0].house if building.passengers else _civilians(world)
    if _is_civilian(building) and owner and owner is not building.house:
        damage.hand_over(world, building, owner)
    building.loadout = _weapons(world, building) if building.passengers else None
    lifecycle.update_power(world, building)
    missions.idle(world, building)


def _civilians(world: World) -> House | None:
    return next((each for each in world.houses.values() if each.definition.side == _CIVILIAN_SIDE), None)


def _weapons(world: World, building: Actor) -> tuple[Weapon, ...]:
    combat, first = world.catalogue.combat, building.passengers[0]
    if building.stats.roles.lodging is Lodging.TANK_BUNKER:
        bonus = combat.get_int("BunkerWeaponRangeBonus") * LEPTONS
        return tuple(_boosted(world, each, "Bunker", 1, each.range + bonus) for each in first.weapons)
    # The earlier game gives the building a weapon for each side, and the later one gives each soldier his own.
    if building.stats.type.primary:
        key = "Primary" if diplomacy.side_of(world, first.house) == _FIRST_SIDE else "Secondary"
        weapons = building.stats.armament.single(key) or building.stats.armament.single("Primary")
    elif building.stats.flag("CanOccupyFire"):
        weapons = first.stats.armament.single("OccupyWeapon", elite=first.rank >= RANK_ELITE) or first.weapons[:1]
    else:
        weapons = ()
    walls, limit = min(building.half_width, building.half_height), combat.get_int("OccupyWeaponRange") * LEPTONS
    return tuple(
        _boosted(world, each, "Occupy", len(building.passengers), (limit or each.range) + walls) for each in weapons
    )


def _boosted(world: World, weapon: Weapon, prefix: str, firers: int, reach: int) -> Weapon:
    combat = world.catalogue.combat
    points = int(weapon.damage * combat.get_float(f"{prefix}DamageMultiplier", 1))
    pace = firers * max(combat.get_float(f"{prefix}ROFMultiplier", 1), 0.01)
    return volley(replace(weapon, damage=points, range=reach), pace)
