"""Choosing where a building goes."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from openrts.analysis.solve.player import harbours, harvest, routes
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.reach import Mover
from openrts.scenario import Cell, Kind
from openrts.sim.play.view import LEPTONS, WALKS, ActorView, HouseView, Stats

_DEPLOYING_RADIUS = 14
_BUILDING_RADIUS = 6
_COVER = 6 * LEPTONS
_VERGE = 3  # It does a refinery no good to be nearer to the ore than so many cells, and others leave it that room.
_EXPOSED = 100  # A site within the enemy's range counts as so many cells worse.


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
    """A defence goes by what needs it most, and the rest grows towards the ore. None leaves the choice to the game."""
    if building.type.section.get_str("PowersUpBuilding"):
        return None
    if building.roles.water_bound:
        return harbours.site_for_yard(pilot, house, building)
    ground, (width, height) = pilot.world.ground, building.type.foundation
    corners = np.unique([_square(pilot, each.cell, _BUILDING_RADIUS) for each in house.buildings()])
    middles = np.minimum(corners + height // 2 * ground.side + width // 2, ground.cells - 1)
    if building.weapons or building.flag("IsBaseDefense"):
        x, y = _least_covered(pilot, house).cell
        return _first_fit(
            pilot, house, building, corners, np.hypot(middles % ground.side - x, middles // ground.side - y)
        )
    if (survey := harvest.prospects(pilot, house)) is None or building.type.factory:
        return (
            _sheltered(pilot, house, building, corners, middles) if pilot.world.catalogue.mechanics.garrisons else None
        )
    walks = np.maximum(survey.walks_to_lode[middles], _VERGE if building.flag("Refinery") else 3 * _VERGE)
    is_exposed = routes.danger_to(pilot, house, building).ravel()[middles] > 0
    return _first_fit(pilot, house, building, corners, walks + _EXPOSED * is_exposed)


def _sheltered(
    pilot: Pilot, house: HouseView, building: Stats, corners: NDArray[np.int64], middles: NDArray[np.int64]
) -> Cell | None:
    """Return the site nearest to the first of the base that is out of the enemy's range, as of a garrison next door."""
    side, (x, y) = pilot.world.ground.side, house.buildings()[0].cell
    danger = routes.danger_to(pilot, house, building).ravel()
    is_exposed = (danger[corners] > 0) | (danger[middles] > 0)
    prices = np.hypot(middles % side - x, middles // side - y) + _EXPOSED * is_exposed
    return _first_fit(pilot, house, building, corners, prices)


def cells_to_ore(pilot: Pilot, house: HouseView, survey: harvest.Prospects) -> int:
    """Return the walk from the nearest of a house's buildings to its lode."""
    around = np.concatenate([_square(pilot, each.cell, 2) for each in house.buildings()])
    return int(survey.walks_to_lode[around].min())


def leads_on(pilot: Pilot, house: HouseView, building: Stats, survey: harvest.Prospects, gap: int) -> bool:
    """Say whether one more building would bring the base, which is now so many cells off, nearer to its lode."""
    site = site_for(pilot, house, building)
    return site is not None and survey.walks_to_lode[_square(pilot, site, 2)].min() < gap - 1


def _least_covered(pilot: Pilot, house: HouseView) -> ActorView:
    owned = house.buildings()
    defences = [each for each in owned if each.weapons or each.stats.flag("IsBaseDefense")]
    vital = sorted((each for each in pilot.vital if each.on_map), key=lambda each: each.slot)
    assets = [*vital, *(each for each in owned if each.stats.type.factory or each.stats.flag("Refinery"))]
    return min(
        assets or owned,
        key=lambda each: sum(each.is_within(_COVER, other) for other in defences) - 2 * (each in pilot.vital),
    )


def _first_fit(
    pilot: Pilot, house: HouseView, building: Stats, corners: NDArray[np.int64], prices: NDArray[Any]
) -> Cell | None:
    """Return the cheapest of the corners at which the building may stand, with a lane all round."""
    world, ground, (width, height) = pilot.world, pilot.world.ground, building.type.foundation
    built = ground.field.building.reshape(ground.side, ground.side)
    pace = ground.graph(_any_vehicle(pilot, house)).pace[: ground.cells].reshape(built.shape)
    for corner in corners[prices.argsort(kind="stable")].tolist():
        x, y = cell = ground.cell(corner)
        lot = np.s_[y - 1 : y + height + 1, x - 1 : x + width + 1]
        has_lane = not built[lot].any() and pace[lot].all()
        if has_lane and pilot.has_seen(corner) and not world.unfit_site(house, building, cell):
            return cell
    return None


def _any_vehicle(pilot: Pilot, house: HouseView) -> int:
    """Return the graph on which the house's cheapest vehicle drives."""
    return next((each.graph for each in pilot.trees.of(house).types(Kind.UNIT) if each.gait == WALKS), 0)


def _square(pilot: Pilot, centre: Cell, radius: int) -> NDArray[np.int64]:
    side, span = pilot.world.ground.side, np.arange(-radius, radius + 1)
    cells: NDArray[np.int64] = (centre[1] + span).clip(1, side - 1)[:, np.newaxis] * side + (centre[0] + span).clip(
        1, side - 1
    )
    return cells.ravel()
