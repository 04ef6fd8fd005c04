"""Making one thing that a step needs, and saving up money."""

from __future__ import annotations

from openrts.analysis.solve.player import base, harvest
from openrts.analysis.solve.player.pilot import Pilot, StuckError
from openrts.analysis.solve.player.techtree import price
from openrts.analysis.solve.player.words import named
from openrts.formats.play import Order
from openrts.scenario import Kind
from openrts.sim.play.view import ActorView, HouseView, Stats
from openrts.triggers.trace import game_time
from openrts.triggers.words import type_words

_LONGEST_BUILD = 9_000
_LONGEST_DEPLOYMENT = 1_800
_LONGEST_DROUGHT = 6_000  # Saving is given up after so many frames in which the money doesn't grow.
_LONGEST_SAVING = 108_000
_MOST_STEPS = 16


def make(pilot: Pilot, house: HouseView, stats: Stats) -> list[ActorView]:
    """Build it, and first all that it needs."""
    owned = (each for each in pilot.forces() if each.house is house)
    if vehicle := next((each for each in owned if pilot.trees.deployed(each.stats) is stats), None):
        deploy(pilot, vehicle)
        return []
    for _ in range(_MOST_STEPS):
        tree = pilot.trees.of(house)
        if (bill := tree.bill(stats)) is None:
            break
        if bill[0].is_building and (vehicle := base.undeployed_yard(pilot, house)):
            deploy(pilot, vehicle)
        elif any(job.stats.is_building for job in house.jobs) and bill[0].is_building:
            with pilot.keeping(house.credits + price(bill)):
                pilot.wait(_LONGEST_BUILD, lambda: not any(job.stats.is_building for job in house.jobs))
        elif price(bill) <= house.credits or stats.flag("Refinery") or not _open_refinery(pilot, house):
            step = base.next_step(house, tree, stats) or stats
            made = _produce(pilot, house, step, price(bill))
            if step is stats:
                return made
    raise StuckError(f"{house.name} can't build {type_words(pilot.world.scenario, stats.id)} with what it has")


def _produce(pilot: Pilot, house: HouseView, stats: Stats, bill: int) -> list[ActorView]:
    if pilot.fights_are_free or not harvest.has_income(house):
        earn(pilot, house, stats.type.cost)
    before = set(house.actors)
    pilot.charges += [each for each in house.buildings() if each.stats.type.factory]
    order = base.produce(pilot, house, stats, is_routine=False)
    with pilot.keeping(bill):
        if not pilot.wait(2 * _LONGEST_BUILD, lambda: all(job.order is not order for job in house.jobs)):
            raise StuckError(f"{house.name} never finishes its {stats.type.name}")
    if reason := pilot.failure_of(order):
        raise StuckError(reason, by_force=True)
    return [each for slot, each in house.actors.items() if slot not in before and each.stats is stats]


def _open_refinery(pilot: Pilot, house: HouseView) -> bool:
    """Build one if the house has none and can still pay for it, and say whether it did."""
    tree = pilot.trees.of(house)
    refinery = next((each for each in tree.buildable(Kind.STRUCTURE) if each.flag("Refinery")), None)
    if any(job.stats is refinery for job in house.jobs):
        return pilot.wait(_LONGEST_BUILD, lambda: house.owned_with("Refinery"))
    if house.owned_with("Refinery") or refinery is None or price(tree.bill(refinery) or ()) > house.credits:
        return False
    make(pilot, house, refinery)
    return True


def earn(pilot: Pilot, house: HouseView, credits: int) -> None:
    """See that the house has so much."""
    if house.credits >= credits:
        return
    _open_refinery(pilot, house)
    if not harvest.has_income(house) or not len(harvest.fields(pilot, house)):
        raise StuckError(f"{house.name} needs {credits:,} credits, and has {house.credits:,} and no way to harvest")
    if pilot.fights_are_free:
        pilot.give(Order("credits", house=house.name, amount=credits), f"{house.name} harvests {credits:,} credits")
        return
    start, most = pilot.frame, house.credits

    def has_more() -> bool:
        return house.credits > most

    def shortfall() -> str:
        return (
            f"{house.name} needs {credits:,} credits by {game_time(pilot.frame)}; about {round(most, -2):,} can be had"
        )

    with pilot.keeping(credits), pilot.blaming(shortfall):
        while house.credits < credits:
            if not pilot.wait(_LONGEST_DROUGHT, has_more) or pilot.frame > start + _LONGEST_SAVING:
                raise StuckError(shortfall(), by_force=True)
            most = house.credits


def deploy(pilot: Pilot, vehicle: ActorView) -> None:
    """Deploy it on the nearest ground that takes its building."""
    with pilot.occupying([vehicle]):
        pilot.wait(_LONGEST_DEPLOYMENT, lambda: not vehicle.alive or not base.work_at_deploying(pilot, vehicle))
    if vehicle.alive or vehicle.strength <= 0:
        raise StuckError(f"{named(vehicle)} finds no room to deploy", by_force=not vehicle.alive)
