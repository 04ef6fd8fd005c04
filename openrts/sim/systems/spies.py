"""Spies pass for the soldiers that they have copied, and do harm or steal in the buildings that they enter."""

from openrts.scenario import Kind
from openrts.sim.kernels.field import DISGUISED
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.ground import MOST_OBJECTS
from openrts.sim.state.house import House
from openrts.sim.state.system import System, only_for
from openrts.sim.state.world import World
from openrts.sim.systems import arrivals, diplomacy, lifecycle, missions, ranks, sight, superweapons
from openrts.sim.systems.economy.licences import STOLEN_TECH

_USUAL_DISGUISES = ("AlliedDisguise", "SovietDisguise", "ThirdDisguise")  # by side
_EVENTS = ("spy_enters_as_house", "spy_enters_as_infantry")
_STILL = (Mission.GUARD, Mission.AREA_GUARD, Mission.STICKY, Mission.SLEEP)


class Spies(System):
    CONTAINERS = ("veterans_from",)

    def __init__(self, world: World) -> None:
        self.veterans_from: dict[tuple[House, Kind], int] = {}  # the slot from which its new ones are veterans

    def on_appear(self, world: World, actor: Actor) -> None:
        """A spy starts as a common soldier of his own house, which deceives no enemy."""
        stats = actor.stats
        if stats.roles.disguises and actor.disguise_house is None and stats.flag("PermaDisguise"):
            side = min(diplomacy.side_of(world, actor.house) or 0, len(_USUAL_DISGUISES) - 1)
            actor.disguise_house = actor.house
            actor.disguise_type = world.catalogue.general.get_str(_USUAL_DISGUISES[side]) or None
        is_schooled = actor.slot >= self.veterans_from.get((actor.house, stats.kind), MOST_OBJECTS)
        if is_schooled and ranks.is_trainable(actor) and not stats.roles.naval:
            ranks.set_rank(world, actor, max(actor.rank, 1))

    @only_for(lambda stats: stats.roles.disguises or stats.roles.hides_when_still)
    def on_mission(self, world: World, actor: Actor) -> None:
        passes = actor.disguise_house and not actor.house.is_ally(actor.disguise_house)
        if actor.traits and (passes or (actor.stats.roles.hides_when_still and actor.mission in _STILL)):
            actor.traits |= DISGUISED

    @only_for(lambda stats: stats.roles.disguises)
    def on_arrive(self, world: World, actor: Actor) -> None:
        for event in _EVENTS if actor.disguise_house else ():
            arrivals.offer_to_cell(world, actor, event)

    def on_infiltrated(self, world: World, building: Actor, spy: Actor) -> None:
        """The first of the building's uses decides what comes of it."""
        kind, victim, general = building.stats.type, building.house, world.catalogue.general
        if victim is spy.house:
            return
        if building.stats.flag("Radar"):
            if victim is world.player:
                sight.reshroud(world)
        elif kind.power > 0:
            lifecycle.black_out(world, victim, general.get_int("SpyPowerBlackout"))
        elif kind.id in world.scenario.rules.section("AI").get_list("BuildTech"):
            spy.house.stolen_tech |= {STOLEN_TECH[kind.section.get_int("AIBasePlanningSide", -1) % 3]}
        elif name := next(iter(building.stats.superweapons), None):
            superweapons.set_charge(world, victim, name, 0)
        elif building.stats.storage:
            loot = int(victim.credits * min(max(general.get_float("SpyMoneyStealPercent"), 0), 1))
            world.pay(victim, -loot)
            world.pay(spy.house, loot)
        elif kind.factory in (Kind.UNIT, Kind.INFANTRY) and kind.factory:
            self.veterans_from.setdefault((spy.house, kind.factory), len(world.bodies))


def disguise(world: World, spy: Actor, model: Actor) -> None:
    spy.disguise_house = model.disguise_house or model.house
    spy.disguise_type = model.disguise_type or model.stats.id
    missions.take_stance(world, spy)
    for other in world.attackers_of(spy):
        if other.overlooks & spy.traits:
            missions.lose_target(world, other)
