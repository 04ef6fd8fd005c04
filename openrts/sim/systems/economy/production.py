"""Building things: who may, what it costs, how long it takes, and where the result goes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Cell, Kind, cell_words
from openrts.sim.state.catalogue import FRAMES_PER_MINUTE, KIND_NAMES, Stats
from openrts.sim.state.house import Job
from openrts.sim.state.system import System
from openrts.sim.systems import lifecycle, missions
from openrts.sim.systems.economy import licences, sites

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_STEPS, _STEPS_AT_ONCE, _LONGEST_STEP = 54, 9, 255
_WAIT_FOR_MONEY = 30


class Factories(System):
    CONTAINERS = ("produced",)

    def __init__(self, world: World) -> None:
        self.produced: dict[tuple[House, Stats], int] = {}  # which a negative BuildLimit counts


def factory_for(world: World, house: House, stats: Stats) -> Actor | None:
    for each in house.factories_of(stats.kind):
        is_able = each.on_map and each.switched_on and makes(each.stats, stats)
        if is_able and (not house.human or _serves_its_side(world, each, stats)):
            return each
    return None


def _serves_its_side(world: World, factory: Actor, product: Stats) -> bool:
    """A construction yard builds only what belongs to the side that it was made for, unless countries decide."""
    if world.catalogue.mechanics.countries_build:
        return True
    owners = product.owners
    if not product.is_building or not owners or (world.scenario.basic.multiplayer and product.flag("DoubleOwned")):
        return True
    return (world.scenario.rules.countries.at(factory.acts_like) or "").upper() in owners


def makes(factory: Stats, product: Stats) -> bool:
    if factory.type.factory is not product.kind:
        return False
    if product.kind is Kind.UNIT and factory.roles.naval != product.roles.naval:
        return False
    return not factory.owners or not product.owners or not factory.owners.isdisjoint(product.owners)


def obstacle(world: World, house: House, stats: Stats) -> str | None:
    """Say why a house can't build a type now. The computer needs no prerequisites."""
    is_copied = stats.id in house.reverse_engineered  # then it needs only a factory
    is_planned = stats.is_building and not house.human and world.catalogue.mechanics.countries_build  # as a base node
    if not (is_copied or is_planned) and not 0 <= world.tech_level(stats.type) <= house.definition.tech_level:
        return f"{stats.id} is beyond the tech level of {house.name}"
    if factory_for(world, house, stats) is None:
        return f"{house.name} has no factory for a {KIND_NAMES[stats.kind]} such as {stats.id}"
    if not house.human:
        return None
    if _is_at_its_limit(world, house, stats):
        return f"{house.name} has reached the BuildLimit of {stats.id}"
    if is_copied:
        return None
    if world.catalogue.mechanics.countries_build and (refusal := licences.refusal(world, house, stats)):
        return refusal
    standing = {part.id.upper() for each in house.buildings() for part in (each.stats, *each.upgrades)}
    for needed in licences.prerequisites(world, house, stats):
        if standing.isdisjoint(world.scenario.rules.buildings_for(needed.upper())):
            return f"{stats.id} needs {needed}, which {house.name} lacks"
    return None


def _is_at_its_limit(world: World, house: House, stats: Stats) -> bool:
    """A limit above zero counts what the house owns, and one below zero all that it has produced."""
    if "BuildLimit" not in stats.type.section:
        return False
    limit = stats.type.section.get_int("BuildLimit")
    if limit <= 0:
        return world.system(Factories).produced.get((house, stats), 0) >= -limit
    forms = {stats.id.upper(), (stats.type.deploys_into or "").upper()}
    return sum(each.stats.id.upper() in forms or each.hijacker is stats for each in house.actors.values()) >= limit


def queue(world: World, house: House, job: Job) -> None:
    world.models_used.add("production")
    house.jobs.append(job)
    work(world, house)


def cancel(world: World, house: House, stats: Stats) -> str | None:
    """Take every job for a type off the queue, with a refund for one under way. Returns what is wrong, if none is."""
    dropped = [job for job in house.jobs if job.stats is stats]
    if not dropped:
        return f"{house.name} is not producing {stats.id}"
    for job in dropped:
        house.jobs.remove(job)
        if job.started:
            world.pay(house, job.paid)
            lifecycle.count_stock(world, house, stats, -stats.is_building)
    work(world, house)
    return None


def work(world: World, house: House) -> None:
    """Start the first job of each line, if nothing stands in its way and there is money to begin with."""
    busy = set()
    for job in list(house.jobs):
        stats = job.stats
        if stats.line in busy or job not in house.jobs:
            continue
        problem = None if job.started else obstacle(world, house, stats)
        may_change = any(each.stats.is_building and each is not job for each in house.jobs)
        if problem and (stats.is_building or not may_change):
            house.jobs.remove(job)
            _give_up(world, job, problem)
            continue
        busy.add(stats.line)
        if not job.started and not problem and house.credits >= house.price(stats) // _STEPS:
            started = house.jobs[house.jobs.index(job)] = job._replace(started=True)
            lifecycle.count_stock(world, house, stats, stats.is_building)  # Building Exists counts it already
            _carry_on(world, house, started)


def _carry_on(world: World, house: House, job: Job) -> None:
    """Pay for the next few of a job's steps, or for as many as there is money for, and come back after them."""
    position = next((at for at, each in enumerate(house.jobs) if each is job), None)
    if position is None:  # it has been cancelled
        return
    if job.steps == _STEPS:
        _finish(world, house, job)
        return
    price = house.price(job.stats)
    affordable = ((job.paid + house.credits + 1) * _STEPS - 1) // price if price > 0 else _STEPS
    steps = max(min(job.steps + _STEPS_AT_ONCE, _STEPS, affordable), job.steps)
    instalment = max(price * steps // _STEPS - job.paid, 0)
    house.jobs[position] = next_stage = job._replace(steps=steps, paid=job.paid + instalment)
    world.pay(house, -instalment)
    frames = (steps - job.steps) * _step_time(world, house, job.stats)
    world.later(frames or _WAIT_FOR_MONEY, _carry_on, house, next_stage)


def _step_time(world: World, house: House, stats: Stats) -> int:
    general = world.catalogue.general
    frames = int(stats.type.cost * general.get_float("BuildSpeed", 0.8) * FRAMES_PER_MINUTE / 1000)
    frames = int(int(frames * house.handicap("BuildTime")) / _pace_of(world, house))
    if world.catalogue.mechanics.countries_build:
        frames = int(frames * licences.time_factor(world, house, stats))
    elif (boost := general.get_float("MultipleFactory", 1)) > 0:
        factories = len(house.factories_of(stats.kind))
        frames = int(frames / ((factories - 1) * boost)) if factories > 1 else frames
    if stats.is_building and stats.flag("Wall"):
        frames = int(frames * general.get_float("WallBuildSpeedCoefficient", 0.5))
    return min(max(frames // _STEPS, 1), _LONGEST_STEP)


def _pace_of(world: World, house: House) -> float:
    """A house that is short of power builds at between a half and three quarters of its pace."""
    if not house.low_power:
        return 1
    share = min(max(house.power_output / house.power_drain, 0.5), 0.75)
    return max(share, world.catalogue.general.get_float("MinProductionSpeed", 0.5))


def _give_up(world: World, job: Job, reason: str) -> None:
    if job.order:
        world.fail(job.order, reason)


def _finish(world: World, house: House, job: Job) -> None:
    stats = job.stats
    house.jobs.remove(job)
    lifecycle.count_stock(world, house, stats, -stats.is_building)
    factory = factory_for(world, house, stats)
    problem: str | None = f"{house.name} has lost its factory"
    if factory and not stats.is_building:
        problem = complete(world, house, stats, world.ground.cell(factory.node), rally=job.at)
    elif factory:
        site = job.at or sites.find_site(world, house, stats)
        problem = sites.unfit_site(world, house, stats, site) or (site and complete(world, house, stats, site))
    if problem:
        world.pay(house, job.paid)
        _give_up(world, job, problem)
    else:
        produced = world.system(Factories).produced
        produced[house, stats] = produced.get((house, stats), 0) + 1
    work(world, house)


def complete(world: World, house: House, stats: Stats, at: Cell, rally: Cell | None = None) -> str | None:
    """A finished object comes into the world. Return what is wrong, if it finds no place."""
    if stats.is_building and (host := sites.host_for(world, house, stats, at)):
        lifecycle.fit_upgrade(world, host, stats)
        product = host
    else:
        product = lifecycle.create(world, stats, house)
        if stats.is_building:
            lifecycle.erect(world, product, at)
            missions.take_stance(world, product)
        elif lifecycle.place_or_remove(world, product, world.ground.node(at)):
            missions.idle(world, product, is_new=True)
        else:
            return f"there is no room for {stats.id} near {cell_words(at)}"
    house.last_built[stats.kind] = stats.id
    world.logic.wake("production")
    world.report("built", product)
    if rally:
        missions.move(world, product, world.ground.node(rally))
    if stats.is_building:
        _give_free_unit(world, product, stats)
    return None


def _give_free_unit(world: World, building: Actor, stats: Stats) -> None:
    """A new building comes with its free vehicle, unless the map placed it."""
    section = stats.type.section
    if not world.loading and (gift := world.scenario.rules.find_type(section.get_str("FreeUnit"), Kind.UNIT)):
        unit = lifecycle.create(world, world.catalogue.stats(gift.id, Kind.UNIT), building.house)
        if lifecycle.place_or_remove(world, unit, building.node):
            missions.idle(world, unit, is_new=True)
