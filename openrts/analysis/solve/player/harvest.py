"""Keeping the harvesters at work, and counting what a house has to spend."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from openrts.analysis.solve.player import forces, recruiting, routes
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.words import named
from openrts.scenario import Kind, cell_words
from openrts.sim.play.view import SEEN, TIBERIUM, ActorView, HouseView, Mission

_FIELD, _MOST_FIELDS = 12, 4  # Cells within the first are one field, and the ways to the second many are compared.
_OWN_SEARCH = 28  # A harvester finds a field by itself within about so many cells, if it is out of the shroud.


def has_income(house: HouseView) -> bool:
    return bool(house.owned_with("Refinery")) and any(each.stats.harvester for each in house.actors.values())


def funds(house: HouseView) -> int:
    """Return its credits, less what its production has yet to cost."""
    return house.credits - sum(job.stats.type.cost - job.paid for job in house.jobs)


def fields(pilot: Pilot, house: HouseView) -> NDArray[np.intp]:
    """Return the cells that the house could harvest."""
    owned = next((each for each in house.troops() if each.stats.harvester), None)
    if owned:
        return pilot.reach.marked(owned.graph, owned.node, TIBERIUM)
    harvester = next((each for each in pilot.trees.of(house).types(Kind.UNIT) if each.harvester), None)
    door = recruiting.doorstep(pilot, house, harvester) if harvester else None
    return pilot.reach.marked(door.stats.graph, door.node, TIBERIUM) if door else np.zeros(0, np.intp)


def send_to_work(pilot: Pilot, house: HouseView) -> None:
    """Show a field to each harvester that stands idle, or that knows of none."""
    ground, refineries = pilot.world.ground, house.owned_with("Refinery")
    for harvester in house.troops() if refineries else ():
        if not harvester.stats.harvester or harvester.goal or harvester in pilot.occupied | pilot.travellers:
            continue
        is_working = harvester.mission is Mission.HARVEST
        if not forces.is_free(harvester) or (is_working and ground.is_tiberium(harvester.node)):
            continue
        cells, (x, y) = pilot.reach.marked(harvester.graph, harvester.node, TIBERIUM), harvester.cell
        is_near = np.maximum(abs(cells % ground.side - x), abs(cells // ground.side - y)) <= _OWN_SEARCH
        if is_working and (is_near & (ground.field.marks[cells] & SEEN > 0)).any():
            continue
        if spot := _best_field(pilot, harvester, cells):
            cell = ground.cell(spot)
            pilot.command("harvest", [harvester], f"send {named(harvester)} to harvest at {cell_words(cell)}", at=cell)


def _best_field(pilot: Pilot, harvester: ActorView, cells: NDArray[np.intp]) -> int:
    """Return a cell of the unguarded field to which the way is shortest and safest, or 0."""
    side = pilot.world.ground.side
    spots: list[int] = []
    while len(spots) < _MOST_FIELDS and (spot := routes.nearest_safe(pilot, harvester, cells)):
        spots.append(spot)
        cells = cells[np.maximum(abs(cells % side - spot % side), abs(cells // side - spot // side)) > _FIELD]
    return min(spots, key=lambda spot: routes.cost_to(pilot, harvester, spot, 0), default=0)
