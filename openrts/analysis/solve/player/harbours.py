"""Finding the water on which a house can build its ships."""

from __future__ import annotations

import numpy as np

from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.reach import Mover
from openrts.scenario import Cell, Kind
from openrts.sim.play.view import HouseView, Stats, makes

_SEA_ROOM = 1  # This many cells of open water are left around a yard.
_MOST_SITES_TRIED = 40


def slipway(pilot: Pilot, house: HouseView, ship: Stats) -> Mover | None:
    """Return where a new ship would set out from: the house's yard, or the site for one."""
    ground = pilot.world.ground
    node = next((each.node for each in house.buildings() if makes(each.stats, ship)), 0)
    if not node:
        yard = next((each for each in pilot.trees.of(house).bill(ship) or () if each.roles.water_bound), None)
        corner = yard and site_for_yard(pilot, house, yard)
        node = ground.index(corner) if corner else 0
    return Mover(ship, ground.nearest_open(ship.graph, node) or node) if node else None


def site_for_yard(pilot: Pilot, house: HouseView, yard: Stats) -> Cell | None:
    """Return the nearest site that the house may build on, in the largest water that has one."""
    ground, (width, height) = pilot.world.ground, yard.type.foundation
    homes = [each for each in house.buildings() if each.stats.flag("BaseNormal", True)]
    base_is_to_come = not any(each.stats.type.factory is Kind.STRUCTURE for each in homes)
    origins = homes + [each for each in house.troops() if base_is_to_come and pilot.trees.deployed(each.stats)]
    if not origins:
        return None
    side, waters = ground.side, pilot.reach.regions(yard.graph)[: ground.cells]
    is_open = (waters > 0) & (ground.field.building == 0)
    offsets = [
        down * side + across
        for down in range(-_SEA_ROOM, height + _SEA_ROOM)
        for across in range(-_SEA_ROOM, width + _SEA_ROOM)
    ]
    corners = np.flatnonzero(is_open)
    for offset in offsets:
        corners = corners[is_open[(corners + offset) % ground.cells]]
    x, y = np.array([each.cell for each in origins]).T[:, :, np.newaxis]
    gaps = np.maximum(abs(corners % side - x), abs(corners // side - y)).min(axis=0, initial=side)
    is_near = gaps <= yard.type.section.get_int("Adjacent", 3) + max(width, height)
    corners, gaps = corners[is_near], gaps[is_near]
    order = np.lexsort((gaps, -np.bincount(waters)[waters[corners]]))
    sites = (ground.cell(corner) for corner in corners[order][:_MOST_SITES_TRIED].tolist())
    return next((each for each in sites if base_is_to_come or not pilot.world.unfit_site(house, yard, each)), None)
