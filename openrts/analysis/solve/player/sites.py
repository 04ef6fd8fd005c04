"""Choosing where a building goes."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from openrts.analysis.solve.player import routes
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.reach import Mover
from openrts.scenario import Cell
from openrts.sim.play.view import ActorView, HouseView, Stats

_DEPLOYING_RADIUS = 14
_BUILDING_RADIUS = 6


def ground_to_deploy(pilot: Pilot, vehicle: ActorView, building: Stats) -> int | None:
    """Return the nearest node at which a vehicle can deploy, out of the enemy's range if there is such a one."""
    world, ground, (width, height) = pilot.world, pilot.world.ground, building.type.foundation
    nodes = pilot.reach.can_stand(Mover.of(vehicle), _square(pilot, vehicle.cell, _DEPLOYING_RADIUS).tolist())
    exposed = None
    for node in sorted(nodes, key=lambda node: ground.gap_squared(node, vehicle.node)):
        x, y = ground.cell(node)
        is_free = (node == vehicle.node or not ground.field.crowd[node]) and pilot.may_tread(node)
        if is_free and world.is_clear_site(building, (x - (width - 1) // 2, y - (height - 1) // 2)):
            if all(each.gait for each in routes.watchers(pilot, vehicle, [node])):
                return node
            exposed = exposed or node
    return exposed


def site_near(pilot: Pilot, house: HouseView, building: Stats, places: NDArray[np.intp]) -> Cell | None:
    """Return the corner of the site beside the base that is nearest to one of the places, with a lane all round."""
    world, ground, (width, height) = pilot.world, pilot.world.ground, building.type.foundation
    corners = np.unique([_square(pilot, each.cell, _BUILDING_RADIUS) for each in house.buildings()])
    goals = places[:: 1 + len(places) // 200][:, np.newaxis]
    across, down = goals % ground.side - corners % ground.side, goals // ground.side - corners // ground.side
    gaps = ((across - width // 2) ** 2 + (down - height // 2) ** 2).min(axis=0)
    built = ground.field.building.reshape(ground.side, ground.side)
    for corner in corners[gaps.argsort(kind="stable")].tolist():
        x, y = cell = ground.cell(corner)
        has_lane = not built[y - 1 : y + height + 1, x - 1 : x + width + 1].any()
        if has_lane and pilot.has_seen(corner) and not world.unfit_site(house, building, cell):
            return cell
    return None


def _square(pilot: Pilot, centre: Cell, radius: int) -> NDArray[np.int64]:
    side, span = pilot.world.ground.side, np.arange(-radius, radius + 1)
    cells: NDArray[np.int64] = (centre[1] + span).clip(1, side - 1)[:, np.newaxis] * side + (centre[0] + span).clip(
        1, side - 1
    )
    return cells.ravel()
