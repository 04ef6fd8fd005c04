"""What the kernels hand back about moving: finding a route, getting past others, and coming to rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import cell_words
from openrts.sim.kernels import field
from openrts.sim.kernels.calls import begin_step
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.kernels.walking import PAUSE
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import RETREAT, Actor, Mission, Spot
from openrts.sim.state.graphs import WALL_COST
from openrts.sim.systems import arrivals, chrono, combat, damage, lifecycle, loadouts, missions, sight

if TYPE_CHECKING:
    from openrts.sim.state.world import World

RETRY_DELAY = 300
LANDING_TIME = 30
_WALKING_DISTANCE = 4 * LEPTONS
_MOST_WAITS = 45  # about fifteen seconds
_MOST_WAITS_SKIPPED = 9
_ENDS_ON_ARRIVAL = (Mission.MOVE, Mission.PATROL, Mission.RETURN)


def find_route(world: World, actor: Actor) -> None:
    world.models_used.add("movement")
    if actor.dug_in:
        loadouts.pack_up(world, actor)
    if actor.stats.roles.teleports and not actor.stats.harvester and _teleport(world, actor):
        return
    if actor.gait != field.WALKS or (actor.route_falls_short and actor.route_at >= actor.route_end):
        give_up(world, actor)
    elif not world.ground.can_enter(actor.graph, actor.node):
        _route_out(world, actor)
    elif not (_plan_round_gates(world, actor) if world.gates else world.ground.plan_route(actor)):
        give_up(world, actor)


def _teleport(world: World, actor: Actor) -> bool:
    """Say whether it has jumped. It walks the last of the way to a target."""
    target = world.target_of(actor) if actor.leash else None
    if target and actor.is_within(_WALKING_DISTANCE + actor.ground_range, target):
        return False
    return chrono.hop(world, actor, target.node if target else actor.goal)


def _plan_round_gates(world: World, actor: Actor) -> bool:
    """An enemy's gate is as good as a wall."""
    ground, foes = world.ground, actor.foes
    shut = [cell for gate, cells in world.gates if gate.house_bit & foes and gate.on_map for cell in cells]
    if not shut:
        return ground.plan_route(actor)
    with ground.costlier(actor.graph, shut, WALL_COST if actor.ground_range else 0):
        return ground.plan_route(actor)


def _route_out(world: World, actor: Actor) -> None:
    """From inside a building, or off ground that it can't walk on, go straight to the nearest that it can."""
    ground = world.ground
    start = actor.goal if ground.field.pace[actor.graph, actor.goal] else 0
    if door := ground.nearest_open(actor.graph, actor.node, start=start, bulk=actor.bulk, radius=3) or (
        ground.nearest_open(actor.graph, actor.node, bulk=actor.bulk, radius=3)
    ):
        actor.route_end = 0
        begin_step(ground.field, actor.slot, door)
    else:
        give_up(world, actor)


def give_up(world: World, actor: Actor) -> None:
    actor.retry_at = actor.scan_at = world.frame + RETRY_DELAY
    if actor.target and actor.leash:
        if actor.errand:
            world.fail(actor.errand, f"{actor.name} can't get at its target from {cell_words(actor.cell)}")
        if actor.team and actor.team.threat is world.target_of(actor):
            actor.team.threat = None
        missions.lose_target(world, actor)
    else:
        settle(world, actor)


def get_past(world: World, actor: Actor) -> None:
    """The next node of the route is taken, and there is no single sidestep."""
    ground = world.ground
    node = ground.field.routes.item(actor.slot, actor.route_at)
    gate = world.building_at(ground.cell(node)) if world.gates and node < ground.cells else None
    if gate and gate.stats.gate and gate.house_bit & actor.foes:
        _shoot_through(world, actor, gate)
    elif not ground.can_enter(actor.graph, node):
        if ground.has_wall(node):
            _shoot_through(world, actor, world.spot(ground.cell(node)))
        else:
            actor.route_end = 0  # something has been built on the route
    elif not _stop_short(world, actor, node) and not ground.detour(actor):
        _push_through(world, actor, node)
        if actor.target and actor.waited and ground.wakes[actor.slot] == world.frame + PAUSE:
            # In the press of a battle the way seldom clears soon, so each try waits longer than the last.
            actor.waited += min(actor.waited, _MOST_WAITS_SKIPPED)
            ground.wakes[actor.slot] += PAUSE * min(actor.waited // 2, _MOST_WAITS_SKIPPED)


def _shoot_through(world: World, actor: Actor, obstacle: Spot) -> None:
    """Fire at it from here, and keep the route."""
    weapon = missions.best_weapon(actor, obstacle)
    if weapon is None or not (weapon.warhead.breaks_walls or isinstance(obstacle, Actor)):
        give_up(world, actor)
    elif world.frame >= actor.ready_at:
        combat.fire(world, actor, obstacle)
    else:
        world.ground.wakes[actor.slot] = actor.ready_at


def _stop_short(world: World, actor: Actor, blocked: int) -> bool:
    """Where others are parked on the goal, the nearest free node will do."""
    ground = world.ground
    if (actor.target and actor.leash) or ground.crowd_on(actor.goal) + actor.bulk <= field.FULL:
        return False
    if blocked == actor.goal and actor.waited < 9 and any(other.goal for other in _holders(world, blocked)):
        return True  # it is only passing
    free = ground.nearest_open(actor.graph, actor.destination, start=actor.node, bulk=actor.bulk)
    is_nearer = free and ground.gap_squared(free, actor.destination) < ground.gap_squared(actor.node, actor.destination)
    actor.goal, actor.route_end = free if is_nearer else actor.node, 0
    return True


def _holders(world: World, node: int) -> list[Actor]:
    x, y = world.ground.cell(node)
    near = world.near(x * LEPTONS + LEPTONS // 2, y * LEPTONS + LEPTONS // 2, 2 * LEPTONS)
    return [other for other in near if (other.held == node or other.leaving == node) and other.bulk]


def _push_through(world: World, actor: Actor, node: int) -> None:
    """With no way round: crush or shoot an enemy, and change places with a friend who is standing there."""
    holders = [other for other in _holders(world, node) if other is not actor]
    enemy = next((other for other in holders if other.house_bit & actor.foes), None)
    if enemy and Ability.CRUSHER in actor.abilities and enemy.stats.flag("Crushable", enemy.stats.is_soldier):
        damage.destroy(world, enemy, actor)
    elif enemy and missions.best_weapon(actor, enemy):
        _shoot_through(world, actor, enemy)
    elif not enemy and _change_places(world, actor, node, holders):
        return
    elif actor.waited >= _MOST_WAITS:
        actor.waited = 0
        give_up(world, actor)


def _change_places(world: World, actor: Actor, node: int, holders: list[Actor]) -> bool:
    ground = world.ground
    others = holders if actor.bulk == field.FULL else holders[:1]
    room_here = field.FULL - ground.crowd_on(actor.node) + actor.bulk
    if not others or sum(other.bulk for other in others) > room_here:
        return False
    for other in others:
        engaged = other.target and not other.waited
        if other.next_node or engaged or not other.gait or not ground.can_enter(other.graph, actor.node):
            return False
    actor.route_at += 1
    for other in others:
        other.route_end = 0
    for mover, destination in ((actor, node), *((other, actor.node) for other in others)):
        begin_step(ground.field, mover.slot, destination)
        mover.cell_x, mover.cell_y = ground.cell(destination)  # all at once, so that no two ever share a cell
        ground.wakes[mover.slot] = 0
    return True


def settle(world: World, actor: Actor) -> None:
    """It has reached its goal, or will get no nearer."""
    ground, mission = world.ground, actor.mission
    gap = 0 if actor.node == actor.destination else ground.gap_squared(actor.node, actor.destination)
    missed = gap * LEPTONS**2 > world.catalogue.close_enough**2
    if actor.errand and missed and not _is_crowded(world, actor):
        goal = cell_words(ground.cell(actor.destination))
        world.fail(actor.errand, f"{actor.name} found no route to {goal}, and stopped at {cell_words(actor.cell)}")
    if missed:
        actor.retry_at = world.frame + RETRY_DELAY
    actor.goal = actor.route_end = actor.waited = 0
    actor.errand = None
    if actor.team:
        actor.team.wake(world)
    if arrivals.is_on_its_way_out(world, actor) and (actor.locked or mission is RETREAT):
        lifecycle.leave_map(world, actor)
        return
    is_aloft = actor.stats.is_aircraft or actor.stats.roles.hovers
    surfaces = actor.altitude != field.GROUND and not is_aloft
    if surfaces:
        lifecycle.take_ground(world, actor)
    elif actor.is_flying and not actor.stats.roles.hovers:
        world.later(LANDING_TIME, _land, actor, actor.node)
    if mission in _ENDS_ON_ARRIVAL:
        missions.idle(world, actor)
    else:
        world.hooks.on_settle(world, actor)
    if surfaces:
        sight.look(world, actor)
        arrivals.arrive(world, actor)


def _is_crowded(world: World, actor: Actor) -> bool:
    return bool(world.ground.crowd_on(actor.destination)) and not actor.route_falls_short and actor.node == actor.goal


def _land(world: World, aircraft: Actor, node: int) -> None:
    if not aircraft.on_map or aircraft.is_busy or aircraft.node != node:
        return
    lifecycle.take_ground(world, aircraft)
    pad = world.building_at(aircraft.cell)
    if aircraft.ammo == 0 and pad and pad.stats.flag("Helipad"):
        world.later(aircraft.stats.ammo * world.catalogue.frames("ReloadRate", 0.05), combat.reload, aircraft)
