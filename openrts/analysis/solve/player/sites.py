"""Choosing where a building goes."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from openrts.analysis.solve.player import harbours, harvest, routes
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.reach import Mover
from openrts.scenario import Cell
from openrts.sim.play.view import LEPTONS, ActorView, HouseView, Stats

_DEPLOYING_RADIUS = 14
_BUILDING_RADIUS = 6
_COVER = 6 * LEPTONS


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


def site_for(pilot: Pilot, house: HouseView, building: Stats) -> Cell | None:
    """A refinery goes near the ore and a defence by what needs it most. None leaves the choice to the game."""
    if building.type.section.get_str("PowersUpBuilding"):
        return None
    if building.roles.water_bound:
        return harbours.site_for_yard(pilot, house, building)
    if building.flag("Refinery"):
        places = harvest.fields(pilot, house)
    elif building.weapons or building.flag("IsBaseDefense"):
        owned = house.buildings()
        defences = [each for each in owned if each.weapons or each.stats.flag("IsBaseDefense")]
        assets = [
            each
            for each in (*pilot.vital, *owned)
            if each.on_map and (each in pilot.vital or each.stats.type.factory or each.stats.storage)
        ]
        least_covered = min(
            sorted(assets, key=lambda each: each.slot),
            key=lambda each: sum(each.is_within(_COVER, other) for other in defences) - 2 * (each in pilot.vital),
        )
        places = np.array([least_covered.node])
    else:
        return None
    return _site_near(pilot, house, building, places) if len(places) else None


def _site_near(pilot: Pilot, house: HouseView, building: Stats, places: NDArray[np.intp]) -> Cell | None:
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
