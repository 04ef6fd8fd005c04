"""Running the base while the player does other things: it deploys, builds, harvests, repairs and trains an army."""

from __future__ import annotations

from collections.abc import Iterator

from openrts.analysis.solve.player import forces, recruiting, sites
from openrts.analysis.solve.player.battle import can_get_at
from openrts.analysis.solve.player.harvest import Prospects, fields, funds, has_income, prospects, send_to_work
from openrts.analysis.solve.player.odds import worth
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.recruiting import LARGEST_ARMY
from openrts.analysis.solve.player.techtree import TechTree, is_yard, price
from openrts.analysis.solve.player.words import named, squad_words
from openrts.formats.play import Order
from openrts.scenario import Kind, cell_words
from openrts.sim.play.view import ActorView, HouseView, Stats

_SECOND_THOUGHTS = 1_800  # The choice of troops stands for so many frames.
_NEST_EGG = 1_000  # A house with no income keeps this for an engineer or two.
_GUARD_PER_HARVESTER = 900  # Troops of this worth are trained for each harvester before the next is bought.
_CREDIT = 1_200  # A house with an income orders so much more than it has, as it pays while it builds.
_FORTUNE = 4_000  # To save this much, it pays to buy more harvesters first.
_RICH = 1_500
_FEW = 6  # An army smaller than this takes soldiers, who come soonest.
_MOST_AT_ONCE = 2
_MOST_DEFENCES = 10
_LOAD = 60  # A house that is saving builds a silo once it has room for fewer bails than this.
_WORTH_REPAIRING = 0.8
_FAR, _TOO_FAR = 18, 110  # The base is led out to a field that is between so many cells away.
_WORTH_AN_OUTPOST, _LOADS_EACH = 20, 8  # These are the loads that make a far field, and one more harvester, pay.


def can_grow(pilot: Pilot) -> bool:
    """Say whether waiting would bring more troops."""
    for house in pilot.houses() if pilot.style.builds else ():
        has_means = house.credits > (100 if house.jobs else _NEST_EGG + pilot.saving + 500) or has_income(house)
        if has_means and any(each.weapons for each in pilot.trees.of(house).buildable(Kind.UNIT, Kind.INFANTRY)):
            return True
    return False


def undeployed_yard(pilot: Pilot, house: HouseView) -> ActorView | None:
    """Return a vehicle that would give the house its first construction yard."""
    owned = [each for each in house.actors.values() if each.on_map]
    if any(is_yard(each.stats) for each in owned):
        return None
    return next((each for each in owned if is_yard(pilot.trees.deployed(each.stats) or each.stats)), None)


def work_at_deploying(pilot: Pilot, vehicle: ActorView) -> bool:
    """Give the next order that it takes to deploy a vehicle, and say whether there is ground for it."""
    building = pilot.trees.deployed(vehicle.stats)
    if vehicle.is_busy or building is None:
        return building is not None
    node = sites.ground_to_deploy(pilot, vehicle, building)
    if node == vehicle.node:
        pilot.command("deploy", [vehicle], f"deploy {named(vehicle)} at {cell_words(vehicle.cell)}", is_routine=False)
    elif node:
        pilot.move([vehicle], node)
    return bool(node)


def produce(pilot: Pilot, house: HouseView, stats: Stats, amount: int = 1, *, is_routine: bool = True) -> Order:
    site = sites.site_for(pilot, house, stats) if stats.is_building else None
    order = Order("produce", house=house.name, type=stats.id, amount=amount if amount > 1 else None, at=site)
    pilot.give(order, f"build {amount} {stats.type.name}", f"build {stats.type.name}" if is_routine else "")
    return pilot.given[-1].order


def _mobilize(pilot: Pilot, house: HouseView) -> None:
    """A house that can build no vehicles takes along those that stand dug in, once its army sets out."""
    dug_in = [
        each for each in house.buildings() if each.stats.counts_as is Kind.UNIT and each.weapons and not each.target
    ]
    if dug_in and pilot.quarry and not pilot.trees.of(house).buildable(Kind.UNIT):
        pilot.command("deploy", dug_in, f"pack up {squad_words(dug_in)}")


def _sell_to_pay_for(pilot: Pilot, house: HouseView, tree: TechTree, earner: Stats) -> None:
    """A house that can't afford to start harvesting sells what it can do without, if that would be enough."""
    shortfall = price(tree.bill(earner) or ()) - house.credits
    if shortfall <= 0 or house.jobs or pilot.world.input_locked:
        return
    needed = {name for each in earner.type.prerequisites for name in pilot.world.any_of(each.upper())}
    spare = [
        each
        for each in house.buildings()
        if not (each.tag or each.stats.type.factory or each.stats.storage or each.power > 0 or each in pilot.spared)
        and each.stats.id.upper() not in needed
    ]
    sold, share = [], pilot.world.catalogue.general.get_float("RefundPercent", 0.5)
    for building in sorted(spare, key=lambda each: (bool(each.weapons), -each.stats.type.cost)):
        sold.append(building)
        if (shortfall := shortfall - int(share * building.stats.type.cost)) <= 0:
            pilot.command("sell", sold, f"sell {squad_words(sold)}, to pay for a {earner.type.name}", is_routine=False)
            return


class Steward:
    """This is the duty that runs the base of each house that the player commands."""

    def __init__(self) -> None:
        self._memory: dict[tuple[object, ...], list[Stats]] = {}
        self._period: object = None

    def __call__(self, pilot: Pilot) -> None:
        if not pilot.is_due:
            return
        for house in pilot.houses():
            send_to_work(pilot, house)
        if not (pilot.style.builds and self._has_cause(pilot)):
            return
        if (period := (pilot.frame // _SECOND_THOUGHTS, bool(pilot.quarry))) != self._period:
            self._period, self._memory = period, {}
        for house in pilot.houses():
            vehicle = undeployed_yard(pilot, house)
            if vehicle and forces.is_free(vehicle) and vehicle not in pilot.occupied | pilot.travellers:
                work_at_deploying(pilot, vehicle)
            self._repair(pilot, house)
            _mobilize(pilot, house)
            ledger = house.name, funds(house), len(house.jobs), len(house.actors), pilot.saving
            if house.factories and ledger not in self._memory:
                self._memory[ledger] = []
                self._spend(pilot, house, pilot.trees.of(house))

    def _has_cause(self, pilot: Pilot) -> bool:
        """Say whether there is anything to build a base for."""
        return bool(
            pilot.quarry
            or pilot.saving > _FORTUNE
            or any(each.producing for each in pilot.world.houses.values())
            or forces.enemies(pilot)
        )

    def _repair(self, pilot: Pilot, house: HouseView) -> None:
        damaged = [each for each in house.buildings() if each.strength < _WORTH_REPAIRING * each.stats.type.strength]
        damaged = [each for each in damaged if not each.repairing and each.stats.flag("Repairable", True)]
        is_rich = has_income(house) and house.credits > 100
        worthy = [
            each
            for each in damaged
            if each not in pilot.quarry and (is_rich or (each in pilot.vital and house.credits > 100))
        ]
        if worthy:
            pilot.command("repair", worthy, f"repair {squad_words(worthy)}")

    def _spend(self, pilot: Pilot, house: HouseView, tree: TechTree) -> None:
        """Buy down the list of wishes, and save for the first that is too dear."""
        if not has_income(house) and (earner := self._earner(pilot, house, tree)):
            _sell_to_pay_for(pilot, house, tree, earner)
        for wish, floor in self._wishes(pilot, house, tree):
            step = next_step(house, tree, wish)
            is_queued = step and any(job.stats.line == step.line for job in house.jobs)
            if step is None or is_queued or pilot.world.obstacle(house, step):
                continue
            amount = (funds(house) - floor + _CREDIT * has_income(house)) // max(step.type.cost, 1)
            if pilot.world.input_locked or (amount < 1 and floor < _FORTUNE):
                return
            if amount < 1:
                continue
            is_troop = bool(step.weapons and step.gait) and not step.type.section.get_int("BuildLimit")
            if not step.is_building or not pilot.has_failed_to_build(step):
                produce(pilot, house, step, min(amount, _MOST_AT_ONCE) if is_troop else 1)

    def _wishes(self, pilot: Pilot, house: HouseView, tree: TechTree) -> Iterator[tuple[Stats, int]]:
        """Yield what to build, the most pressing first, each with the credits that must be left."""
        earns, army = has_income(house), forces.army(pilot)
        earner = self._earner(pilot, house, tree)
        if (
            earner
            and not earns
            and price(tree.bill(earner) or ()) <= house.credits + sum(job.paid for job in house.jobs)
        ):
            yield earner, 0
            if not any(job.stats is earner for job in house.jobs):
                return
        floor = pilot.saving + (0 if earns or house.jobs else _NEST_EGG)
        if house.low_power and (plant := power_plant(tree)):
            yield plant, 0
        harvesters = sum(forces.is_miner(each.stats) for each in house.actors.values())
        survey = prospects(pilot, house)
        wants_earner = survey and earns and harvesters < _harvesters_for(pilot, survey)
        can_recruit = any(each.stats.type.factory in (Kind.INFANTRY, Kind.UNIT) for each in house.buildings())
        is_guarded = (
            can_recruit and sum(map(worth, army)) >= _GUARD_PER_HARVESTER * harvesters
        ) or pilot.saving > _FORTUNE
        if pilot.is_alert and harvesters > 1 and (defence := self._defence(pilot, house, tree, _MOST_DEFENCES // 3)):
            yield defence, floor
        troops = self._troops(pilot, house, tree, earns=earns) if _has_room(pilot, army) else []
        if not is_guarded:
            yield from (
                (each, floor) for each in sorted(troops, key=lambda each: price((tree.bill(each) or ())[:-1]))[:2]
            )
        if survey and earns and (outpost := self._outpost(pilot, house, tree, survey)):
            yield outpost, pilot.saving if pilot.saving < _FORTUNE else 0
        if earner and wants_earner:
            yield earner, pilot.saving if pilot.saving < _FORTUNE else 0
        yield from ((each, floor) for each in troops)
        if earns and funds(house) > _RICH and (defence := self._defence(pilot, house, tree, _MOST_DEFENCES)):
            yield defence, floor
        if earns and pilot.saving > house.credits and pilot.world.storage_room(house) < _LOAD:
            silos = (each for each in tree.buildable(Kind.STRUCTURE) if each.storage)
            yield from ((each, 0) for each in sorted(silos, key=lambda each: each.type.cost / each.storage)[:1])

    def _earner(self, pilot: Pilot, house: HouseView, tree: TechTree) -> Stats | None:
        """Return the refinery or the harvester that would add most to the income."""
        if (key := ("earners", tree)) not in self._memory:
            types = tree.buildable(Kind.STRUCTURE, Kind.UNIT) if len(fields(pilot, house)) else []
            self._memory[key] = [each for each in types if forces.is_miner(each) or each.flag("Refinery")]
        refineries = len(house.owned_with("Refinery"))
        harvesters = sum(each.stats.harvester for each in house.actors.values())
        needs_refinery = harvesters >= 2 * refineries
        options = [each for each in self._memory[key] if refineries or not each.harvester]
        return min(
            options,
            key=lambda each: price(tree.bill(each) or ()) / (2 if each.is_building and needs_refinery else 1),
            default=None,
        )

    def _outpost(self, pilot: Pilot, house: HouseView, tree: TechTree, survey: Prospects) -> Stats | None:
        """Return the next of the cheap buildings that lead to a far field, or the refinery that ends their line."""
        if not _FAR <= survey.cells_away <= _TOO_FAR or survey.loads < _WORTH_AN_OUTPOST:
            return None
        ready = [each for each in tree.buildable(Kind.STRUCTURE) if len(tree.bill(each) or ()) == 1]
        if (key := ("outpost", survey, len(house.buildings()))) not in self._memory:
            gap = sites.cells_to_ore(pilot, house, survey)
            stones = [each for each in ready if each.storage or each.type.power > 0]
            stones = [each for each in stones if not each.type.section.get_str("PowersUpBuilding")]
            if gap <= _FAR // 2:
                self._memory[key] = [each for each in ready if each.flag("Refinery")][:1]
            else:
                self._memory[key] = [each for each in stones[:1] if sites.leads_on(pilot, house, each, survey, gap)]
        return next(iter(self._memory[key]), None)

    def _defence(self, pilot: Pilot, house: HouseView, tree: TechTree, most: int) -> Stats | None:
        """Return the next defence, or the building that it is to stand on. The yard would be idle otherwise."""
        armed = sum(bool(each.stats.weapons or each.upgrades) for each in house.buildings())
        is_raided = any(each.producing or each.uses_ai_triggers for each in pilot.world.houses.values())
        if armed >= most or not is_raided or any(job.stats.is_building for job in house.jobs):
            return None
        if (key := ("defence", tree, armed)) not in self._memory:
            self._memory[key] = list(filter(None, [recruiting.best_defence(pilot, house)]))
        for defence in self._memory[key]:
            host = defence.type.section.get_str("PowersUpBuilding").upper()
            if host and not any(each.stats.id.upper() == host and not each.upgrades for each in house.buildings()):
                return next((each for each in tree.buildable(Kind.STRUCTURE) if each.id.upper() == host), None)
            return defence
        return None

    def _troops(self, pilot: Pilot, house: HouseView, tree: TechTree, *, earns: bool) -> list[Stats]:
        """Return the best machine, the best that can be built meanwhile, and the best soldier if one is wanted."""
        if (key := ("troops", tree)) not in self._memory:
            self._memory[key] = recruiting.ranking(pilot, house)
        ranking = [each for each in self._memory[key] if not recruiting.is_at_limit(house, each)]
        ranking = [each for each in ranking if earns or 2 * price((tree.bill(each) or ())[:-1]) <= house.credits]
        machines = [each for each in ranking if each.kind is not Kind.INFANTRY]
        meanwhile = sorted(machines, key=lambda each: price((tree.bill(each) or ())[:-1]))[:1]
        soldiers = [each for each in ranking if each.kind is Kind.INFANTRY][:1]
        army = forces.army(pilot)
        on_foot = sum(each.stats.kind is Kind.INFANTRY for each in army)
        best = [each for each in machines[:1] if funds(house) > _RICH // 3 or len(tree.bill(each) or ()) == 1]
        is_blind = on_foot < _FEW // 2 and any(
            each.is_cloaked(pilot.frame) for each in pilot.quarry
        )  # Soldiers detect.
        if not machines or is_blind or len(army) < _FEW or (pilot.style.infantry and on_foot < LARGEST_ARMY // 2):
            return [*soldiers, *best, *meanwhile]
        has_cash_to_spare = funds(house) > _RICH and on_foot < LARGEST_ARMY // 3
        is_short = len(tree.bill(meanwhile[0]) or ()) > 1
        return [*(meanwhile if is_short else ()), *best, *meanwhile, *(soldiers if has_cash_to_spare else ())]


def _has_room(pilot: Pilot, army: list[ActorView]) -> bool:
    """Say whether the army should grow. Those who can't get at its target leave room for some who can."""
    target = next((each for each in pilot.quarry if each.on_map), None)
    if len(army) < LARGEST_ARMY or target is None:
        return len(army) < LARGEST_ARMY
    return 2 * sum(can_get_at(pilot, each, target) for each in army) < LARGEST_ARMY and len(army) < 2 * LARGEST_ARMY


def _harvesters_for(pilot: Pilot, survey: Prospects) -> int:
    """More are wanted the further they have to go, but not more than the fields will feed."""
    return min(pilot.style.harvesters + min(survey.cells_away // _FAR, 3), 2 + survey.loads // _LOADS_EACH)


def power_plant(tree: TechTree) -> Stats | None:
    plants = (
        each for each in tree.buildable(Kind.STRUCTURE) if each.type.power > 0 and len(tree.bill(each) or ()) == 1
    )
    standalone = (each for each in plants if not each.type.section.get_str("PowersUpBuilding"))
    return max(standalone, key=lambda each: each.type.power / max(each.type.cost, 1), default=None)


def next_step(house: HouseView, tree: TechTree, wish: Stats) -> Stats | None:
    """Return what to build next on the way to a type. That is a power plant if the next would overload the grid."""
    if (bill := tree.bill(wish)) is None:
        return None
    overloads = bill[0].type.power < 0 and house.power_output - house.power_drain + bill[0].type.power < 0
    plant = power_plant(tree) if overloads and (has_income(house) or house.credits >= bill[0].type.cost + 600) else None
    return plant or bill[0]
