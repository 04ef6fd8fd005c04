"""Actions on houses and their teams. One whose house is not in play does nothing."""

from collections.abc import Callable

from openrts.scenario import Kind
from openrts.scenario.hazards import crash_of_raising
from openrts.scenario.parameters import Call
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.house import WHOLE, House
from openrts.sim.state.world import ActionHandler, World
from openrts.sim.systems import (
    assignments,
    damage,
    deployment,
    diplomacy,
    house_assets,
    lifecycle,
    superweapons,
)
from openrts.sim.systems.difficulty import HANDICAPS
from openrts.sim.systems.teams import reinforcements
from openrts.sim.systems.teams.raising import disband, raise_team
from openrts.triggers.host import Firing
from openrts.triggers.trace import GameCrashError


def _named(effect: Callable[[World, House, Call], object]) -> ActionHandler:
    return lambda world, _, call: (house := world.house(call.house)) and effect(world, house, call)


def _own(effect: Callable[[World, House, Call], object]) -> ActionHandler:
    return lambda world, firing, call: (house := world.house(firing.trigger.plan.owner)) and effect(world, house, call)


def _own_and_named(effect: Callable[[World, House, House], object]) -> ActionHandler:
    return _own(lambda world, own, call: (other := world.house(call.house)) and effect(world, own, other))


def _mark(flag: str, value: bool = True) -> ActionHandler:
    return _named(lambda _world, house, _: setattr(house, flag, value))


def _both_ways(effect: Callable[[World, House, House], object]) -> ActionHandler:
    return _own_and_named(lambda world, own, other: (effect(world, own, other), effect(world, other, own)))


def _surrender(world: World, loser: House, winner: House) -> None:
    for actor in list(loser.actors.values()):
        if actor.alive:
            damage.change_owner(world, actor, winner)


def _assign_mission(world: World, house: House, call: Call) -> None:
    if mission := Mission.chosen(call.type_id("mission")):
        for actor in house.troops():
            assignments.take_up(world, actor, mission)


def _grant(*, recharges: bool) -> ActionHandler:
    def grant(world: World, house: House, call: Call) -> None:
        if name := call.type_id("superweapon"):
            superweapons.grant(world, house, name, recharges=recharges)

    return _own(grant)


def _adjust_handicap(world: World, house: House, call: Call) -> None:
    if 0 <= call.number("modifier") < len(HANDICAPS):
        house.handicaps[HANDICAPS[call.number("modifier")]] += call.number("percent") * WHOLE // 100
        diplomacy.rethink(world, house)


def _create_building(world: World, house: House, call: Call) -> None:
    if call.cell and (name := call.type_id()):
        stats = world.catalogue.stats(name, Kind.STRUCTURE)
        if call.number("forced") > 0 or deployment.is_clear_site(world, stats, call.cell):
            lifecycle.erect(world, lifecycle.create(world, stats, house), call.cell)


def _create_own_building(world: World, house: House, call: Call) -> None:
    if call.cell and (name := call.type_id()):
        house_assets.force_building(world, world.catalogue.stats(name, Kind.STRUCTURE), house, call.cell)


def _destroy_all(chosen: Callable[[Actor], object]) -> ActionHandler:
    return _named(lambda world, house, _: house_assets.destroy_all(world, house, chosen))


def _destroy_units(*, naval: bool) -> ActionHandler:
    return _destroy_all(lambda each: each.on_map and not each.stats.is_building and each.stats.flag("Naval") == naval)


def _set_tech_level(world: World, _: Firing, call: Call) -> None:
    if name := call.type_id():
        world.tech_levels[name] = call.number("level")


def _raising(effect: Callable[[World, Call], object]) -> ActionHandler:
    def handler(world: World, firing: Firing, call: Call) -> None:
        if reason := crash_of_raising(world.scenario, call):
            raise GameCrashError(reason, firing.trigger.plan.id)
        effect(world, call)

    return handler


def _reinforce_at(world: World, call: Call) -> None:
    if call.cell:
        reinforcements.deliver(world, call.team, call.cell)


def _destroy_team(world: World, _: Firing, call: Call) -> None:
    for team in [team for team in world.teams.values() if team.definition is call.team]:
        team.left_map = False
        disband(world, team)


def _share_sight(shared: bool) -> ActionHandler:
    def handler(world: World, _firing: Firing, _call: Call) -> None:
        world.ally_reveal = shared
        for house in world.houses.values():
            diplomacy.rethink(world, house)

    return handler


def _hold_input(held: bool) -> ActionHandler:
    def handler(world: World, _firing: Firing, _call: Call) -> None:
        world.input_locked = world.input_held = held

    return handler


def _set(setting: str, value: bool) -> ActionHandler:
    return lambda world, *_: setattr(world, setting, value)


HANDLERS: dict[str, ActionHandler] = {
    "create_team": _raising(lambda world, call: raise_team(world, call.team)),
    "destroy_team": _destroy_team,
    "reinforce": _raising(lambda world, call: reinforcements.deliver(world, call.team)),
    "reinforce_at": _raising(_reinforce_at),
    "begin_production": _mark("producing"),
    "begin_ai_triggers": _mark("uses_ai_triggers"),
    "stop_ai_triggers": _mark("uses_ai_triggers", False),
    "fire_sale": _mark("selling_up"),
    "auto_base_building": _own(lambda _, house, call: setattr(house, "base_building", call.is_on("on"))),
    "ai_trigger_team_ratio": _own(lambda _, house, call: setattr(house, "ai_trigger_ratio", call.number("percent"))),
    "all_hunt": _named(lambda world, house, _: assignments.all_hunt(world, house)),
    "all_assign_mission": _own(_assign_mission),
    "all_change_house": _own_and_named(_surrender),
    "make_ally": _both_ways(diplomacy.ally),
    "make_enemy": _both_ways(diplomacy.declare_war),
    "make_ally_one_way": _own_and_named(lambda world, own, other: diplomacy.ally(world, own, other, forced=True)),
    "make_enemy_one_way": _own_and_named(diplomacy.declare_war),
    "destroy_house": _named(lambda world, house, _: diplomacy.defeat(world, house)),
    "give_credits": _named(lambda world, house, call: world.pay(house, call.number("credits"))),
    "create_building": _named(_create_building),
    "create_own_building": _own(_create_own_building),
    "destroy_all_of": _destroy_all(lambda _: True),
    "destroy_buildings_of": _destroy_all(lambda each: each.on_map and each.stats.is_building),
    "destroy_land_units_of": _destroy_units(naval=False),
    "destroy_naval_units_of": _destroy_units(naval=True),
    "mind_control_base": _own_and_named(house_assets.seize_base),
    "restore_controlled_base": _own_and_named(house_assets.return_base),
    "restore_starting_objects": _named(lambda world, house, _: house_assets.restore(world, house, with_units=True)),
    "restore_starting_buildings": _named(lambda world, house, _: house_assets.restore(world, house, with_units=False)),
    "set_base_center": _own(lambda _, house, call: setattr(house, "fixed_center", call.cell or house.fixed_center)),
    "clear_base_center": _own(lambda _, house, _call: setattr(house, "fixed_center", None)),
    "auxiliary_power": _named(lambda world, house, call: lifecycle.add_power(world, house, call.number("power"))),
    "set_tech_level": _set_tech_level,
    "adjust_house_modifier": _own(_adjust_handicap),
    "grant_superweapon_once": _grant(recharges=False),
    "grant_superweapon": _grant(recharges=True),
    "activate_firestorm": _own(lambda world, house, _: superweapons.raise_firestorm(world, house)),
    "deactivate_firestorm": _own(lambda world, house, _: superweapons.lower_firestorm(world, house)),
    "enable_ally_reveal": _share_sight(True),
    "disable_ally_reveal": _share_sight(False),
    "enable_short_game": _set("short_game", True),
    "disable_short_game": _set("short_game", False),
    "lock_input": _hold_input(True),
    "unlock_input": _hold_input(False),
    "zoom_in": _set("input_locked", True),
    "zoom_out": lambda world, *_: setattr(world, "input_locked", world.input_held),
}
