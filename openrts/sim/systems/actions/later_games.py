"""Actions on superweapons, garrisons, crates and teleports, which only the later games have."""

from collections.abc import Callable

import numpy as np

from openrts.scenario import Cell
from openrts.scenario.parameters import Call
from openrts.sim.kernels.field import PLAYABLE
from openrts.sim.state.house import House
from openrts.sim.state.world import ActionHandler, World
from openrts.sim.systems import chrono, disabling, garrisons, missions, powers, superweapons
from openrts.sim.systems.actions.attached import holders
from openrts.sim.systems.crates import Crates
from openrts.sim.systems.teams import reinforcements
from openrts.triggers.host import Firing

_ANYONE, _FIRST_NEUTRAL, _ANY_HUMAN = -1, -2, -3


def _strike(deliver: Callable[[World, House | None, Cell], object]) -> ActionHandler:
    return lambda world, firing, call: call.cell and deliver(world, world.house(firing.trigger.plan.owner), call.cell)


def _own_weapon(change: Callable[[World, House, str, Call], object]) -> ActionHandler:
    def handler(world: World, firing: Firing, call: Call) -> None:
        house, name = world.house(firing.trigger.plan.owner), call.type_id("superweapon")
        if house and name:
            change(world, house, name, call)

    return handler


def _set_charge(world: World, house: House, name: str, call: Call) -> None:
    if 0 <= call.number("percent") <= 100:
        superweapons.set_charge(world, house, name, call.number("percent"))


def _set_recharge_time(world: World, house: House, name: str, call: Call) -> None:
    world.system(superweapons.Superweapons).recharge_times[house, name] = max(call.number("frames"), 0)


def _reset_recharge_time(world: World, house: House, name: str, _: Call) -> None:
    world.system(superweapons.Superweapons).recharge_times.pop((house, name), None)


def _note_cell(book: Callable[[powers.Powers], dict[House, Cell]], *, forget: bool = False) -> ActionHandler:
    def handler(world: World, firing: Firing, call: Call) -> None:
        house, cells = world.house(firing.trigger.plan.owner), book(world.system(powers.Powers))
        if house and forget:
            cells.pop(house, None)
        elif house and call.cell:
            cells[house] = call.cell

    return handler


def _evict(world: World, firing: Firing, _: Call) -> None:
    """The game stops at the first building that holds the trigger, whether or not anybody is in it."""
    if building := next((each for each in holders(world, firing) if each.stats.is_building), None):
        garrisons.evict(world, building)


def _teleport_all(world: World, firing: Firing, call: Call) -> None:
    house = world.house(firing.trigger.plan.owner)
    for actor in house.troops() if house and call.cell else ():
        node = call.cell and world.ground.nearest_open(actor.graph, world.ground.node(call.cell), bulk=actor.bulk)
        if node and actor.on_map and not actor.stats.roles.spawned:
            missions.idle(world, actor)
            chrono.jump(world, actor, node)


def _warp_in(world: World, _: Firing, call: Call) -> None:
    if call.cell:
        reinforcements.deliver(world, call.team, call.cell, warped=True)


def _create_crate(world: World, _: Firing, call: Call) -> None:
    if call.cell:
        world.system(Crates).create(world, call.cell, call.number("crate"))


def _kill_drivers(world: World, firing: Firing, call: Call) -> None:
    for vehicle in holders(world, firing):
        disabling.kill_driver(world, vehicle, world.house(call.house) or disabling.special_house(world))


def _fire_superweapon(world: World, _: Firing, call: Call) -> None:
    house, name = _picked_house(world, call), call.type_id("superweapon")
    cell = call.cell if call.spec.takes("waypoint") else _drawn_cell(world, call.number("x"), call.number("y"))
    if house and name and cell:
        world.trace.emit("launched", house=house.name, superweapon=name, cell=[*cell])
        superweapons.fire(world, house, name, cell)


def _picked_house(world: World, call: Call) -> House | None:
    number, houses = call.number("house"), [house for house in world.houses.values() if not house.defeated]
    if number == _FIRST_NEUTRAL:
        return next((house for house in houses if house.passive), None)
    if number not in (_ANYONE, _ANY_HUMAN):
        return world.house(call.house)
    houses = [house for house in houses if (house.human if number == _ANY_HUMAN else not house.passive)]
    return world.dice.pick(houses) if houses else None


def _drawn_cell(world: World, x: int, y: int) -> Cell | None:
    """Draw a playable cell with these coordinates, of which a negative one may be anything."""
    rows, columns = np.divmod(np.flatnonzero(world.ground.field.marks & PLAYABLE), world.ground.side)
    fitting = np.flatnonzero(((columns == x) | (x < 0)) & ((rows == y) | (y < 0)))
    if not len(fitting):
        return None
    drawn = fitting[world.dice.below(len(fitting))]
    return int(columns[drawn]), int(rows[drawn])


HANDLERS: dict[str, ActionHandler] = {
    "nuke_strike": _strike(powers.nuke),
    "lightning_storm_strike": _strike(powers.lightning_storm),
    "start_lightning_storm": lambda world, _, call: powers.storm_anywhere(world, call.number("frames")),
    "iron_curtain_at": _strike(powers.iron_curtain),
    "set_superweapon_charge": _own_weapon(_set_charge),
    "reset_superweapon": _own_weapon(lambda world, house, name, _: superweapons.set_charge(world, house, name, 0)),
    "set_recharge_time": _own_weapon(_set_recharge_time),
    "reset_recharge_time": _own_weapon(_reset_recharge_time),
    "set_target_cell": _note_cell(lambda state: state.aims),
    "clear_target_cell": _note_cell(lambda state: state.aims, forget=True),
    "set_defense_cell": _note_cell(lambda state: state.shelters),
    "clear_defense_cell": _note_cell(lambda state: state.shelters, forget=True),
    "fire_superweapon": _fire_superweapon,
    "kill_drivers": _kill_drivers,
    "evict_occupants": _evict,
    "teleport_all": _teleport_all,
    "chrono_reinforce": _warp_in,
    "create_crate": _create_crate,
}
