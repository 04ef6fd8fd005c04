"""A plane brings soldiers from the edge of the map and drops them by parachute. If it is shot down, they die."""

from openrts.scenario import Kind
from openrts.sim.kernels.field import AIR
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.system import System, only_for
from openrts.sim.state.world import World
from openrts.sim.systems import landings, lifecycle, missions, transport

_PLANE = "PDPLANE"  # the game looks it up by this name
_BETWEEN_JUMPS = 5  # frames


class Paradrops(System):
    CONTAINERS = ("flights",)

    def __init__(self, world: World) -> None:
        self.flights: dict[Actor, int] = {}  # the node over which each plane is to drop

    @only_for(lambda stats: not stats.bulk)
    def on_mission(self, world: World, actor: Actor) -> None:
        if actor in self.flights and actor.mission is not Mission.MISSILE:  # as when all of a house are sent hunting
            missions.move(world, actor, self.flights[actor], Mission.MISSILE)

    def on_settle(self, world: World, actor: Actor) -> None:
        if not (node := self.flights.pop(actor, 0)):
            return
        general = world.catalogue.general
        fall = general.get_int("FlightLevel", 500) // max(abs(general.get_int("ParachuteMaxFallRate", -3)), 1)
        jumpers, actor.passengers = actor.passengers, ()
        for number, jumper in enumerate(jumpers):
            jumper.carrier = None
            world.later(fall + number * _BETWEEN_JUMPS, _touch_down, jumper, node)
            if jumper.team:
                jumper.team.held_until = world.frame + max(fall, 1) + number * _BETWEEN_JUMPS
        missions.retreat(world, actor)

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        self.flights.pop(wreck, None)


def fly_in(world: World, group: list[Actor], start: int, node: int) -> None:
    """Send a plane from one node to drop a group over another. A team waits until its members are down."""
    if not group:
        return
    if not world.scenario.rules.find_type(_PLANE, Kind.AIRCRAFT):
        world.trace.emit_once("note", text=f"the rules list no {_PLANE}, so no paratroopers come")
        for member in group:
            lifecycle.remove(world, member)
        return
    plane = lifecycle.create_extra(world, world.catalogue.stats(_PLANE, Kind.AIRCRAFT), group[0].house)
    plane.loaner, plane.recruitable, plane.autocreate_recruitable = True, False, False
    for member in group:
        transport.stow(world, member, plane)
    lifecycle.place(world, plane, start, altitude=AIR)
    missions.move(world, plane, node, Mission.MISSILE)
    world.system(Paradrops).flights[plane] = node
    if team := group[0].team:
        world.later(1, _hold, plane, group[0])
        team.held_until = world.frame + _BETWEEN_JUMPS


def _hold(world: World, plane: Actor, member: Actor) -> None:
    if plane.alive and plane in world.system(Paradrops).flights and member.team:
        member.team.held_until = world.frame + 2 * _BETWEEN_JUMPS
        world.later(_BETWEEN_JUMPS, _hold, plane, member)


def _touch_down(world: World, jumper: Actor, node: int) -> None:
    landings.step_out(world, jumper, node)
    if jumper.on_map and not jumper.team and not jumper.house.human:
        missions.assign(world, jumper, Mission.HUNT)
