"""A house gains superweapons from its buildings and from actions. They charge while it has power, and are fired."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from openrts.scenario import Cell, Kind, cell_words
from openrts.sim.state.actor import RANK_ELITE, Mission
from openrts.sim.state.catalogue import FRAMES_PER_MINUTE
from openrts.sim.state.system import System
from openrts.sim.systems import barriers, chrono, diplomacy, landings, lifecycle, missions, powers, strikes
from openrts.sim.systems.difficulty import listed_for
from openrts.triggers.host import NEVER, Offer

if TYPE_CHECKING:
    from openrts.formats.ini import Section
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_SILO_DAMAGE = 200  # a silo ignores its weapon's Damage
_CANNON_DELAY = 32  # frames
_LAUNCHERS = {"multimissile": "MultiLauncher", "chemmissile": "ChemLauncher"}
_KINDS = ("ioncannon", "empulse", "firestorm", "hunterseeker", "droppod", *_LAUNCHERS)
_CHRONOSPHERE = "chronosphere"
_POD_SOLDIERS = ("E1", "E2")
_MOST_PODS = 100
_DRONE_KEYS = ("GDIHunterSeeker", "NodHunterSeeker")  # for the first two sides


class Superweapons(System):
    """`House.superweapons` says what a house holds and when it is ready. The rest is here, by house and name."""

    CONTAINERS = ("outright", "suspended", "full_at", "recharge_times")

    def __init__(self, world: World) -> None:
        self.outright: set[tuple[House, str]] = set()  # those that an action has freed from buildings and power
        self.suspended: dict[tuple[House, str], int] = {}  # the frames of charging that are left
        self.full_at: dict[House, int] = {}  # when a firestorm wall that was lowered early has all its charge back
        self.recharge_times: dict[tuple[House, str], int] = {}  # those that an action has changed

    def start(self, world: World) -> None:
        for house in world.houses.values():
            review(world, house)

    def on_appear(self, world: World, actor: Actor) -> None:
        if actor.stats.is_building and not world.loading:
            review(world, actor.house)


def kind_of(world: World, name: str) -> str:
    return world.scenario.rules.section(name).get_str("Type").lower()


def grant(world: World, house: House, name: str, *, recharges: bool) -> None:
    """Grant a weapon that needs no building. A single shot comes charged, and one that is held keeps its charge."""
    if recharges:
        world.system(Superweapons).outright.add((house, name))
    house.superweapons.setdefault(name, (_next_charge(world, house, name) if recharges else world.frame, recharges))


def recharge_time(world: World, house: House, name: str) -> int:
    usual = int((world.scenario.rules.section(name).get_float("RechargeTime") or 5) * FRAMES_PER_MINUTE)
    return world.system(Superweapons).recharge_times.get((house, name), usual)


def set_charge(world: World, house: House, name: str, percent: int) -> None:
    """Set how far a weapon has charged, if the house has it."""
    review(world, house)
    suspended, left = world.system(Superweapons).suspended, recharge_time(world, house, name) * (100 - percent) // 100
    if (house, name) in suspended:
        suspended[house, name] = left
    elif name in house.superweapons:
        house.superweapons[name] = world.frame + left, house.superweapons[name][1]


def _next_charge(world: World, house: House, name: str) -> int:
    is_manual = world.scenario.rules.section(name).get_bool("ManualControl")
    return NEVER if is_manual else world.frame + recharge_time(world, house, name)


def review_if_changed(world: World, house: House) -> None:
    base = house.base_changes, house.power_drain, house.low_power
    if house.reviewed != base:
        house.reviewed = base
        review(world, house)


def review(world: World, house: House) -> None:
    """Bring the weapons that a house has from its buildings into line with those buildings and its power."""
    state, granted = world.system(Superweapons), _granted(world, house)
    for name in granted:
        house.superweapons.setdefault(name, (_next_charge(world, house, name), True))
    for name, (ready, recharges) in list(house.superweapons.items()):
        key, section = (house, name), world.scenario.rules.section(name)
        if not recharges or key in state.outright:
            continue
        if name not in granted:
            del house.superweapons[name]
            state.suspended.pop(key, None)
        elif section.get_bool("IsPowered", True) and (house.low_power or not granted[name]):
            if ready != NEVER:
                starts_over = section.get_bool("UseChargeDrain")
                state.suspended[key] = recharge_time(world, house, name) if starts_over else max(ready - world.frame, 0)
                house.superweapons[name] = NEVER, True
        elif key in state.suspended:
            house.superweapons[name] = world.frame + state.suspended.pop(key), True


def _granted(world: World, house: House) -> dict[str, bool]:
    """Say, for each weapon that a house's buildings grant, whether one of them is switched on."""
    granted: dict[str, bool] = {}
    for building in house.buildings():
        for part in (building.stats, *building.upgrades):
            for name in part.superweapons:
                needed = world.scenario.rules.section(name).get_str("AuxBuilding")
                if part is not building.stats or not needed or house.stock.get(needed):  # a plug ignores AuxBuilding
                    granted[name] = granted.get(name, False) or building.switched_on
    return granted


def launch(world: World, house: House, name: str, cell: Cell, to: Cell | None = None) -> str | None:
    """Fire a superweapon. Return what is wrong, if it can't be fired or its charge is spent for nothing."""
    review(world, house)
    if name not in house.superweapons:
        return f"{house.name} has no superweapon {name}"
    (ready, recharges), kind = house.superweapons[name], kind_of(world, name)
    if kind == "firestorm" and house.firestorm:
        lower_firestorm(world, house)
        world.logic.offer_to_house(house.name, Offer("superweapon_stopped", type=name))
        return None
    if (house, name) in world.system(Superweapons).suspended:
        return f"{name} is on hold, as its building is short of power or switched off"
    if ready == NEVER:
        return f"{name} has ManualControl=yes, so only a full store of weed charges it, which a replay never gathers"
    if world.frame < ready:
        return f"{name} is charging until frame {ready}"
    if kind == _CHRONOSPHERE and world.catalogue.mechanics.powers and to is None:
        return f"{name} moves what is at one cell to another, so the order needs `to` as well as `at`"
    is_restored = kind == "firestorm" and world.logic.has_event("superweapon_stopped")
    is_power = world.catalogue.mechanics.powers and not is_restored
    if kind not in ((*powers.DELIVERIES, _CHRONOSPHERE) if is_power else _KINDS):
        return f"the simulator can't fire a superweapon of type {world.scenario.rules.section(name).get_str('Type')}"
    if recharges:
        house.superweapons[name] = _next_charge(world, house, name), True
    else:
        del house.superweapons[name]
    if is_power:
        fire(world, house, name, cell, to)
        return None
    world.logic.offer_superweapon(house.name, name, cell)
    return _deliver(world, house, world.scenario.rules.section(name), cell, recharges=recharges)


def fire(world: World, house: House, name: str, cell: Cell, to: Cell | None = None) -> None:
    """Deliver one of the later games' superweapons, whether or not the house has it charged."""
    kind = kind_of(world, name)
    world.logic.offer_superweapon(house.name, name, cell)
    if kind == _CHRONOSPHERE and to:
        chrono.shift(world, cell, to)
    elif kind in powers.DELIVERIES:
        powers.DELIVERIES[kind](world, house, cell)
        if world.scenario.rules.section(name).get_bool("AIDefendAgainst"):
            for other in world.houses.values():
                if not other.human and not other.is_ally(house):
                    _take_cover(world, other, cell)
    else:
        world.trace.emit_once("unsupported", what=f"superweapon {name}, of a type that the simulator can't fire")


def launch_by_itself(world: World, house: House, name: str, cell: Cell, to: Cell | None = None) -> None:
    """Fire a superweapon without an order, so that only this record tells of it."""
    world.trace.emit("launched", house=house.name, superweapon=name, cell=[*cell])
    launch(world, house, name, cell, to)


def _take_cover(world: World, house: House, cell: Cell) -> None:
    """The computer may answer a strike near the middle of its base with its force shield."""
    shields = (name for name, (ready, _) in house.superweapons.items() if ready <= world.frame)
    name, middle = next((each for each in shields if kind_of(world, each) == "forceshield"), None), house.center()
    is_near = middle and math.dist(middle, cell) <= world.catalogue.general.get_int("AISuperDefenseDistance")
    if name and is_near and world.dice.chance(listed_for(world, house, "AISuperDefenseProbability", 0)):
        launch_by_itself(world, house, name, world.system(powers.Powers).shelters.get(house, cell))


def _deliver(world: World, house: House, weapon: Section, cell: Cell, *, recharges: bool) -> str | None:
    match kind := kind_of(world, weapon.name):
        case "ioncannon":
            strikes.ion_cannon(world, cell)
        case "empulse" if recharges:
            return _fire_cannon(world, house, cell)
        case "empulse":
            return "the game fires no cannon for a single EM pulse, so its charge is spent for nothing"
        case "firestorm":
            _spend_charge(world, house, weapon.name)
        case "hunterseeker":
            return _release_drone(world, house)
        case "droppod":
            _drop_pods(world, house, cell)
        case _ if not recharges:
            strikes.missile(world, cell, _LAUNCHERS[kind])
        case _ if any(weapon.name in silo.stats.superweapons for silo in house.owned_with("NukeSilo")):
            strikes.missile(world, cell, weapon.get_str("WeaponType"), _SILO_DAMAGE)
        case _:
            return f"{house.name} has no silo for {weapon.name}, so its charge is spent for nothing"
    return None


def _fire_cannon(world: World, house: House, cell: Cell) -> str | None:
    target = world.passing_spot(cell)
    cannons = [each for each in house.owned_with("EMPulseCannon") if each.is_running(world.frame)]
    if not cannons:
        return f"{house.name} has no working EM pulse cannon, so the charge is spent for nothing"
    cannon = min(cannons, key=target.distance_squared)
    weapon = world.catalogue.weapon(cannon.stats.type.primary or "")
    if not cannon.is_within(weapon.range, target):
        return f"{cell_words(cell)} is out of the range of {cannon.name}"
    world.later(_CANNON_DELAY, strikes.explode, cell, weapon.id)
    return None


def _release_drone(world: World, house: House) -> str | None:
    """A hunter-seeker comes out of the newest building that can hold one, and picks its own target at random."""
    rules, general, side = world.scenario.rules, world.catalogue.general, diplomacy.side_of(world, house)
    homes = [each for each in house.buildings() if each.stats.id in general.get_list("HSBuilding")]
    name = "" if side is None else rules.section(list(rules.section("Sides"))[side].key).get_str("HunterSeeker")
    if not name and side is not None and side < len(_DRONE_KEYS):
        name = general.get_str(_DRONE_KEYS[side])
    if not homes or not rules.find_type(name, Kind.UNIT):
        return f"{house.name} has no building or no drone for a hunter-seeker, so the charge is spent for nothing"
    drone = lifecycle.create_extra(world, world.catalogue.stats(name, Kind.UNIT), house)
    if not lifecycle.place_or_remove(world, drone, homes[-1].node):
        return f"there is no room for a hunter-seeker near {homes[-1].name}"
    missions.assign(world, drone, Mission.HUNT)
    foes = house.enemy.bit if house.enemy and world.scenario.basic.multiplayer and not house.human else drone.foes
    prey = [each for each in world.actors.values() if each.on_map and each.traits and each.house_bit & foes]
    if prey := [each for each in prey if not each.stats.type.insignificant]:
        missions.pursue(world, drone, world.dice.pick(prey))
    return None


def _drop_pods(world: World, house: House, cell: Cell) -> None:
    general, rules = world.catalogue.general, world.scenario.rules
    least, most = general.get_int("DropPodInfantryMinimum", 3), general.get_int("DropPodInfantryMaximum", 5)
    kinds = [world.catalogue.stats(name) for name in _POD_SOLDIERS if rules.find_type(name, Kind.INFANTRY)]
    count = min(world.dice.between(least, most), _MOST_PODS) if kinds else 0
    soldiers = [lifecycle.create_extra(world, world.dice.pick(kinds), house) for _ in range(count)]
    for soldier in soldiers:
        soldier.rank = RANK_ELITE
    landings.drop(world, soldiers, world.ground.node(cell))


# The firestorm wall


def _firestorm_weapon(world: World, house: House) -> str | None:
    return next((name for name in house.superweapons if kind_of(world, name) == "firestorm"), None)


def _drain_ratio(world: World) -> float:
    return max(world.catalogue.general.get_float("ChargeToDrainRatio", 3), 0.001)


def raise_firestorm(world: World, house: House) -> None:
    """A human's wall needs its weapon charged, and the computer's doesn't."""
    if not house.firestorm and not house.human:
        barriers.set_firestorm(world, house, on=True)
    elif not house.firestorm and (name := _firestorm_weapon(world, house)):
        launch(world, house, name, (0, 0))


def _spend_charge(world: World, house: House, name: str) -> None:
    """The wall stands until the charge has drained, and only then does the weapon charge again."""
    whole = recharge_time(world, house, name)
    missing = max(world.system(Superweapons).full_at.get(house, 0) - world.frame, 0)
    lasts = int((whole - missing) * _drain_ratio(world))
    barriers.set_firestorm(world, house, on=True, frames=lasts)
    if name in house.superweapons:
        house.superweapons[name] = world.frame + lasts + whole, True


def lower_firestorm(world: World, house: House) -> None:
    """A wall that is lowered early gives back the charge that it has not drained, and can be raised again at once."""
    left = world.system(barriers.Barriers).firestorm_ends[house] - world.frame
    name = _firestorm_weapon(world, house)
    if house.firestorm and house.human and name and house.superweapons[name][0] != NEVER:
        kept = int(max(left, 0) / _drain_ratio(world))
        world.system(Superweapons).full_at[house] = world.frame + recharge_time(world, house, name) - kept
        house.superweapons[name] = world.frame, house.superweapons[name][1]
    barriers.set_firestorm(world, house, on=False)
