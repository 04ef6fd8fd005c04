"""Running a base that mines ore.

Buildings, defences, vehicles and soldiers each have a production line, and each line spends only so fast. So while
there is money all are kept busy, and more factories are built. Miners come first once the money runs low.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from openrts.analysis.solve.player import forces, recruiting
from openrts.analysis.solve.player.base import Steward, power_plant
from openrts.analysis.solve.player.harvest import Prospects, funds, has_income, prospects
from openrts.analysis.solve.player.odds import Force, Group, force_of, odds, worth
from openrts.analysis.solve.player.pilot import Pilot, commands
from openrts.analysis.solve.player.recruiting import LARGEST_ARMY
from openrts.analysis.solve.player.techtree import TechTree
from openrts.scenario import Kind
from openrts.sim.play.view import LEPTONS, HouseView, Stats, makes

_EXTRA_MINERS = 4  # This is on top of the style's.
_MINERS_TO_A_REFINERY, _MINERS_TO_A_FACTORY = 3, 6
_FEW_MINERS, _MOST_MINERS = 5, 10  # Even a rich house buys the first number, and none builds past the second.
_LOADS_EACH = 8  # The fields must hold so many loads for each miner.
_GUARD_PER_MINER = 700  # Troops of this worth are built for each miner before the next is bought.
_RICH, _VERY_RICH = 2_500, 6_000
_MOST_FACTORIES = 5
_FEW_DEFENCES, _MOST_DEFENCES = 4, 16
_FEW_SOLDIERS, _MOST_SOLDIERS = 5, 12
_OUTLAY = 2_000  # Defences are compared by what so many credits of each would add.
_SHORT_RANGE = 5 * LEPTONS
_LEAST_RATE = 0.3  # This keeps one raider that nothing can hit from deciding everything.
_RAIDERS = 30  # The teams that the map holds in store count as a force of so many.


class Industry(Steward):
    """A house that has no income yet, or that can build no vehicles, is run as any other base is."""

    def __init__(self) -> None:
        super().__init__()
        self._expected: Force | None = None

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
        army, money, survey = forces.army(pilot), funds(house), prospects(pilot, house)
        has_room = sum(each.stats.kind is not Kind.INFANTRY for each in army) < LARGEST_ARMY
        at_hand = next((each for each in machines if _is_ready(tree, each)), None)
        miners = sum(forces.is_miner(each.stats) for each in house.actors.values())
        if house.low_power:
            yield power_plant(tree)
        if at_hand is None:
            yield min(machines, key=lambda each: len(tree.bill(each) or ()))
        if pilot.is_alert and at_hand:
            yield self._defence(pilot, house, tree, _FEW_DEFENCES)
        if sum(map(worth, army)) < _GUARD_PER_MINER * miners:
            yield at_hand or self._soldier(pilot, house, tree, _FEW_SOLDIERS)
        if survey:
            yield from _mining(pilot, house, tree, survey, miners)
            yield self._outpost(pilot, house, tree, survey) if miners < _MOST_MINERS else None
        if at_hand and money > _RICH and sum(makes(each.stats, at_hand) for each in house.buildings()) == 1:
            yield _another_factory(house, tree, at_hand)  # One factory can't spend what the miners bring.
        if has_room:
            yield machines[0]
            yield at_hand
        if money > _RICH or pilot.style.infantry or self._ranking(pilot, house, tree)[0].kind is Kind.INFANTRY:
            yield self._soldier(pilot, house, tree, min(len(army) // 3 + _FEW_SOLDIERS, _MOST_SOLDIERS))
        if money > _RICH and at_hand:
            yield self._defence(pilot, house, tree, _MOST_DEFENCES)
        if has_room and at_hand and money > (_RICH if miners >= _MINERS_TO_A_FACTORY else _VERY_RICH):
            yield _another_factory(house, tree, machines[0])

    def _defence(self, pilot: Pilot, house: HouseView, tree: TechTree, most: int) -> Stats | None:
        """Return the defence that does most against the raiders, by its fire and by the ground that it covers."""
        towers = [each for each in house.buildings() if each.stats.weapons]
        if len(towers) >= most or not self._raiders(pilot):
            return None
        if (key := ("defence", tree, len(towers))) not in self._memory:
            ours = force_of(towers)

            def merit(stats: Stats) -> float:
                reach = max((each.range for each in stats.weapons if each.hits_ground), default=0)
                cover = max(reach / _SHORT_RANGE, 1) ** 2
                group = Group.new(stats, cover * _OUTLAY / max(stats.type.cost, 1))
                return odds([*ours, group], self._raiders(pilot), least_rate=_LEAST_RATE)

            types = (each for each in tree.buildable(Kind.STRUCTURE) if len(tree.bill(each) or ()) <= 2)
            self._memory[key] = sorted((each for each in types if each.weapons), key=merit)[-1:]
        return next(iter(self._memory[key]), None)

    def _soldier(self, pilot: Pilot, house: HouseView, tree: TechTree, most: int) -> Stats | None:
        soldiers = (each for each in self._ranking(pilot, house, tree) if each.kind is Kind.INFANTRY)
        trained = sum(each.stats.kind is Kind.INFANTRY and bool(each.weapons) for each in house.actors.values())
        return next((each for each in soldiers if _is_ready(tree, each)), None) if trained < most else None

    def _ranking(self, pilot: Pilot, house: HouseView, tree: TechTree) -> list[Stats]:
        if (key := ("troops", tree)) not in self._memory:
            self._memory[key] = recruiting.ranking(pilot, house, self._raiders(pilot))
        return [each for each in self._memory[key] if not recruiting.is_at_limit(house, each)]

    def _raiders(self, pilot: Pilot) -> Force:
        """Return the mix of troops in the enemy's teams, which is what the base will have to face."""
        if self._expected is None:
            world, mix = pilot.world, Counter[Stats]()
            for team in world.scenario.teams.values():
                house = world.house(world.scenario.house_of(team.house))
                if house and not commands(world, house) and not house.is_ally(world.player):
                    mix += world.roster_of(team)
            mix = Counter({each: number for each, number in mix.items() if each.weapons and not each.roles.naval})
            self._expected = [Group.new(each, _RAIDERS * number / mix.total()) for each, number in mix.items()]
        return self._expected


def _is_ready(tree: TechTree, stats: Stats) -> bool:
    """Say whether a type needs no building that the house lacks."""
    return len(tree.bill(stats) or ()) == 1


def _mining(pilot: Pilot, house: HouseView, tree: TechTree, survey: Prospects, miners: int) -> Iterator[Stats]:
    """Yield miners while the fields can feed more, and then a purifier.

    A refinery brings its own miner, and so leaves a rich house's factory free for its tanks.
    """
    buildings, refineries = tree.buildable(Kind.STRUCTURE), len(house.owned_with("Refinery"))
    if miners < min(pilot.style.harvesters + _EXTRA_MINERS, 2 + survey.loads // _LOADS_EACH):
        if funds(house) < _VERY_RICH or miners < _FEW_MINERS:
            yield from [each for each in tree.buildable(Kind.UNIT) if forces.is_miner(each)][:1]
        if refineries == 1 or miners >= _MINERS_TO_A_REFINERY * refineries:
            yield from [each for each in buildings if each.flag("Refinery") or each.roles.slaver][:1]
    elif survey.loads > _LOADS_EACH * miners and funds(house) < _VERY_RICH and not house.owned_with("OrePurifier"):
        yield from (each for each in buildings if each.flag("OrePurifier") and _is_ready(tree, each))


def _another_factory(house: HouseView, tree: TechTree, product: Stats) -> Stats | None:
    if sum(makes(each.stats, product) for each in house.buildings()) >= _MOST_FACTORIES:
        return None
    return next((each for each in tree.buildable(Kind.STRUCTURE) if makes(each, product)), None)
