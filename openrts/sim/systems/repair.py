"""Buildings are repaired for money, some objects mend themselves, and the computer decides what to repair or sell."""

from openrts.scenario import Kind
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import SELLING, Actor
from openrts.sim.state.catalogue import FRAMES_PER_MINUTE, Stats
from openrts.sim.state.house import House
from openrts.sim.state.system import System, only_for
from openrts.sim.state.world import World
from openrts.sim.systems import damage, difficulty
from openrts.sim.systems.economy import upkeep
from openrts.triggers.host import NEVER

_SELF_HEAL = Ability.SELF_HEAL
_TICKS_WHILE_BROKE = 10  # between looks, while all that is damaged waits for money


def _can_mend(stats: Stats) -> bool:
    return stats.is_building or _SELF_HEAL in stats.abilities[-1]


class Repairs(System):
    """All repairs step together, on the frames that the interval divides, and only while something needs them."""

    CONTAINERS = ("patients", "provoked", "next_start")

    def __init__(self, world: World) -> None:
        rules = world.scenario.rules
        self.interval = max(int(world.catalogue.general.get_float("RepairRate", 0.016) * FRAMES_PER_MINUTE), 1)
        self.least_iq = rules.section("IQ").get_int("RepairSell", 3)
        self.reserve = rules.section("AI").get_int("CreditReserve", 1000)
        self.patients: dict[Actor, None] = {}
        self.provoked: set[Actor] = set()  # the buildings that an enemy has hit
        self.next_start: dict[House, int] = {}  # the frame from which a computer house may start another repair
        self.next_tick = NEVER

    def start(self, world: World) -> None:
        rows = {item.name: item for item in world.scenario.objects if item.kind is Kind.STRUCTURE}
        for actor in world.actors.values():
            if row := rows.get(actor.name):
                actor.marked_for_repair |= row.repair
                actor.sellable = row.sellable or world.scenario.basic.multiplayer
                self.admit(world, actor)

    def on_appear(self, world: World, actor: Actor) -> None:
        if actor.stats.is_building and not actor.house.human and not actor.house.passive:
            is_new_yard = actor.stats.type.factory is Kind.STRUCTURE and not world.loading
            actor.marked_for_repair = is_new_yard or world.scenario.basic.multiplayer
            self.admit(world, actor)

    @only_for(_can_mend)
    def on_mission(self, world: World, actor: Actor) -> None:
        if actor.strength < actor.stats.type.strength:
            self.admit(world, actor)

    @only_for(_can_mend)
    def on_hit(self, world: World, victim: Actor, attacker: Actor | None, before: int) -> None:
        if victim.stats.is_building and attacker and not victim.house.is_ally(attacker.house):
            self.provoked.add(victim)
        if victim in self.patients:
            self.schedule_tick(world)
        elif victim.stats.is_building or victim.repairing or _heals_itself(world, victim):
            self.admit(world, victim)

    def admit(self, world: World, actor: Actor) -> None:
        if actor not in self.patients and self._needs_care(world, actor):
            self.patients[actor] = None
            self.schedule_tick(world)

    def schedule_tick(self, world: World, ticks: int = 1) -> None:
        """See that the next tick is no more than so many away."""
        frames = ticks * self.interval - world.frame % self.interval
        if self.patients and world.frame + frames < self.next_tick:
            self.next_tick = world.frame + frames
            world.later(frames, _tick)

    def _needs_care(self, world: World, actor: Actor) -> bool:
        if not actor.is_damaged or not actor.alive:
            return False
        return actor.repairing or _heals_itself(world, actor) or self._is_looked_after(world, actor)

    def _is_looked_after(self, world: World, actor: Actor) -> bool:
        """Say whether its house would repair or sell a building with no order."""
        if not actor.stats.is_building or actor.house.iq < self.least_iq or not is_repairable(actor):
            return False
        return _is_marked(actor) or self._may_be_sold(world, actor)

    def _may_be_sold(self, world: World, building: Actor) -> bool:
        stats, tech_level = building.stats, building.house.definition.tech_level
        if not building.sellable or building not in self.provoked or building.tag or building.mined:
            return False
        is_burning = building.strength < stats.type.strength * world.catalogue.condition_red
        least_level = max(world.scenario.rules.section("IQ").get_int("SellBack", 2), 1)
        return is_burning and stats.type.factory is not Kind.STRUCTURE and tech_level >= least_level

    def tick(self, world: World) -> None:
        self.next_tick, is_busy = NEVER, False
        for actor in list(self.patients):
            if not self._needs_care(world, actor):
                del self.patients[actor]
                actor.repairing = False
                continue
            before = actor.strength
            if _heals_itself(world, actor):
                damage.heal(world, actor, 1)
            if self._is_looked_after(world, actor):
                self._look_after(world, actor)
            if actor.repairing:
                actor.repairing = is_repairable(actor) and paid_step(world, actor) and actor.is_damaged
            is_busy |= actor.strength > before
        self.schedule_tick(world, 1 if is_busy else _TICKS_WHILE_BROKE)

    def _look_after(self, world: World, building: Actor) -> None:
        house = building.house
        if house.credits < self.reserve:
            if self._may_be_sold(world, building):
                upkeep.sell(world, building)
        elif not building.repairing and _is_marked(building) and world.frame >= self.next_start.get(house, 0):
            building.repairing = True
            if not house.human:
                delay = int(difficulty.section_of(world, house).get_float("RepairDelay", 0.02) * FRAMES_PER_MINUTE)
                self.next_start[house] = world.frame + world.dice.between(delay // 4, 2 * delay)


def _tick(world: World) -> None:
    repairs = world.system(Repairs)
    if repairs.next_tick == world.frame:
        repairs.tick(world)


def _heals_itself(world: World, actor: Actor) -> bool:
    if _SELF_HEAL not in actor.stats.abilities[actor.rank]:
        return False
    is_low = actor.strength <= actor.stats.type.strength * world.catalogue.condition_yellow
    return is_low or world.catalogue.mechanics.plain_factors


def _is_marked(building: Actor) -> bool:
    return building.marked_for_repair or building.captured or building.house.human


def is_repairable(actor: Actor) -> bool:
    """Say whether the wrench works on an object. It doesn't on a deployed vehicle."""
    is_building = actor.stats.is_structure and actor.mission is not SELLING
    return is_building and actor.stats.flag("Repairable", True)


def start_repair(world: World, building: Actor) -> str | None:
    """Repair a building until it is whole or the money runs out. Return what is wrong, if it can't be repaired."""
    if not is_repairable(building):
        return f"{building.name} is not a building that can be repaired"
    building.repairing = building.is_damaged
    world.system(Repairs).admit(world, building)
    world.system(Repairs).schedule_tick(world)
    return None


def step_of(world: World, stats: Stats) -> int:
    """Return the strength that one step of repair gives back."""
    key, usual = ("IRepairStep", 1) if stats.kind is Kind.INFANTRY else ("RepairStep", 5)
    return max(world.catalogue.general.get_int(key, usual), 1)


def paid_step(world: World, actor: Actor) -> bool:
    """Charge for one step of repair and make it. Say whether the house could pay."""
    kind, step = actor.stats.type, step_of(world, actor.stats)
    gift = world.scenario.rules.find_type(kind.section.get_str("FreeUnit"), Kind.UNIT)
    cost = max(kind.cost - (gift.cost if gift else 0), 0)
    share = world.catalogue.general.get_float("RepairPercent", 0.25)
    price = 0 if kind.kind is Kind.INFANTRY else max(int(cost // max(kind.strength // step, 1) * share), 1)
    if actor.house.credits < price:
        return False
    world.pay(actor.house, -price)
    damage.heal(world, actor, step)
    return True
