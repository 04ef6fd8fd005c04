"""Taking a base from the enemy, for a player who can't build one."""

from __future__ import annotations

from functools import partial

from openrts.analysis.solve.player import access, harvest, walking
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.reach import arms_length
from openrts.analysis.solve.player.techtree import is_yard
from openrts.analysis.solve.subgoals import Subgoal
from openrts.analysis.solve.tactics.common import MOST_TARGETS, Done, capture, nobody_can, ways_to
from openrts.scenario import Kind
from openrts.sim.play.view import LEPTONS, ActorView, Stats

_LONGEST_ROUND_TRIP = 4_000
_DETOUR = 30  # Any capture is as much trouble as a walk of so many cells.
_AT_THE_BAY, _ONE_BASE = 4 * LEPTONS, 25 * LEPTONS
_FORTUNE = 4_000  # A player with these credits needs a factory before a refinery.


def prizes(pilot: Pilot) -> list[ActorView]:
    """Return the buildings worth capturing: factories of the kinds that the player lacks, and a working refinery."""
    owned = {each.stats.type.factory for each in pilot.forces()} | {None, Kind.AIRCRAFT}
    has_yard = any(pilot.trees.of(house).buildable(Kind.STRUCTURE) for house in pilot.houses())
    if has_yard and (pilot.world.catalogue.mechanics.countries_build or not pilot.fights_are_free):
        return []
    theirs = (each for each in pilot.world.actors.values() if each.stats.is_building and pilot.is_hostile(each))
    theirs = (each for each in theirs if each.stats.flag("Capturable") and each not in pilot.vital)
    is_poor = not harvest.has_income(pilot.world.player) and pilot.world.player.credits < _FORTUNE
    return [
        each
        for each in theirs
        if each.stats.type.factory not in owned
        or (is_poor and not pilot.fights_are_free and each.stats.flag("Refinery") and harvest.has_income(each.house))
    ]


def seize(pilot: Pilot, subgoal: Subgoal, _: Done) -> None:
    """Take the easiest prize or, as a second choice, the easiest in another base. A yard is worth the longer way."""
    ways = ways_to(pilot, [each for each in prizes(pilot) if each not in pilot.spared])
    found = sorted(ways, key=lambda each: (ways[each] + _DETOUR) / (2 if is_yard(each.stats) else 1))
    if subgoal.position:
        found = [each for each in found if not each.is_within(_ONE_BASE, found[0])]
    pilot.charges += [each for prize in found for each in prize.house.troops() if each.stats.harvester]
    attempts = [partial(capture if each.stats.type.factory else _take_refinery, pilot, each) for each in found]
    pilot.first_that_works(attempts[:MOST_TARGETS], "the enemy has no factory that can be captured")


def _take_refinery(pilot: Pilot, refinery: ActorView) -> None:
    """The engineer waits at the door until a harvester unloads, as that changes hands with the refinery."""

    def is_unloading() -> bool:
        docked = (each for each in refinery.house.troops() if each.is_within(_AT_THE_BAY, refinery) and not each.goal)
        return any(0 < pilot.world.load_of(each) < each.stats.storage for each in docked)

    def take(engineer: ActorView) -> None:
        pilot.charges.append(refinery)
        pilot.spared.add(refinery)
        walking.go(pilot, engineer, refinery.node, arms_length(refinery))
        with pilot.occupying([engineer]):
            pilot.wait(_LONGEST_ROUND_TRIP, is_unloading)
        walking.visit(pilot, engineer, refinery, "capture")

    def fits(stats: Stats) -> bool:
        return stats.engineer

    access.walk_in(pilot, refinery, fits).run(take, nobody_can(pilot, fits, refinery, "capture"))
