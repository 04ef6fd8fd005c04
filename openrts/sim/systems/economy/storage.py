"""A house keeps its harvest in refineries and silos, and loses what they have no room for.

`House.credits` is all that the house can spend, the stored tiberium included. Loose credits are spent first.
"""

from openrts.sim.state.actor import Actor
from openrts.sim.state.house import House
from openrts.sim.state.system import System
from openrts.sim.state.world import World
from openrts.sim.systems.tiberium import Load


class Storage(System):
    CONTAINERS = ("stored",)

    def __init__(self, world: World) -> None:
        self.stored = dict.fromkeys(world.houses.values(), Load())

    def deposit(self, world: World, house: House, load: Load) -> None:
        """Ore needs no room, and outside a campaign neither does the computer's tiberium."""
        if world.catalogue.mechanics.ore:
            bonus = world.catalogue.general.get_float("PurifierBonus") * len(house.owned_with("OrePurifier"))
            load = load._replace(value=int(load.value * (1 + bonus)))
        elif house.human or not world.scenario.basic.multiplayer:
            load, _ = load.split(self.room(house))
            self.stored[house] = self.stored[house].plus(load)
        world.pay(house, load.value)

    def room(self, house: House) -> int:
        """Count the bails that it could still store. The count is negative just after it has lost a silo."""
        return capacity_of(house) - self.stored[house].bails

    def spill_surplus(self, world: World, house: House) -> None:
        self._withdraw(world, house, -self.room(house))

    def on_spending(self, world: World, house: House) -> None:
        stored = self.stored[house]
        if stored.value > house.credits:
            left, _ = stored.split(-(-stored.bails * house.credits // stored.value))
            self.stored[house] = left._replace(value=house.credits)

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        self._lose_share(world, wreck.house, wreck)

    def on_owner_change(self, world: World, actor: Actor, loser: House) -> None:
        if (share := self._lose_share(world, loser, actor)).bails:
            self.deposit(world, actor.house, share)

    def _lose_share(self, world: World, house: House, building: Actor) -> Load:
        """The stores are taken to be equally full."""
        size = building.stats.storage if building.stats.is_building else 0
        return self._withdraw(world, house, size and self.stored[house].bails * size // (capacity_of(house) + size))

    def _withdraw(self, world: World, house: House, bails: int) -> Load:
        taken, self.stored[house] = self.stored[house].split(bails)
        if taken.value:
            world.pay(house, -taken.value)
        return taken


def capacity_of(house: House) -> int:
    return sum(each.stats.storage for each in house.actors.values() if each.stats.storage and each.stats.is_building)
