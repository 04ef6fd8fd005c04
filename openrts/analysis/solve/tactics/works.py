"""Events that come of building, earning and spending."""

from __future__ import annotations

from functools import partial

from openrts.analysis.solve import access, economy
from openrts.analysis.solve.pilot import Pilot, StuckError
from openrts.analysis.solve.tactics.common import (
    MOST_ROUNDS,
    Done,
    capture,
    on_any,
)
from openrts.analysis.solve.wants import Want, commands
from openrts.scenario import Kind
from openrts.sim.play.view import HouseView

BUILT = {
    "building_built": Kind.STRUCTURE,
    "building_exists": Kind.STRUCTURE,
    "unit_built": Kind.UNIT,
    "infantry_built": Kind.INFANTRY,
    "aircraft_built": Kind.AIRCRAFT,
}


def _own_house(pilot: Pilot, want: Want) -> HouseView:
    house = want.house(pilot.world)
    if house is None or not commands(pilot.world, house):
        raise StuckError("that is up to the computer")
    return house


def build(pilot: Pilot, want: Want, done: Done) -> None:
    world, house, name = pilot.world, _own_house(pilot, want), want.event.type_id()
    if name is None:
        raise StuckError("the rules have no such type")
    stats = world.catalogue.stats(name, BUILT[want.family])
    attempts: list[access.Attempt] = [partial(economy.make, pilot, house, stats)]
    others = [each for each in world.actors.values() if each.stats is stats and each.house is not house]
    if others and want.family == "building_exists":
        attempts.append(partial(on_any, pilot, others, partial(capture, pilot)))
    pilot.first_that_works(attempts, "")


def earn(pilot: Pilot, want: Want, _: Done) -> None:
    economy.earn(pilot, _own_house(pilot, want), want.event.number("credits"))


def spend(pilot: Pilot, want: Want, done: Done) -> None:
    house = _own_house(pilot, want)
    types = economy.catalogue(pilot, house, Kind.INFANTRY, Kind.UNIT, Kind.STRUCTURE)
    for _ in range(MOST_ROUNDS):
        plans = filter(None, (economy.bill(pilot, house, each) for each in reversed(types)))
        steps = next((each for each in plans if 0 < sum(part.type.cost for part in each) <= house.credits), None)
        if done() or steps is None:
            break
        economy.make(pilot, house, steps[-1])
