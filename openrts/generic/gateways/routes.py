"""Paths that lead through gateways: each area is a layer of the shared grid, and each gateway a set of its links."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from openrts.generic.entity import Entity
from openrts.generic.gateways.gateway import Gateway
from openrts.generic.grid import DX, DY, STRAIGHT, Bytes, open_exits
from openrts.generic.physics.geometry import Convex, separation
from openrts.generic.physics.paths import GrowingWindow, Window, fits, run_search
from openrts.generic.physics.physics import MAX_NODES, checked_grid
from openrts.generic.physics.space import CONTACT_TOLERANCE
from openrts.generic.physics.stage import PhysicsStage
from openrts.generic.vectors import Coordinates, Point, Vector2, checked_point
from openrts.generic.world import Area


class Waypoint(NamedTuple):
    area: Area
    point: Vector2


class _Layer(NamedTuple):
    first_node: int
    window: Window
    cost: Bytes
    thresholds: dict[Gateway, set[int]]

    def is_threshold(self, node: int | None) -> bool:
        return any(node in nodes for nodes in self.thresholds.values())


def find_route(
    walker: Entity, area: str, goal: Coordinates, cell: float, radius: float = 0.0, max_nodes: int = MAX_NODES
) -> list[Waypoint] | None:
    """Return the waypoints from an entity to `goal` in any area, under the rules of `Physics.find_path`, or None.

    The route takes a gateway wherever that is shorter, and walks into none that it does not mean to take.
    """
    cell, radius, max_nodes = checked_grid(cell, radius, max_nodes)
    stage, goal_area = walker.world._stage(PhysicsStage), walker.world.area(area)
    start, end = checked_point("start", walker.position), checked_point("goal", goal)
    ends: dict[Area, list[Point]] = {walker.area: [start]}
    ends.setdefault(goal_area, []).append(end)
    landmarks = {each: list(points) for each, points in ends.items()}
    for gateway in stage.gateways:
        left, top, right, bottom = gateway._placed(gateway._shape).bounds()
        for corner in itertools.product((left - radius, right + radius), (top - radius, bottom + radius)):
            beyond = gateway._warp(Vector2(*corner))
            landmarks.setdefault(gateway.entity.area, []).append(corner)
            landmarks.setdefault(walker.world.area(gateway.destination_id), []).append((beyond.x, beyond.y))

    growing = {each: GrowingWindow(stage.space(each), points, cell, radius) for each, points in landmarks.items()}
    while True:
        layers = _lay_out(stage, growing, ends, radius)
        steps, searched = _search(layers, (walker.area, start), (goal_area, end), max_nodes)
        widened = [each.widen(cells) for each, cells in zip(growing.values(), searched, strict=True)]
        if not any(widened) or not fits(*_common_size(growing)):
            return steps


def _common_size(growing: dict[Area, GrowingWindow]) -> tuple[int, int]:
    windows = [each.window for each in growing.values()]
    return max(each.width for each in windows), max(each.height for each in windows)


def _lay_out(
    stage: PhysicsStage, growing: dict[Area, GrowingWindow], ends: dict[Area, list[Point]], radius: float
) -> dict[Area, _Layer]:
    width, height = _common_size(growing)
    layers = {}
    for index, area in enumerate(growing):
        frame = growing[area].window
        window = Window(frame.cell, frame.left, frame.top, width, height)
        # Thick enough that not even a diagonal step gets over a thin gateway.
        reach = max(radius, frame.cell * math.sqrt(0.5))
        thresholds = {
            gateway: set(np.flatnonzero(window.marks([gateway._placed(gateway._shape)], reach)).tolist())
            for gateway in stage.gateways
            if gateway.entity.area is area
        }
        cost = window.costs(stage.space(area), radius, ends.get(area, []))
        layers[area] = _Layer(index * width * height, window, cost, thresholds)
    return layers


def _search(
    layers: dict[Area, _Layer], start: tuple[Area, Point], goal: tuple[Area, Point], max_nodes: int
) -> tuple[list[Waypoint] | None, NDArray[np.bool_]]:
    """Return the route, and the cells of each layer that were searched."""
    first, last = (layers[area].first_node + layers[area].window.nodes([point])[0] for area, point in (start, goal))
    window = layers[start[0]].window
    cost = np.concatenate([layer.cost for layer in layers.values()])
    exits = open_exits(cost, window.width, window.height)
    links: dict[tuple[int, int, int], Gateway] = {}
    for layer in layers.values():
        for gateway, cells in layer.thresholds.items():
            # Only links lead on from a threshold, unless the walker stands on it already.
            if first - layer.first_node not in cells:
                exits[[layer.first_node + node for node in cells]] = 0
            beyond = layers[gateway.entity.world.area(gateway.destination_id)]
            links |= dict.fromkeys(_links(gateway, layer, beyond), gateway)
    table = np.array(list(links), np.int32).reshape(-1, 3)
    nodes, reached, searched = run_search(window, exits, cost, table, first, last, max_nodes)
    if not reached:
        return None, searched

    def waypoint(node: int) -> Waypoint:
        area, layer = list(layers.items())[node // (window.width * window.height)]
        return Waypoint(area, layer.window.centre(node - layer.first_node))

    taken, steps = {link[:2]: gateway for link, gateway in links.items()}, []
    for before, node in itertools.pairwise([first, *nodes]):
        if (before, node) in taken:
            steps.append(_doorstep(taken[before, node], waypoint(before).point))
        steps.append(waypoint(node))
    return [*steps[:-1], Waypoint(goal[0], Vector2(*goal[1]))], searched


def _doorstep(gateway: Gateway, point: Vector2) -> Waypoint:
    """Return the nearest place just inside a gateway, since the centre of a cell beside it may not touch it."""
    gap, away = separation(Convex([(point.x, point.y)]), gateway._placed(gateway._shape))
    return Waypoint(gateway.entity.area, point - Vector2(*away) * max(gap + CONTACT_TOLERANCE, 0))


def _links(gateway: Gateway, here: _Layer, there: _Layer) -> Iterator[tuple[int, int, int]]:
    """Link each outer cell of a gateway to the first cell straight beyond that is clear of any gateway back."""
    for node, direction in itertools.product(sorted(here.thresholds[gateway]), range(0, 8, 2)):
        if node - DY[direction] * here.window.width - DX[direction] in here.thresholds[gateway]:
            continue
        place = gateway._warp(here.window.centre(node))
        stride = Vector2(DX[direction], DY[direction]).rotated(gateway.rotation) * here.window.cell
        for steps in itertools.count():
            target = there.window.node((place.x + stride.x * steps, place.y + stride.y * steps))
            if target is None or not there.cost[target]:
                break
            if not there.is_threshold(target):
                yield here.first_node + node, there.first_node + target, STRAIGHT * steps
                break
