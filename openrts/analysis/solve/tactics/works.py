"""Events that come of building, earning and spending."""

from __future__ import annotations

from functools import partial

from openrts.analysis.solve.player import access, base, building
from openrts.analysis.solve.player.pilot import Pilot, StuckError, commands
from openrts.analysis.solve.player.techtree import price
from openrts.analysis.solve.subgoals import Subgoal
from openrts.analysis.solve.tactics.common import (
    MOST_ROUNDS,
    Done,
    capture,
    on_any,
)
from openrts.scenario import Kind
from openrts.scenario.meanings import Condition
from openrts.sim.play.view import HouseView


def _own_house(pilot: Pilot, subgoal: Subgoal) -> HouseView:
    house = subgoal.house(pilot.world)
    if house is None or not commands(pilot.world, house):
        raise StuckError("that is up to the computer")
    return house


def build(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    world, house, name = pilot.world, pilot.world.player, subgoal.event.type_id()
    if subgoal.kind is not Condition.TYPE_IN_GAME:
        house = _own_house(pilot, subgoal)
    if name is None:
        raise StuckError("the rules have no such type")
    stats = world.catalogue.stats(name, next(iter(subgoal.event.spec.counts), None))
    attempts: list[access.Attempt] = [partial(building.make, pilot, house, stats)]
    others = [each for each in world.actors.values() if each.stats is stats and each.house is not house]
    if others and subgoal.kind is Condition.TYPE_OWNED:
        attempts.append(partial(on_any, pilot, others, partial(capture, pilot)))
    pilot.first_that_works(attempts, "")


def power_up(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    """Build plants or, failing that, capture some."""
    house = _own_house(pilot, subgoal)
    for _ in range(MOST_ROUNDS):
        if done() or not house.low_power:
            return
        if plant := base.power_plant(pilot.trees.of(house)):
            building.make(pilot, house, plant)
        else:
            others = (each for each in pilot.world.actors.values() if not house.is_ally(each.house))
            on_any(pilot, [each for each in others if each.stats.type.power > 0], partial(capture, pilot))


def earn(pilot: Pilot, subgoal: Subgoal, _: Done) -> None:
    building.earn(pilot, _own_house(pilot, subgoal), subgoal.event.number("credits"))


def spend(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    house = _own_house(pilot, subgoal)
    pilot.duties = []
    for _ in range(MOST_ROUNDS):
        tree = pilot.trees.of(house)
        affordable = (each for each in tree.buildable(*Kind) if 0 < price(tree.bill(each) or ()) <= house.credits)
        dearest = max(affordable, key=lambda each: each.type.cost, default=None)
        if done() or dearest is None:
            break
        building.make(pilot, house, dearest)
