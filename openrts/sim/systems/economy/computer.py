"""The houses' regular pass, and the computer player as far as missions lean on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.state.actor import Mission
from openrts.sim.state.catalogue import FRAMES_PER_MINUTE
from openrts.sim.state.house import Job
from openrts.sim.systems import assignments, deployment, diplomacy, superweapons
from openrts.sim.systems.difficulty import listed_for
from openrts.sim.systems.economy import ai_triggers, aiming, base_plan, production, upkeep
from openrts.sim.systems.teams.recruiting import is_recruiting, is_spare

if TYPE_CHECKING:
    from collections.abc import Iterable

    from openrts.sim.state.catalogue import Stats
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_PASS_INTERVAL = 60
_WEAKEST = 2  # of the difficulty slots


def schedule(world: World) -> None:
    world.later(1, _pass)
    for house in world.houses.values():
        if house.definition.spawn is not None and not house.human:
            world.pay(house, house.credits * listed_for(world, house, "MultiplayerAICM", 0) // 100)
    ai_triggers.schedule(world)


def _pass(world: World) -> None:
    world.later(_PASS_INTERVAL, _pass)
    for house in world.houses.values():
        if house.definition.spawn is not None and not house.defeated:
            _judge(world, house)
        if house.structures or house.superweapons:
            superweapons.review_if_changed(world, house)
        if house.actors and not house.human and not house.passive:
            _think(world, house)
        if house.jobs:
            production.work(world, house)


def _judge(world: World, house: House) -> None:
    if not house.has_played:
        house.has_played = sum(house.tally.values()) > bool(house.lent and house.lent.alive)
    elif diplomacy.is_beaten(world, house):
        diplomacy.defeat(world, house)


def _think(world: World, house: House) -> None:
    multiplayer = world.scenario.basic.multiplayer
    if house.selling_up or (multiplayer and _has_lost_heart(world, house)):
        for building in house.buildings():
            upkeep.sell(world, building)
        assignments.all_hunt(world, house)
        return
    if multiplayer and house.enemy is None and world.frame >= listed_for(world, house, "AIHateDelays", 0):
        diplomacy.pick_enemy(world, house)
    if house.superweapons and house.enemy:
        aiming.fire_what_is_ready(world, house)
    if house.base_building or house.iq >= world.catalogue.production_iq:
        house.producing = True
        _deploy_yards(world, house)
    if house.producing and house.factories:
        _produce(world, house)


def _has_lost_heart(world: World, house: House) -> bool:
    """In a multiplayer game, a house with buildings and no factory sells up after a minute's peace."""
    is_helpless = not house.factories and house.tally[Kind.STRUCTURE] > 0
    return is_helpless and world.frame > house.attacked_at + FRAMES_PER_MINUTE and not base_plan.follows_the_map(world)


def _deploy_yards(world: World, house: House) -> None:
    if house.factories and not _stock_of(house, world.catalogue.listed_types("BaseUnit")):
        return
    for actor in [each for each in house.actors.values() if each.stats.type.deploys_into]:
        yard = world.catalogue.stats(actor.stats.type.deploys_into or "")
        is_free = actor.on_map and not actor.stats.is_building and not actor.team and actor.mission is Mission.GUARD
        deployed = is_free and yard.type.factory and not deployment.deploy(world, actor)
        if deployed and world.scenario.basic.multiplayer:
            house.uses_ai_triggers = True
            base_plan.draw_up(world, house)


def _produce(world: World, house: House) -> None:
    """Start one job of each kind that has none."""

    def can_start(stats: Stats) -> bool:
        is_idle = not house.jobs or stats.line not in [job.stats.line for job in house.jobs]
        return is_idle and house.price(stats) <= house.credits and not production.obstacle(world, house, stats)

    may_build = house.factories_of(Kind.STRUCTURE) and not any(job.stats.is_building for job in house.jobs)
    if may_build and (job := base_plan.next_building(world, house)) and can_start(job.stats):
        production.queue(world, house, job)
    if harvester := next(filter(can_start, _harvesters_wanted(world, house)), None):
        production.queue(world, house, Job(harvester))
    for wanted in _demand(world, house):
        if choices := list(filter(can_start, wanted)):
            oldest_first = world.dice.chance(listed_for(world, house, "FillEarliestTeamProbability", 100))
            production.queue(world, house, Job(choices[0] if oldest_first else world.dice.pick(choices)))


def _stock_of(house: House, types: Iterable[Stats]) -> int:
    stock = 0
    for stats in types:
        stock += house.stock.get(stats.id, 0)
    return stock


def _harvesters_wanted(world: World, house: House) -> list[Stats]:
    """List the types of harvester if it has too few. It keeps one for each refinery, and two in a multiplayer game."""
    if house.iq < world.catalogue.harvester_iq or not (refineries := house.owned_with("Refinery")):
        return []
    harvesters = [each for each in world.catalogue.listed_types("HarvesterUnit", Kind.UNIT) if each.harvester]
    share = 2 if world.scenario.basic.multiplayer and house.slot < _WEAKEST else 1
    return harvesters if _stock_of(house, harvesters) < share * len(refineries) else []


def _demand(world: World, house: House) -> Iterable[list[Stats]]:
    """List, for each line, the types that waiting teams lack and the house hasn't to spare, the oldest team's first."""
    wanted: dict[Stats, int] = {}
    for team in world.teams.values():
        if team.house is house and is_recruiting(team):
            for stats, count in team.shortfall().items():
                wanted[stats] = wanted.get(stats, 0) + count
    lines: dict[object, list[Stats]] = {}
    for stats, count in wanted.items():
        owned = house.of_type(stats)
        if count > len(owned) or count > sum(not each.team and is_spare(world, each) for each in owned):
            lines.setdefault(stats.line, []).append(stats)
    return lines.values()
