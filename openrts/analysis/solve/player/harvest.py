"""Keeping the harvesters at work where they earn most, and counting what a house has to spend."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from openrts.analysis.solve.player import forces, recruiting, routes
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.reach import Mover
from openrts.analysis.solve.player.words import named
from openrts.scenario import Kind, cell_words
from openrts.sim.play.view import LEPTONS, TIBERIUM, ActorView, HouseView, Mission

_PATCH = 4  # What lies within so many cells of a spot is counted as lying there.
_TURNAROUND = 1_000  # A harvester takes about so many frames to fill up and to unload.
_FAIR_PATCH = 2  # A patch of so many loads is as good as any.
_EXPOSURE = 8  # A way that passes so much danger halves the worth of a field.
_STAYS_AT = 0.6  # A harvester is left alone at a spot that has this share of the best spot's worth.
_LODE = 6  # A patch of so many loads is part of a lasting field.
_BOLDER = 20  # The army can clear the way to one, so its guards count so many times less.
_NEIGHBOURHOOD = 25  # Fields that are at most so many cells further than the lode will feed the harvesters too.
_FRESH = 900  # A survey of the fields stands for so many frames.


def has_income(house: HouseView) -> bool:
    """A slave miner is its own refinery."""
    has_refinery = bool(house.owned_with("Refinery"))
    return any(each.stats.roles.slaver or (has_refinery and each.stats.harvester) for each in house.actors.values())


def funds(house: HouseView) -> int:
    """Return its credits, less what its production has yet to cost."""
    return house.credits - sum(job.stats.type.cost - job.paid for job in house.jobs)


def _harvester(pilot: Pilot, house: HouseView) -> Mover | None:
    """Return one that the house has, or else one that it could make."""
    if owned := next((each for each in house.troops() if forces.is_miner(each.stats)), None):
        return Mover.of(owned)
    stats = next((each for each in pilot.trees.of(house).types(Kind.UNIT) if forces.is_miner(each)), None)
    return recruiting.doorstep(pilot, house, stats) if stats else None


def fields(pilot: Pilot, house: HouseView) -> NDArray[np.intp]:
    """Return the cells that the house could harvest."""
    mover = _harvester(pilot, house)
    return pilot.reach.marked(mover.stats.graph, mover.node, TIBERIUM) if mover else np.zeros(0, np.intp)


class Prospects:
    """What each cell of tiberium is worth to a house, by how rich, how near and how safe it is."""

    def __init__(self, pilot: Pilot, house: HouseView, harvester: Mover) -> None:
        world, ground, stats = pilot.world, pilot.world.ground, harvester.stats
        self._pilot, self._stats = pilot, stats
        cells = pilot.reach.marked(stats.graph, harvester.node, TIBERIUM)
        homes = house.owned_with("Refinery") or [each for each in house.buildings() if each.stats.type.factory]
        self._doors = [ground.nearest_open(stats.graph, each.node) for each in homes] or [harvester.node]
        walk, exposure = pilot.reach.flood(stats.graph, self._doors, toll=routes.danger_to(pilot, house, stats))
        bails = np.zeros(ground.cells, np.int32)
        bails[cells] = [world.bails_at(cell) for cell in cells.tolist()]
        loads = _sums_around(bails, cells, ground.side) / max(stats.storage, 1)
        round_trip = _TURNAROUND + 2.0 * walk[cells] * LEPTONS / max(stats.speed, 1)
        gross = np.minimum(loads / _FAIR_PATCH, 1) / round_trip
        net = gross / (1 + exposure[cells] / _EXPOSURE)
        self._worth: dict[int, float] = dict(zip(cells.tolist(), net.tolist(), strict=True))
        self.best = int(cells[net.argmax()]) if len(cells) else 0

        # A lode is a field that will last, which is worth building towards and fighting for.
        is_lode = loads >= _LODE if loads.max(initial=0) >= _LODE else np.ones(len(cells), np.bool_)
        at = int((gross * is_lode / (1 + exposure[cells] / _EXPOSURE / _BOLDER)).argmax()) if len(cells) else 0
        self.lode = int(cells[at]) if len(cells) else 0
        self.cells_away = int(walk[self.lode])
        self.is_guarded = bool(exposure[self.lode])
        self.loads = int(bails[cells[walk[cells] <= self.cells_away + _NEIGHBOURHOOD]].sum()) // max(stats.storage, 1)

    def is_good(self, cell: int) -> bool:
        return self._worth.get(cell, 0) >= _STAYS_AT * self._worth.get(self.best, 0)

    @cached_property
    def walks_to_lode(self) -> NDArray[np.int32]:
        """This is the walk from each node to the lode, in cells."""
        return self._pilot.reach.flood(self._stats.graph, [self.lode])[0]

    def guards(self, walker: ActorView) -> list[ActorView]:
        """Return the enemies who keep the harvesters from the lode."""
        if not self.is_guarded:
            return []
        pilot, graph = self._pilot, self._stats.graph
        door = min(self._doors, key=lambda node: pilot.world.ground.gap_squared(node, self.lode))
        way = pilot.reach.route(graph, pilot.world.ground.graph(graph).built_cost, door, self.lode, 0)
        return list(routes.watchers(pilot, walker, way or [], margin=_PATCH // 2))


def _sums_around(amounts: NDArray[np.int32], cells: NDArray[np.intp], side: int) -> NDArray[np.int64]:
    span = np.arange(-_PATCH, _PATCH + 1)
    around = (span[:, np.newaxis] * side + span).ravel()
    sums: NDArray[np.int64] = amounts.take(cells[:, np.newaxis] + around, mode="clip").sum(axis=1)
    return sums


def prospects(pilot: Pilot, house: HouseView) -> Prospects | None:
    """Return a recent survey of the fields, or None if the house has nothing to harvest."""
    stamp = pilot.frame // _FRESH, len(house.owned_with("Refinery")), bool(house.factories)
    if pilot.surveys.get(house, (None,))[0] != stamp:
        mover = _harvester(pilot, house)
        found = Prospects(pilot, house, mover) if mover else None
        pilot.surveys[house] = stamp, found if found and found.best else None
    survey: Prospects | None = pilot.surveys[house][1]
    return survey


def send_to_work(pilot: Pilot, house: HouseView) -> None:
    """Show the best field to each harvester that stands idle, or that is bound for a poor or a guarded one."""
    ground = pilot.world.ground
    for harvester in house.troops() if house.owned_with("Refinery") else ():
        if not harvester.stats.harvester or harvester in pilot.occupied or harvester in pilot.travellers:
            continue
        if not forces.is_free(harvester) or (survey := prospects(pilot, house)) is None:
            continue
        if harvester.mission is not Mission.HARVEST:
            needs_telling = not harvester.goal
        elif harvester.goal:
            is_setting_out = ground.gap_squared(harvester.node, harvester.goal) > 4 * _PATCH**2
            needs_telling = is_setting_out and ground.is_tiberium(harvester.goal) and not survey.is_good(harvester.goal)
        else:
            needs_telling = not ground.is_tiberium(harvester.node) and not pilot.world.load_of(harvester)
        if needs_telling:
            cell = ground.cell(survey.best)
            pilot.command("harvest", [harvester], f"send {named(harvester)} to harvest at {cell_words(cell)}", at=cell)


def send_slavers(pilot: Pilot) -> None:
    """This duty shows the best field to each slave miner that has found no ore to deploy by."""
    idle = (each for each in pilot.forces() if each.stats.roles.slaver and each.gait and not each.is_busy)
    for miner in [each for each in idle if forces.is_free(each) and each not in pilot.occupied] if pilot.is_due else ():
        survey = prospects(pilot, miner.house)
        if survey and pilot.world.ground.gap_squared(miner.node, survey.best) > 4 * _PATCH**2:
            pilot.move([miner], survey.best, "send {} to mine at {}")
