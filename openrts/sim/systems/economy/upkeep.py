"""Buildings are sold, and they suffer when their house is short of power."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.system import System
from openrts.sim.systems import crews, damage, garrisons, lifecycle, missions
from openrts.sim.systems.economy.storage import Storage

if TYPE_CHECKING:
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World


def sell(world: World, building: Actor) -> str | None:
    """Return what is wrong, if it can't be sold."""
    stats = building.stats
    is_kept = world.catalogue.mechanics.countries_build and stats.flag("Unsellable")
    if stats.flag("FirestormWall"):
        lifecycle.remove(world, building)
    elif not stats.is_building or building.mined or is_kept or (stats.type.art and "Buildup" not in stats.type.art):
        return f"{building.name} can't be sold"
    elif building.mission is not Mission.SELLING:
        missions.assign(world, building, Mission.SELLING)
        world.later(world.catalogue.frames("BuildupTime", 0.05), _take_down, building)
    return None


def _take_down(world: World, building: Actor) -> None:
    if not building.alive:
        return
    garrisons.evict(world, building)
    share = world.catalogue.general.get_float("RefundPercent", 0.5) if building.house.human else 1
    world.pay(building.house, int(building.house.price(building.stats) * share))
    world.report("sold", building)
    damage.book_loss(world, building)
    if building.alive:
        lifecycle.remove(world, building)
        world.system(Storage).spill_surplus(world, building.house)
        crews.evacuate(world, building)


class Upkeep(System):
    def start(self, world: World) -> None:
        _suffer_low_power(world)

    def on_owner_change(self, world: World, actor: Actor, loser: House) -> None:
        """Outside a campaign, the computer sells the buildings that it captures, but for its only construction yard."""
        house = actor.house
        if actor.stats.is_building and world.scenario.basic.multiplayer and not house.human and not house.passive:
            is_only_yard = actor.stats.type.factory is Kind.STRUCTURE and house.stock.get(actor.stats.id, 0) <= 1
            if not is_only_yard:
                sell(world, actor)


def _suffer_low_power(world: World) -> None:
    """Now and then, a house that is short of power sees each building that draws it lose a point, down to yellow."""
    if delay := world.catalogue.frames("DamageDelay", 1):
        world.later(delay, _suffer_low_power)
    yellow = world.catalogue.condition_yellow
    for house in world.houses.values() if world.frame else ():
        for building in _consumers(house) if house.low_power else ():
            if building.strength > building.stats.type.strength * yellow:
                damage.hurt(world, building, max(world.catalogue.min_damage, 1))


def _consumers(house: House) -> list[Actor]:
    """List the buildings that draw power, whether they are switched on or not."""
    return [each for each in house.buildings() if each.stats.type.power < 0 and not each.stats.immune]
