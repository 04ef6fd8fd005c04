"""Script steps that use a house's superweapons, or that send a team's members into buildings."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.state.actor import Mission
from openrts.sim.state.roles import Lodging
from openrts.sim.systems import membership, missions, superweapons
from openrts.sim.systems.teams.coordination import centre

if TYPE_CHECKING:
    from collections.abc import Callable

    from openrts.sim.state.actor import Actor
    from openrts.sim.state.catalogue import Stats
    from openrts.sim.state.team import Team
    from openrts.sim.state.world import World


def use_power(world: World, team: Team, kind: str, destination: Actor | None = None) -> bool:
    """Fire a superweapon at the team, and say whether the step is over. The team waits for one that is nearly ready."""
    house, middle = team.house, centre(team)
    name = next((each for each in house.superweapons if superweapons.kind_of(world, each) == kind), None)
    if middle is None or name is None:
        return True
    left = house.superweapons[name][0] - world.frame
    if left > 0 or house.low_power:
        patience = 1 - world.catalogue.general.get_float("AIMinorSuperReadyPercent", 0.7)
        return left > patience * superweapons.recharge_time(world, house, name)
    to = world.ground.cell(destination.node) if destination else None
    superweapons.launch_by_itself(world, house, name, middle.cell, to)
    return True


def chronoshift(world: World, team: Team, target: Actor | None) -> bool:
    return target is None or use_power(world, team, "chronosphere", target)


def lodge(world: World, team: Team, fits: Callable[[Stats], object]) -> None:
    """Each member that finds a place leaves the team and makes for the nearest building of the right sort."""
    lodgings = (each for house in world.houses.values() for each in house.structures_that(fits))
    buildings = sorted((each for each in lodgings if each.on_map), key=attrgetter("slot"))
    places = {each: each.room for each in buildings}
    for member in team.present:
        free = (each for each in buildings if places[each] > 0 and missions.may_lodge(member, each))
        if building := min(free, key=member.distance_squared, default=None):
            places[building] -= building.stats.roles.lodging is not Lodging.GRINDER
            membership.leave(world, member)
            missions.attack(world, member, building, Mission.ENTER)


def take_vehicles(world: World, team: Team) -> None:
    """Each soldier who can drive or steal a vehicle leaves the team for the nearest one that nobody else is after."""
    vehicles = [each for each in world.actors.values() if each.on_map and each.stats.kind is Kind.UNIT]
    for member in team.present:
        free = (each for each in vehicles if missions.may_enter(member, each))
        if vehicle := min(free, key=member.distance_squared, default=None):
            vehicles.remove(vehicle)
            membership.leave(world, member)
            missions.attack(world, member, vehicle, Mission.CAPTURE)


def _is_a(lodging: Lodging) -> Callable[[Stats], bool]:
    return lambda stats: stats.roles.lodging is lodging


def _is_a_garrison(*, built: bool) -> Callable[[Stats], bool]:
    return lambda stats: stats.roles.lodging is Lodging.GARRISON and (stats.type.tech_level != -1) == built


# By the step's family, the buildings that it sends a team into.
LODGINGS = {
    "enter_grinder": _is_a(Lodging.GRINDER),
    "occupy_tank_bunker": _is_a(Lodging.TANK_BUNKER),
    "enter_bio_reactor": _is_a(Lodging.REACTOR),
    "occupy_battle_bunker": _is_a_garrison(built=True),
    "garrison_building": _is_a_garrison(built=False),
}
