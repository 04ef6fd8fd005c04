"""Getting into transports and out of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.kernels.field import AIR, LEPTONS
from openrts.sim.kernels.routes import FARTHEST_SUBSTITUTE
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.catalogue import ON_FOOT, Stats
from openrts.sim.systems import arrivals, lifecycle, membership, missions

if TYPE_CHECKING:
    from collections.abc import Iterable

    from openrts.sim.state.world import World

_BETWEEN_PASSENGERS = 15


def stow(world: World, passenger: Actor, transport: Actor) -> None:
    passenger.carrier = transport
    transport.passengers += (passenger,)
    world.hooks.on_load_change(world, transport)


def takes(transport: Actor, passenger: Actor) -> bool:
    return carries(transport.stats, passenger.stats) and not passenger.enthralled


def carries(transport: Stats, passenger: Stats) -> bool:
    """Say whether a transport is of a kind that takes a passenger. A carryall lifts any vehicle and nothing else."""
    if transport.flag("Carryall"):
        return passenger.kind is Kind.UNIT
    takes_vehicles = (
        transport.kind is Kind.AIRCRAFT or transport.roles.carries_vehicles or transport.flag("IsVehicleTransport")
    )
    is_welcome = passenger.kind is Kind.INFANTRY or (takes_vehicles and passenger.kind is Kind.UNIT)
    fits = passenger.size <= transport.type.section.get_int("SizeLimit", 1) and not passenger.roles.hovers
    return transport.seats > 0 and is_welcome and fits


def carriers_among(members: Iterable[Actor]) -> list[Actor]:
    """List the members of a team that carry the rest. If any transport flies, those on the ground are cargo too."""
    carriers = [member for member in members if member.stats.type.passengers]
    return [each for each in carriers if each.stats.is_aircraft] or carriers


def refusal(transport: Actor) -> str | None:
    """Say why the player can't order anybody into a transport, if he can't. A team's own script is never refused."""
    if transport.team and not transport.team.definition.loadable:
        return f"{transport.name} is on team {transport.team.definition.name}, which doesn't have Loadable=yes"
    return None


def has_room(transport: Actor, passenger: Actor) -> bool:
    if transport.stats.flag("Carryall"):
        return transport.room > 0
    return sum(each.stats.size for each in (*transport.passengers, passenger)) <= transport.stats.seats


def board(world: World, passenger: Actor, transport: Actor) -> None:
    """The transport's tag hears of a soldier who comes to its door, even if it then has no room."""
    if transport.altitude == AIR or transport.next_node or not passenger.at_door:
        passenger.at_door = True
        passenger.ready_at = world.frame + _BETWEEN_PASSENGERS + LEPTONS // max(passenger.speed, 1)  # the last step
        return
    passenger.at_door = False
    if passenger.stats.kind is Kind.INFANTRY:
        world.logic.offer_visit(transport, passenger)
    if not passenger.on_map:
        return
    if transport.on_map and has_room(transport, passenger) and transport.house.is_ally(passenger.house):
        missions.assign(world, passenger, Mission.GUARD)
        lifecycle.lift(world, passenger)
        stow(world, passenger, transport)
        if team := passenger.team:  # it is off the team until it gets out again, though that is no loss
            membership.leave(world, passenger)
            team.depleted = False
    else:
        if passenger.errand:
            world.fail(passenger.errand, f"{transport.name} has no room for {passenger.name}")
        missions.idle(world, passenger)
    for team in (passenger.team, transport.team):
        if team:
            team.wake(world)


def unload(world: World, transport: Actor) -> None:
    if transport.mission is not Mission.UNLOAD:
        missions.assign(world, transport, Mission.UNLOAD)
        world.later(_BETWEEN_PASSENGERS * (3 if transport.is_flying else 1), _let_one_out, transport)


def _let_one_out(world: World, transport: Actor) -> None:
    if not transport.on_map or transport.mission is not Mission.UNLOAD:
        return
    if transport.next_node:
        world.later(_BETWEEN_PASSENGERS, _let_one_out, transport)
        return
    lifecycle.take_ground(world, transport)
    if transport.passengers and put_down(world, transport.passengers[-1], transport.node, _ramp(world, transport)):
        world.later(_BETWEEN_PASSENGERS, _let_one_out, transport)
        return
    if transport.passengers and transport.errand:
        world.fail(transport.errand, f"there is no room around {transport.name}")
    missions.idle(world, transport)
    if transport.team:
        transport.team.wake(world)


def _ramp(world: World, transport: Actor) -> int:
    """Say how many cells from a transport a passenger may be put down. The player's boat must touch the shore."""
    is_afloat = transport.stats.roles.amphibious and not world.ground.can_enter(ON_FOOT, transport.node)
    return 1 if is_afloat and not transport.team else 6


def put_down(world: World, actor: Actor, node: int, radius: int = FARTHEST_SUBSTITUTE) -> bool:
    """Step out of a transport, a building or a drop pod. That is an arrival like any other."""
    free = world.ground.nearest_open(actor.graph, node, bulk=max(actor.bulk, 1), radius=radius)
    if not free or not actor.alive:
        return False
    if carrier := actor.carrier:
        carrier.passengers = tuple(each for each in carrier.passengers if each is not actor)
        actor.carrier = None
        world.hooks.on_load_change(world, carrier)
        team = carrier.team
        if team and not actor.team and actor.house is team.house and actor.stats in team.vacancies():
            membership.join(world, team, actor)
    lifecycle.place(world, actor, free)
    if actor.on_map:
        missions.idle(world, actor)
        arrivals.arrive(world, actor)
    if actor.team:
        actor.team.wake(world)
    return True
