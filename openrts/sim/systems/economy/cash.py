"""Some buildings pay their owner at intervals, or pay whoever captures them from a passive house."""

from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.house import House
from openrts.sim.state.system import System
from openrts.sim.state.world import World


class CashBuildings(System):
    CONTAINERS = ("paid", "next_payment", "rewarded")

    def __init__(self, world: World) -> None:
        self.paid: dict[Actor, int] = {}  # of its budget
        self.next_payment: dict[Actor, int] = {}
        self.rewarded: set[Actor] = set()

    def on_appear(self, world: World, actor: Actor) -> None:
        if actor.stats.is_building:
            self.restart(world, actor)

    def on_owner_change(self, world: World, actor: Actor, loser: House) -> None:
        if not actor.stats.is_building:
            return
        is_spent = actor in self.rewarded and actor.stats.flag("ProduceCashStartupOneTime")
        bonus = actor.stats.type.section.get_int("ProduceCashStartup")
        if bonus > 0 and loser.passive and not actor.house.passive and not is_spent:
            self.rewarded.add(actor)
            world.pay(actor.house, bonus)
        if actor.stats.flag("ProduceCashResetOnCapture"):
            self.paid.pop(actor, None)
        self.restart(world, actor)

    def restart(self, world: World, building: Actor) -> None:
        delay = building.stats.type.section.get_int("ProduceCashDelay")
        if delay > 0 and not building.house.passive and self.next_payment.get(building) != world.frame + delay:
            self.next_payment[building] = world.frame + delay
            world.later(delay, _pay_out, building)


def _pay_out(world: World, building: Actor) -> None:
    cash, section = world.system(CashBuildings), building.stats.type.section
    if cash.next_payment[building] != world.frame or not building.on_map or building.mission is Mission.SELLING:
        return
    cash.restart(world, building)
    is_dark = building.stats.flag("Powered") and (building.house.low_power or not building.is_running(world.frame))
    amount, budget = section.get_int("ProduceCashAmount"), section.get_int("ProduceCashBudget")
    if not is_dark and not building.house.passive:
        size = min(abs(amount), budget - cash.paid.get(building, 0)) if budget > 0 else abs(amount)
        cash.paid[building] = cash.paid.get(building, 0) + size
        world.pay(building.house, size if amount > 0 else -size)
