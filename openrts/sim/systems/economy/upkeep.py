"""Selling and repairing buildings, and a house's income and running costs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.sim.state.actor import Actor, Mission
from openrts.sim.systems import damage, lifecycle, missions

if TYPE_CHECKING:
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

HARVEST_TRIP = 1350  # frames for one harvester to bring one load
_BAIL_VALUE = 25


def sell(world: World, building: Actor) -> str | None:
    """Return what is wrong, if it can't be sold."""
    stats = building.stats
    if stats.flag("FirestormWall"):
        lifecycle.remove(world, building)
    elif not stats.is_building or building.mined or (stats.type.art and "Buildup" not in stats.type.art):
        return f"{building.name} can't be sold"
    elif building.mission is not Mission.SELLING:
        missions.assign(world, building, Mission.SELLING)
        world.later(world.catalogue.frames("BuildupTime", 0.05), _take_down, building)
    return None


def _take_down(world: World, building: Actor) -> None:
    if not building.alive:
        return
    share = world.catalogue.general.get_float("RefundPercent", 0.5) if building.house.human else 1
    world.pay(building.house, int(building.stats.type.cost * share))
    world.report("sold", building)
    damage.book_loss(world, building)
    lifecycle.remove(world, building)


def repair(world: World, building: Actor) -> str | None:
    """Return what is wrong, if it can't be repaired."""
    if not building.stats.is_building or not building.stats.flag("Repairable", True):
        return f"{building.name} is not a building that can be repaired"
    if not building.repairing:
        building.repairing = True
        _repair_step(world, building)
    return None


def _repair_step(world: World, building: Actor) -> None:
    """Repairs stop when they are done, and when the money runs out."""
    general, kind = world.catalogue.general, building.stats.type
    step = min(max(general.get_int("RepairStep", 5), 1), kind.strength - building.strength)
    price = max(int(kind.cost * step / kind.strength * general.get_float("RepairPercent", 0.25)), 1)
    building.repairing = building.alive and step > 0 and building.house.credits >= price
    if building.repairing:
        world.pay(building.house, -price)
        building.strength += step
        lifecycle.update_power(world, building)
        world.later(world.catalogue.frames("RepairRate", 0.016), _repair_step, building)


def harvest(world: World) -> None:
    """Harvesters earn at a steady rate, without driving, while their house has a refinery and the map has tiberium."""
    world.later(HARVEST_TRIP, harvest)
    if not world.ground.has_tiberium():
        return
    for house in world.houses.values():
        if house.owned_with("Refinery"):
            working = [each for each in house.troops() if each.stats.harvester and each.mission is Mission.HARVEST]
            world.pay(house, _BAIL_VALUE * sum(each.stats.type.section.get_int("Storage") for each in working))


def suffer_low_power(world: World) -> None:
    """Now and then, a house that is short of power sees each building that draws it lose a point, down to yellow."""
    if delay := world.catalogue.frames("DamageDelay", 1):
        world.later(delay, suffer_low_power)
    yellow = world.scenario.rules.section("AudioVisual").get_float("ConditionYellow", 0.5)
    for house in world.houses.values() if world.frame else ():
        for building in _consumers(house) if house.low_power else ():
            if building.strength > building.stats.type.strength * yellow:
                damage.hurt(world, building, max(world.catalogue.min_damage, 1))


def _consumers(house: House) -> list[Actor]:
    """List the buildings that draw power, whether they are switched on or not."""
    return [each for each in house.buildings() if each.stats.type.power < 0 and not each.stats.immune]
