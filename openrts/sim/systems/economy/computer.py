"""The houses' regular pass, and the computer player as far as missions lean on it."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.house import Job
from openrts.sim.systems import assignments, barriers, diplomacy, missions, sensors, transport
from openrts.sim.systems.economy import ai_triggers, production, upkeep
from openrts.sim.systems.teams.recruiting import is_recruiting

if TYPE_CHECKING:
    from openrts.sim.state.catalogue import Stats
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_PASS_INTERVAL = 60


def schedule(world: World) -> None:
    world.later(1, _pass)
    for house in world.houses.values():
        barriers.review(world, house)
    world.later(upkeep.HARVEST_TRIP, upkeep.harvest)
    upkeep.suffer_low_power(world)
    ai_triggers.schedule(world)


def _pass(world: World) -> None:
    world.later(_PASS_INTERVAL, _pass)
    for house in world.houses.values():
        contends = house.definition.spawn is not None and not house.defeated
        if contends and house.has_played and diplomacy.is_beaten(world, house):
            diplomacy.defeat(world, house)
        if contends and not house.has_played:
            house.has_played = sum(house.tally.values()) > bool(house.lent and house.lent.alive)
        barriers.review(world, house)
        generators = house.owned_with("CloakGenerator")
        if generators or house.cloaked:
            sensors.spread_cloak(world, house, generators)
        if house.actors and not house.human and not house.passive:
            _think(world, house)
        if house.jobs:
            production.work(world, house)


def _think(world: World, house: House) -> None:
    if house.selling_up:
        for building in house.buildings():
            upkeep.sell(world, building)
        assignments.all_hunt(world, house)
        return
    if house.base_building or house.iq >= world.catalogue.production_iq:
        house.producing = True
        _deploy_yards(world, house)
    if house.producing and house.factories:
        busy = {job.stats.kind for job in house.jobs}
        for job in (*_rebuilding(world, house), *map(Job, _demand(world, house))):
            stats = job.stats
            affordable = stats.kind not in busy and stats.type.cost <= house.credits
            if affordable and not production.obstacle(world, house, stats):
                busy.add(stats.kind)
                production.queue(world, house, job)


def _deploy_yards(world: World, house: House) -> None:
    for actor in house.troops() if not house.factories else ():
        yard = actor.stats.type.deploys_into
        is_free = not actor.team and actor.mission is Mission.GUARD
        if yard and is_free and world.catalogue.stats(yard).type.factory and not transport.deploy(world, actor):
            house.uses_ai_triggers |= world.scenario.basic.multiplayer


def _rebuilding(world: World, house: House) -> list[Job]:
    """Find the first base node that stands empty."""
    for node in house.definition.nodes:
        if world.building_at(node.cell) is None and world.scenario.rules.find_type(node.type, Kind.STRUCTURE):
            stats = world.catalogue.stats(node.type, Kind.STRUCTURE)
            if not stats.flag("Wall") and transport.is_clear_site(world, stats, node.cell):
                return [Job(stats, node.cell)]
    return []


def _demand(world: World, house: House) -> list[Stats]:
    """List a harvester for a refinery that has none, then what the waiting teams lack, the oldest team first."""
    wanted: Counter[Stats] = Counter()
    for refinery in house.owned_with("Refinery"):
        harvester = world.scenario.rules.find_type(refinery.stats.type.section.get_str("FreeUnit"), Kind.UNIT)
        if harvester and not house.stock.get(harvester.id):
            wanted[world.catalogue.stats(harvester.id, Kind.UNIT)] = 1
    for team in world.teams.values():
        if team.house is house and is_recruiting(team):
            wanted += team.vacancies()
    if wanted:
        spare = (each for each in house.actors.values() if each.stats in wanted and not each.team and each.on_map)
        wanted -= Counter(each.stats for each in spare if _is_unclaimed(world, each))
    return list(wanted)


def _is_unclaimed(world: World, actor: Actor) -> bool:
    recruitable = actor.recruitable and actor.autocreate_recruitable
    return recruitable and missions.allows(world, actor.mission, "Recruitable")
