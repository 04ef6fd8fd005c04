"""Taking one of the player's objects somewhere: round what would lose the game, and through what is in the way."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from openrts.analysis.solve import fighting
from openrts.analysis.solve.groups import roll_call
from openrts.analysis.solve.pilot import Care, Pilot, StuckError, named
from openrts.analysis.solve.reach import arms_length
from openrts.formats.play import Order
from openrts.scenario import cell_words
from openrts.sim.play.view import LEPTONS, WALKS, ActorView

# In cells of detour.
_WALL, _BUILDING, _DANGER, _SHUNNED = 60, 90, 6, 255
_LEG = 5  # cells between the stops of a route that the object would not take by itself
_MOST_OBSTACLES = 12
_PATIENCE = 450  # frames, on top of the time that the distance takes

Condition = Callable[[], object]


def _never() -> bool:
    return False


def go(pilot: Pilot, actor: ActorView, node: int, radius: int = 0, until: Condition = _never) -> None:
    """Move it to a node, or to within so many cells."""
    pilot.charges.append(actor)
    route = _approach(pilot, actor, node, radius, until)
    if not until():
        _walk(pilot, actor, route[-1] if route else node, len(route), until)


def visit(pilot: Pilot, actor: ActorView, target: ActorView, verb: str, until: Condition = _never) -> None:
    """Walk up to an object, to `enter`, `capture` or `attack` it."""
    pilot.charges += [actor, target]
    pilot.spared.add(target)
    route = _approach(pilot, actor, target.node, arms_length(target), until)
    if until():
        return
    if not target.on_map:
        raise StuckError(f"{named(target)} is gone", by_force=True)
    words = {"enter": "send {} into {}", "capture": "send {} into {}", "attack": "send {} against {}"}[verb]
    order = Order(verb, who=actor.name, target=target.name)
    _see_through(pilot, actor, order, words.format(named(actor), roll_call([target])), len(route), until)


def _walk(pilot: Pilot, actor: ActorView, node: int, cells: int, until: Condition) -> None:
    ground = pilot.world.ground
    cell = ground.cell(node)
    cells = max(cells, math.isqrt(ground.gap_squared(actor.node, node)))
    _see_through(
        pilot, actor, Order("move", who=actor.name, to=cell), f"move {named(actor)} to {cell_words(cell)}", cells, until
    )


def _see_through(pilot: Pilot, actor: ActorView, order: Order, words: str, cells: int, until: Condition) -> None:
    mishaps = len(pilot.mishaps)
    pilot.give(order, words)
    frames = _PATIENCE + 4 * (cells + _LEG) * LEPTONS // max(actor.speed, 1)
    if not pilot.wait(frames, lambda: until() or not actor.on_map or actor.errand is None):
        raise StuckError(f"{named(actor)} is held up at {cell_words(actor.cell)}", by_force=True)
    if len(pilot.mishaps) > mishaps and not until():
        raise StuckError(pilot.mishaps[mishaps], by_force=True)


def _approach(pilot: Pilot, actor: ActorView, goal: int, radius: int, until: Condition) -> list[int]:
    """Clear the way, and lead the object along it until it can be trusted with the rest, which is returned."""
    if actor.gait != WALKS:
        return []
    route = clear_way(pilot, actor, goal, radius)
    ground = pilot.world.ground
    while len(route) > _LEG and not until():
        cost = _costs(pilot, actor)
        natural = pilot.reach.route(actor.graph, ground.graph(actor.graph).built_cost, actor.node, route[-1], 0)
        if natural is not None and _is_as_good(cost, natural, route):
            break
        stop = _next_stop(pilot, actor, route, cost)
        _walk(pilot, actor, route[stop], stop, until)
        route = route[stop + 1 :]
    return route


def _is_as_good(cost: NDArray[np.uint8], natural: list[int], planned: list[int]) -> bool:
    """Whether the route that the object would pick meets no more trouble than the planned one."""
    found, meant = cost[natural].astype(int), cost[planned].astype(int)
    return bool(found.all() and (found - 1).sum() <= (meant - 1).clip(0).sum() + 2 * _DANGER)


def _next_stop(pilot: Pilot, actor: ActorView, route: list[int], cost: NDArray[np.uint8]) -> int:
    """As far along the route as it will keep out of trouble by itself."""
    ground, stop = pilot.world.ground, len(route) - 1
    while stop > 1:
        stop = stop * 2 // 3
        is_nameable = ground.node(ground.cell(route[stop])) == route[stop]
        natural = pilot.reach.route(actor.graph, ground.graph(actor.graph).built_cost, actor.node, route[stop], 0)
        if is_nameable and natural is not None and _is_as_good(cost, natural, route[: stop + 1]):
            break
    return stop


def clear_way(pilot: Pilot, actor: ActorView, goal: int, radius: int) -> list[int]:
    """Knock down the walls, gates and buildings that stand on the best route, and return it."""
    ground = pilot.world.ground
    for _ in range(_MOST_OBSTACLES):
        pilot.await_control()
        if not actor.on_map:
            raise StuckError(f"{named(actor)} is lost on the way", by_force=True)
        cost = _costs(pilot, actor)
        cost[actor.node] = 1
        route = pilot.reach.route(actor.graph, cost, actor.node, goal, radius)
        if route is None:
            raise StuckError(
                f"{named(actor)} has no route from {cell_words(actor.cell)} to {cell_words(ground.cell(goal))}"
            )
        blocked = next((node for node in route if _obstacle(pilot, actor, node) is not None), None)
        if blocked is None:
            return route
        obstacle = _obstacle(pilot, actor, blocked)
        if obstacle is None or isinstance(obstacle, int):
            fighting.demolish(pilot, blocked, "wall")
        elif not fighting.destroy(pilot, [obstacle]):
            raise StuckError(f"{roll_call([obstacle])} is in the way of {named(actor)}")
    raise StuckError(f"too much is in the way of {named(actor)}")


def _obstacle(pilot: Pilot, actor: ActorView, node: int) -> ActorView | int | None:
    """The building that bars a node, or the node itself for a wall."""
    ground = pilot.world.ground
    building = pilot.world.building_at(ground.cell(node)) if node < ground.cells else None
    if building and _bars(building, actor):
        return building
    return node if ground.has_wall(node) and not ground.can_enter(actor.graph, node) else None


def _bars(building: ActorView, actor: ActorView) -> bool:
    return not building.stats.gate or bool(building.house_bit & actor.foes)


def _costs(pilot: Pilot, actor: ActorView) -> NDArray[np.uint8]:
    world, ground = pilot.world, pilot.world.ground
    cost = pilot.reach.open_ground(actor.graph)
    layers, is_open = cost.reshape(2, ground.side, ground.side), cost > 0
    if pilot.care > Care.NONE and not (pilot.may_stand_in and fighting.fighters(pilot)):
        down, across = np.ogrid[: ground.side, : ground.side]
        for x, y, radius in fighting.danger_map(pilot, actor):
            layers[:, (across - x) ** 2 + (down - y) ** 2 <= radius**2] = _DANGER
    cost[ground.graph(actor.graph).pace == 0] = _WALL
    for x, y in pilot.shunned:
        layers[:, y, x] = _SHUNNED
    standing = ground.field.building
    by_slot = np.ones(world.slots, np.uint8)
    for building in (world.actors[slot] for slot in np.unique(standing[standing > 0]).tolist()):
        if _bars(building, actor):
            stays = building in pilot.spared or building.stats.immune or building.house.human
            by_slot[building.slot] = 0 if stays else _BUILDING
    np.copyto(cost[: ground.cells], by_slot[standing], where=by_slot[standing] != 1)
    return cost * is_open
