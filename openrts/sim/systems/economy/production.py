"""Building things: who may, what it costs, how long it takes, and where the result goes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Cell, Kind, cell_words
from openrts.sim.state.catalogue import FRAMES_PER_MINUTE, KIND_NAMES, Stats
from openrts.sim.state.house import Job
from openrts.sim.systems import lifecycle, missions, transport

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_GENERIC_PREREQUISITES = ("POWER", "FACTORY", "GDIFACTORY", "NODFACTORY", "BARRACKS", "RADAR", "TECH")
_SITE_RADIUS = 8


def factory_for(house: House, stats: Stats) -> Actor | None:
    buildings = house.actors.values() if house.factories else ()
    return next((each for each in buildings if makes(each.stats, stats) and each.on_map), None)


def makes(factory: Stats, product: Stats) -> bool:
    if factory.type.factory is not product.kind:
        return False
    theirs, its = ({name.upper() for name in each.type.owners} for each in (factory, product))
    return not theirs or not its or not theirs.isdisjoint(its)


def obstacle(world: World, house: House, stats: Stats) -> str | None:
    """Say why a house can't build a type now. The computer needs no prerequisites."""
    if not 0 <= stats.type.tech_level <= house.definition.tech_level:
        return f"{stats.id} is beyond the tech level of {house.name}"
    if factory_for(house, stats) is None:
        return f"{house.name} has no factory for a {KIND_NAMES[stats.kind]} such as {stats.id}"
    standing = {part.id.upper() for each in house.buildings() for part in (each.stats, *each.upgrades)}
    for needed in stats.type.prerequisites if house.human else ():
        if standing.isdisjoint(any_of(world, needed.upper())):
            return f"{stats.id} needs {needed}, which {house.name} lacks"
    return None


def any_of(world: World, prerequisite: str) -> list[str]:
    if prerequisite not in _GENERIC_PREREQUISITES:
        return [prerequisite]
    row = next((row for row in world.catalogue.general if row.key.upper() == f"PREREQUISITE{prerequisite}"), None)
    return [name.strip().upper() for name in row.fields] if row else [prerequisite]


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
            world.pay(house, stats.type.cost)
            lifecycle.count_stock(world, house, stats, -stats.is_building)
    work(world, house)
    return None


def work(world: World, house: House) -> None:
    """Start the first job of each kind, if it can be paid for. It is paid in full as it starts."""
    busy = set()
    for job in list(house.jobs):
        stats = job.stats
        if stats.kind in busy or job not in house.jobs:
            continue
        problem = None if job.started else obstacle(world, house, stats)
        may_change = any(each.stats.is_building and each is not job for each in house.jobs)
        if problem and (stats.is_building or not may_change):
            house.jobs.remove(job)
            _give_up(world, job, problem)
            continue
        busy.add(stats.kind)
        if not job.started and not problem and house.credits >= stats.type.cost:
            started = house.jobs[house.jobs.index(job)] = job._replace(started=True)
            world.pay(house, -stats.type.cost)
            lifecycle.count_stock(world, house, stats, stats.is_building)  # Building Exists counts it already
            world.later(_build_time(world, house, stats), _finish, house, started)


def _build_time(world: World, house: House, stats: Stats) -> int:
    minutes = stats.type.cost / 1000 * world.catalogue.general.get_float("BuildSpeed", 0.8)
    return int(minutes * FRAMES_PER_MINUTE * house.handicap("BuildTime")) * (2 if house.low_power else 1)


def _give_up(world: World, job: Job, reason: str) -> None:
    if job.order:
        world.fail(job.order, reason)


def _finish(world: World, house: House, job: Job) -> None:
    if not any(each is job for each in house.jobs):  # it has been cancelled
        return
    stats = job.stats
    house.jobs.remove(job)
    lifecycle.count_stock(world, house, stats, -stats.is_building)
    factory = factory_for(house, stats)
    problem: str | None = f"{house.name} has lost its factory"
    if factory and not stats.is_building:
        problem = complete(world, house, stats, world.ground.cell(factory.node), rally=job.at)
    elif factory:
        site = job.at or find_site(world, house, stats)
        problem = unfit_site(world, house, stats, site) or (site and complete(world, house, stats, site))
    if problem:
        world.pay(house, stats.type.cost)
        _give_up(world, job, problem)
    work(world, house)


def _host_for(world: World, house: House, upgrade: Stats, at: Cell | None) -> Actor | None:
    """Find the building that an upgrade plugs into."""
    wanted = upgrade.type.section.get_str("PowersUpBuilding").upper()
    hosts = [world.building_at(at)] if at else house.buildings()
    for host in filter(None, hosts):
        if host.stats.id.upper() == wanted and len(host.upgrades) < host.stats.type.section.get_int("Upgrades", 1):
            return host
    return None


def unfit_site(world: World, house: House, stats: Stats, site: Cell | None) -> str | None:
    if site and _host_for(world, house, stats, site):
        return None
    if site is None or not transport.is_clear_site(world, stats, site):
        return f"there is no clear ground for {stats.id}" + (f" at {cell_words(site)}" if site else "")
    if house.human and not _adjoins_base(world, house, stats, site):
        return f"{cell_words(site)} is too far from the buildings of {house.name} for {stats.id}"
    return None


def _adjoins_base(world: World, house: House, stats: Stats, site: Cell) -> bool:
    reach = max(stats.type.section.get_int("Adjacent", 3), 0) + 1
    (x, y), (width, height) = site, stats.type.foundation
    for building in house.buildings():
        (left, top), (other_width, other_height) = building.cell, building.stats.type.foundation
        gap = max(
            left - (x + width - 1), x - (left + other_width - 1), top - (y + height - 1), y - (top + other_height - 1)
        )
        if gap <= reach and building.stats.flag("BaseNormal", True):
            return True
    return False


def find_site(world: World, house: House, stats: Stats) -> Cell | None:
    """Find a site near the base, with a lane left all round so that nothing is walled in."""
    if host := _host_for(world, house, stats, None):
        return host.cell
    width, height = stats.type.foundation
    span = range(-_SITE_RADIUS, _SITE_RADIUS + 1)
    offsets = sorted(((across, down) for across in span for down in span), key=lambda step: step[0] ** 2 + step[1] ** 2)
    for building in house.buildings():
        for across, down in offsets:
            x, y = site = building.cell[0] + across, building.cell[1] + down
            if transport.is_clear_site(world, stats, site) and _adjoins_base(world, house, stats, site):
                lane = ((x + i, y + j) for i in range(-1, width + 1) for j in range(-1, height + 1))
                if not any(world.building_at(cell) for cell in lane):
                    return site
    return None


def complete(world: World, house: House, stats: Stats, at: Cell, rally: Cell | None = None) -> str | None:
    """A finished object comes into the world. Return what is wrong, if it finds no place."""
    if stats.is_building and (host := _host_for(world, house, stats, at)):
        lifecycle.fit_upgrade(world, host, stats)
        product = host
    else:
        product = lifecycle.create(world, stats, house)
        if stats.is_building:
            lifecycle.erect(world, product, at)
            missions.take_stance(world, product)
        elif lifecycle.place_near(world, product, world.ground.node(at)):
            missions.idle(world, product)
        else:
            lifecycle.remove(world, product)
            return f"there is no room for {stats.id} near {cell_words(at)}"
    house.last_built[stats.kind] = stats.id
    world.logic.wake("production")
    world.report("built", product)
    if rally:
        missions.move(world, product, world.ground.node(rally))
    if stats.is_building:
        open_for_business(world, product, stats)
    world.call_recruiters(house)
    return None


def open_for_business(world: World, building: Actor, stats: Stats) -> None:
    """A new building comes with its free vehicle, unless the map placed it."""
    section = stats.type.section
    if not world.loading and (gift := world.scenario.rules.find_type(section.get_str("FreeUnit"), Kind.UNIT)):
        unit = lifecycle.create(world, world.catalogue.stats(gift.id, Kind.UNIT), building.house)
        if lifecycle.place_near(world, unit, building.node):
            missions.idle(world, unit)
        else:
            lifecycle.remove(world, unit)
