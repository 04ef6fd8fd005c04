"""Running a base that mines ore.

A miner pays for itself in two trips, each factory speeds up the others, and defences have a production line of their
own. So the economy comes first, defences guard it, and the army is made of the best machines that money can buy.
"""

from __future__ import annotations

from collections.abc import Iterator

from openrts.analysis.solve.player import forces, recruiting
from openrts.analysis.solve.player.base import Steward, power_plant
from openrts.analysis.solve.player.harvest import Prospects, funds, has_income, prospects
from openrts.analysis.solve.player.odds import Group, force_of, odds, worth
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.recruiting import LARGEST_ARMY
from openrts.analysis.solve.player.techtree import TechTree
from openrts.scenario import Kind
from openrts.sim.play.view import LEPTONS, HouseView, Stats, makes

_EXTRA_MINERS = 3  # This is on top of the style's.
_MINERS_TO_A_REFINERY = 3
_LOADS_EACH = 8  # The fields must hold so many loads for each miner.
_GUARD_PER_MINER = 500  # Troops of this worth are built for each miner before the next is bought.
_RICH = 3_000
_MOST_FACTORIES = 5
_FEW_DEFENCES, _MOST_DEFENCES = 4, 14
_FEW_SOLDIERS = 6
_OUTLAY = 2_000  # Defences are compared by what so many credits of each would add.
_SHORT_RANGE = 5 * LEPTONS
_LEAST_RATE = 0.3  # This keeps one raider that nothing can hit from deciding everything.


class Industry(Steward):
    """A house that has no income yet, or that can build no vehicles, is run as any other base is."""

    def _has_cause(self, pilot: Pilot) -> bool:
        """A mission that gives the player something to guard will send somebody against it."""
        return bool(pilot.vital) or super()._has_cause(pilot)

    def _wishes(self, pilot: Pilot, house: HouseView, tree: TechTree) -> Iterator[tuple[Stats, int]]:
        machines = [each for each in self._ranking(pilot, house, tree) if each.kind is not Kind.INFANTRY]
        if not machines or not has_income(house):
            yield from super()._wishes(pilot, house, tree)
        else:
            yield from ((each, pilot.saving) for each in self._plan(pilot, house, tree, machines) if each)

    def _plan(self, pilot: Pilot, house: HouseView, tree: TechTree, machines: list[Stats]) -> Iterator[Stats | None]:
        army, is_rich = forces.army(pilot), funds(house) > _RICH
        at_hand = next((each for each in machines if _is_ready(tree, each)), None)
        miners = sum(each.stats.harvester for each in house.actors.values())
        if house.low_power:
            yield power_plant(tree)
        if pilot.is_alert:
            yield self._defence(pilot, house, tree, _FEW_DEFENCES)
        if sum(map(worth, army)) < _GUARD_PER_MINER * miners:
            yield at_hand or self._soldier(pilot, house, tree, _FEW_SOLDIERS)
        if survey := prospects(pilot, house):
            yield from _mining(pilot, house, tree, survey, miners)
            yield self._outpost(pilot, house, tree, survey)
        if len(army) < LARGEST_ARMY:
            yield machines[0]
            yield at_hand
        if at_hand and (pilot.style.infantry or self._ranking(pilot, house, tree)[0].kind is Kind.INFANTRY):
            yield self._soldier(pilot, house, tree, min(len(army) // 3 + _FEW_SOLDIERS // 2, LARGEST_ARMY // 4))
        if is_rich and at_hand:
            yield self._defence(pilot, house, tree, _MOST_DEFENCES)
            is_making_troops = any(job.stats.weapons and job.stats.kind is Kind.UNIT for job in house.jobs)
            yield _another_factory(house, tree, machines[0]) if is_making_troops else None

    def _defence(self, pilot: Pilot, house: HouseView, tree: TechTree, most: int) -> Stats | None:
        """Return the defence that does most against the enemy's raiders, by its fire and the ground that it covers."""
        towers = [each for each in house.buildings() if each.stats.weapons]
        if len(towers) >= most:
            return None
        if (key := ("defence", tree, len(towers))) not in self._memory:
            troops = [each for each in forces.enemies(pilot) if each.gait and not each.stats.roles.naval]
            raiders = [each for each in troops if each.stats.kind is not Kind.INFANTRY or (each.team and each.goal)]
            ours, theirs = force_of(towers), force_of(raiders)

            def merit(stats: Stats) -> float:
                number = _OUTLAY / max(stats.type.cost, 1) * max(_reach(stats) / _SHORT_RANGE, 1) ** 2
                return odds([*ours, Group.new(stats, number)], theirs, least_rate=_LEAST_RATE)

            types = (each for each in tree.buildable(Kind.STRUCTURE) if len(tree.bill(each) or ()) <= 2)
            self._memory[key] = sorted((each for each in types if each.weapons), key=merit if raiders else _reach)[-1:]
        return next(iter(self._memory[key]), None)

    def _soldier(self, pilot: Pilot, house: HouseView, tree: TechTree, most: int) -> Stats | None:
        soldiers = (each for each in self._ranking(pilot, house, tree) if each.kind is Kind.INFANTRY)
        on_foot = sum(each.stats.kind is Kind.INFANTRY for each in forces.army(pilot))
        return next((each for each in soldiers if _is_ready(tree, each)), None) if on_foot < most else None

    def _ranking(self, pilot: Pilot, house: HouseView, tree: TechTree) -> list[Stats]:
        if (key := ("troops", tree)) not in self._memory:
            self._memory[key] = recruiting.ranking(pilot, house)
        return [each for each in self._memory[key] if not recruiting.is_at_limit(house, each)]


def _is_ready(tree: TechTree, stats: Stats) -> bool:
    """Say whether a type needs no building that the house lacks."""
    return len(tree.bill(stats) or ()) == 1


def _reach(stats: Stats) -> int:
    return max((each.range for each in stats.weapons if each.hits_ground), default=0)


def _mining(pilot: Pilot, house: HouseView, tree: TechTree, survey: Prospects, miners: int) -> Iterator[Stats]:
    """Yield miners while the fields can feed more, a refinery for every few, and then a purifier."""
    buildings = tree.buildable(Kind.STRUCTURE)
    if miners < min(pilot.style.harvesters + _EXTRA_MINERS, 2 + survey.loads // _LOADS_EACH):
        yield from [each for each in tree.buildable(Kind.UNIT) if each.harvester][:1]
        if miners >= _MINERS_TO_A_REFINERY * len(house.owned_with("Refinery")) - 1:
            yield from [each for each in buildings if each.flag("Refinery")][:1]
    elif survey.loads > _LOADS_EACH * miners and not house.owned_with("OrePurifier"):
        yield from (each for each in buildings if each.flag("OrePurifier") and _is_ready(tree, each))


def _another_factory(house: HouseView, tree: TechTree, product: Stats) -> Stats | None:
    if sum(makes(each.stats, product) for each in house.buildings()) >= _MOST_FACTORIES:
        return None
    return next((each for each in tree.buildable(Kind.STRUCTURE) if makes(each, product)), None)
