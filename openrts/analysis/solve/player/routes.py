"""Planning a walk that keeps out of the enemy's fire and off the cells that lose the game."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from openrts.analysis.solve.player import forces
from openrts.analysis.solve.player.odds import damage_rate
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.style import Fights
from openrts.scenario import Cell, Kind
from openrts.sim.play.view import ANY_DISTANCE, LEPTONS, TIBERIUM, VEINS, WALKS, Ability, ActorView, HouseView, Stats

# These are in cells of detour.
_WALL, _BUILDING, _SHUNNED, _MOST_DANGER, _HARMLESS = 40, 60, 255, 120, 12
_HARMFUL_GROUND = 10
_GRAVE, _GRAVE_RADIUS = 4, 6
_DANGER = 900  # A cell costs this much for each share of the walker's strength that it loses there in a frame.
_WIDEST_WATCH = 12 * LEPTONS


class Route(NamedTuple):
    """The nodes of a walk, and the costs by which it was chosen."""

    walker: ActorView
    nodes: list[int]
    cost: NDArray[np.uint8]


def plan(pilot: Pilot, walker: ActorView, goal: int, radius: int) -> Route | None:
    """Find the safest way to within so many cells of a node. It may lead through what can be knocked down."""
    cost = _costs(pilot, walker)
    cost[walker.node] = 1
    nodes = pilot.reach.route(walker.graph, cost, walker.node, goal, radius)
    return None if nodes is None else Route(walker, nodes, cost)


def next_stop(pilot: Pilot, route: Route, furthest: int) -> int:
    """Return the index of a node up to which the walker, left to itself, meets no more trouble than on the route."""
    ground, walker, stop = pilot.world.ground, route.walker, min(furthest, len(route.nodes) - 1)
    while stop > 1:
        node = route.nodes[stop]
        natural = pilot.reach.route(walker.graph, ground.graph(walker.graph).built_cost, walker.node, node, 0)
        is_nameable = ground.node(ground.cell(node)) == node
        if is_nameable and natural is not None and _is_as_good(route.cost, natural, route.nodes[: stop + 1]):
            break
        stop = stop * 2 // 3
    return stop


def _is_as_good(cost: NDArray[np.uint8], natural: list[int], planned: list[int]) -> bool:
    found, meant = cost[natural].astype(int), cost[planned].astype(int)
    return bool(found.all() and found.sum() <= meant.sum() + _HARMLESS)


def first_obstacle(pilot: Pilot, route: Route) -> tuple[int, ActorView | None] | None:
    """Return the index of the first node that is barred, with the building on it, or with None for a wall."""
    ground, walker = pilot.world.ground, route.walker
    for index in np.flatnonzero(route.cost[route.nodes] >= _WALL).tolist():
        node = route.nodes[index]
        building = pilot.world.building_at(ground.cell(node)) if node < ground.cells else None
        if building and _bars(building, walker):
            return index, building
        if ground.has_wall(node) and not ground.can_enter(walker.graph, node):
            return index, None
    return None


def _bars(building: ActorView, walker: ActorView) -> bool:
    return not building.stats.gate or bool(building.house_bit & walker.foes)


def watchers(pilot: Pilot, walker: ActorView, nodes: list[int], margin: int = 0) -> dict[ActorView, int]:
    """Return the enemies who cover the nodes, each with the index of the first that it covers, earliest first."""
    foes = _foes_of(pilot, walker.house, walker.traits)
    if not foes or not nodes:
        return {}
    side, steps = pilot.world.ground.side, np.array(nodes)
    x, y, radius = np.array([(*_centre(each), watch_radius(each) + margin) for each in foes]).T[:, :, np.newaxis]
    covered = (steps % side - x) ** 2 + (steps // side % side - y) ** 2 <= radius**2
    firsts = covered.argmax(axis=1).tolist()
    found = [(firsts[row], row) for row in np.flatnonzero(covered.any(axis=1)).tolist()]
    return {foes[row]: first for first, row in sorted(found)}


def nearest_safe(pilot: Pilot, walker: ActorView, cells: NDArray[np.intp]) -> int:
    """Return the nearest of the cells that no enemy covers, or 0."""
    side, (x, y) = pilot.world.ground.side, walker.cell
    cells = cells[danger_to(pilot, walker.house, walker.stats, walker.traits).ravel()[cells % side**2] == 0]
    return int(cells[((cells % side - x) ** 2 + (cells // side % side - y) ** 2).argmin()]) if len(cells) else 0


def costs_to(pilot: Pilot, walker: ActorView, targets: Iterable[ActorView], radius: int) -> dict[ActorView, float]:
    """Return what the safest way to within about so many cells of each target costs, in cells."""
    side, found = pilot.world.ground.side, {}
    walks = pilot.reach.flood(walker.graph, [walker.node], _costs(pilot, walker))[0].reshape(2, side, side).min(axis=0)
    for target in targets:
        (x, y), half = _centre(target), max(radius * 3 // 4, 1) + target.half_width // LEPTONS
        found[target] = float(walks[max(y - half, 0) : y + half + 1, max(x - half, 0) : x + half + 1].min())
    return found


def vantage(pilot: Pilot, scout: ActorView, targets: list[ActorView], sight: int) -> tuple[int, int]:
    """Return the cost of the safest way to within sight of any of the targets, in cells, and the node at its end."""
    side = pilot.world.ground.side
    in_sight = np.zeros((side, side), np.int32)
    for target in targets:
        _add_disc(in_sight, _centre(target), sight, 1)
    cells = np.flatnonzero(in_sight)
    walks = pilot.reach.flood(scout.graph, [scout.node], _costs(pilot, scout))[0][cells]
    return int(walks.min()), int(cells[walks.argmin()])


def _foes_of(pilot: Pilot, house: HouseView, traits: int) -> list[ActorView]:
    armed = (each for each in forces.enemies(pilot) if each.ground_range and each.foes & house.bit)
    return [each for each in armed if each.locked and not (each.is_flying or each.overlooks & traits or _is_deaf(each))]


def _is_deaf(enemy: ActorView) -> bool:
    """Say whether it is artillery that fires only at what it is told to, and so lets a walker pass."""
    return enemy.stats.roles.never_scans and bool(enemy.gait) and not enemy.scan_range


def _centre(actor: ActorView) -> tuple[int, int]:
    return actor.x // LEPTONS, actor.y // LEPTONS


def watch_radius(enemy: ActorView) -> int:
    """Return how near, in cells, a walker may come before the enemy fires at it or sets off after it."""
    lookout = min(enemy.scan_range, _WIDEST_WATCH) if enemy.scan_range < ANY_DISTANCE else 0
    return max(enemy.ground_range, lookout) // LEPTONS + 1


def _costs(pilot: Pilot, walker: ActorView) -> NDArray[np.uint8]:
    world, ground = pilot.world, pilot.world.ground
    cost = pilot.reach.open_ground(walker.graph)
    layers, is_open = cost.reshape(2, ground.side, ground.side), cost > 0
    if walker.gait == WALKS and (pilot.style.fights is not Fights.FREE or not forces.army(pilot)):
        layers += danger_to(pilot, walker.house, walker.stats, walker.traits)
    is_poisoned = walker.stats.kind is Kind.INFANTRY and Ability.TIBERIUM_PROOF not in walker.abilities
    harmful = TIBERIUM * is_poisoned | VEINS * (Ability.VEIN_PROOF not in walker.abilities)
    cost[np.flatnonzero(ground.field.marks & harmful)] += _HARMFUL_GROUND
    cost[ground.graph(walker.graph).pace == 0] = _WALL
    for x, y in pilot.shunned:
        layers[:, y, x] = _SHUNNED
    standing = ground.field.building
    cells = np.flatnonzero(standing)
    by_slot = np.ones(world.slots, np.uint8)
    for building in (world.actors[slot] for slot in set(standing[cells].tolist())):
        if _bars(building, walker):
            stays = building in pilot.spared or building.stats.immune or building.house.human
            by_slot[building.slot] = 0 if stays else _SHUNNED if building.slot in pilot.strongholds else _BUILDING
    barred = cells[by_slot[standing[cells]] != 1]
    cost[barred] = by_slot[standing[barred]]
    return cost * is_open


def danger_to(pilot: Pilot, house: HouseView, stats: Stats, traits: int | None = None) -> NDArray[np.uint8]:
    """Return, by row and column, the cells of detour that it is worth to keep an object of that type off a cell."""
    side = pilot.world.ground.side
    danger = np.zeros((side, side), np.int32)
    for foe in _foes_of(pilot, house, stats.traits if traits is None else traits):
        harm = _DANGER * damage_rate(foe.weapons, stats) / stats.type.strength
        _add_disc(danger, _centre(foe), watch_radius(foe), int(2 + harm * pilot.whim(foe)))
    for grave in pilot.graves:
        _add_disc(danger, grave, _GRAVE_RADIUS, _GRAVE)
    return np.minimum(danger, _MOST_DANGER).astype(np.uint8)


def _add_disc(grid: NDArray[np.int32], centre: Cell, radius: int, amount: int) -> None:
    x, y = centre
    top, left = max(y - radius, 0), max(x - radius, 0)
    box = grid[top : y + radius + 1, left : x + radius + 1]
    box += amount * _disc(radius)[top - y + radius :, left - x + radius :][: box.shape[0], : box.shape[1]]


@cache
def _disc(radius: int) -> NDArray[np.int32]:
    down, across = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    disc: NDArray[np.int32] = (down**2 + across**2 <= radius**2).astype(np.int32)
    return disc
