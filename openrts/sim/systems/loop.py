"""The frame loop.

A frame runs orders, the general list, appointments, teams, objects, the houses' lists, and last the disposal of tags.
When none but the objects have anything due, the kernel runs on through frames by itself until it has a report.
"""

from typing import Protocol

from openrts.sim.kernels import field
from openrts.sim.kernels.calls import advance
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.world import World
from openrts.sim.systems import (
    arrivals,
    combat,
    garrisons,
    infiltration,
    missions,
    movement,
    placement,
    services,
    sight,
    transport,
)
from openrts.sim.systems.teams.turn import take_turns


class Orders(Protocol):
    """The player's orders come first in a frame. `due` is the next frame that has any."""

    halt_after: int  # a frame with which the run is to end early
    due: int

    def carry_out(self, world: World) -> None: ...


def run_frames(world: World, orders: Orders, first: int, last: int) -> str | None:
    """Run frames `first` to `last`, and return the outcome if the game ends before that. The world keeps the frame."""
    logic, trace, bodies, clock = world.logic, world.trace, world.ground.field, world.ground.clock
    frame = first
    if first == 0:
        placement.announce_faults(world)
    while frame <= last and frame <= orders.halt_after:
        world.frame = trace.frame = clock.frame = frame
        if orders.due <= frame:
            orders.carry_out(world)
        if logic.due <= frame:
            logic.walk_general_list()
        if world.agenda[0][0] <= frame:
            world.keep_appointments()
        if world.teams_due <= frame:
            take_turns(world)

        # Once an object reports anything, only that frame is finished, as the report may have made something due.
        frame = _last_quiet_frame(world, orders, last)
        while report := advance(bodies, frame):
            world.frame = trace.frame = frame = clock.frame
            _answer(world, world.actors[clock.cursor], report)
        world.frame = trace.frame = frame

        if logic.due <= frame or logic.doomed or logic.verdict.due <= frame:
            outcome = _run_houses(world)
            logic.end_frame()
            if outcome:
                return outcome
        frame += 1
    return None


def _last_quiet_frame(world: World, orders: Orders, last: int) -> int:
    """Find the last frame before something other than an object's turn is due."""
    logic, frame, due = world.logic, world.frame, last + 1
    if world.teams_due <= frame + 1 or logic.doomed:
        return frame
    for other in logic.due, logic.verdict.due, orders.due, world.teams_due, world.agenda[0][0], orders.halt_after + 1:
        if other < due:  # `min` takes twice as long
            due = other
    return due - 1 if due > frame else frame


def _answer(world: World, actor: Actor, report: int) -> None:
    if report == field.IN_REACH:
        _engage(world, actor)
    elif report == field.NEEDS_ROUTE:
        movement.find_route(world, actor)
    elif report == field.SETTLED:
        movement.settle(world, actor)
    elif report == field.TARGET_GONE:
        missions.lose_target(world, actor)
    elif report == field.BLOCKED:
        movement.get_past(world, actor)
    else:
        if report & field.ARRIVED:
            arrivals.arrive(world, actor)
        if report & field.SIGHTED and actor.on_map:
            sight.look(world, actor)


def _engage(world: World, actor: Actor) -> None:
    target = world.bodies[actor.target]
    if not actor.touches or not isinstance(target, Actor):
        combat.fire(world, actor, target)
    elif actor.mission is Mission.ENTER and not target.stats.is_building:
        transport.board(world, actor, target)
    elif actor.mission is Mission.ENTER and target.stats.roles.lodging and not actor.stats.infiltrates:
        garrisons.move_in(world, actor, target)
    elif actor.mission is Mission.ENTER and services.serves(target, actor):
        services.admit(world, actor, target)
    elif actor.mission is Mission.ENTER and not actor.stats.infiltrates:
        missions.lose_target(world, actor)
    elif actor.mission is Mission.SABOTAGE:
        infiltration.sabotage(world, actor, target)
    else:
        infiltration.walk_in(world, actor, target)


def _run_houses(world: World) -> str | None:
    logic, outcome = world.logic, None
    for house in world.houses.values():
        if house is world.player and logic.verdict.due <= world.frame:
            outcome = logic.verdict.flagged
        if house.name in logic.house_lists:
            logic.walk_house_list(house.name)
    return outcome
