"""A computer house builds its base by working down a list of nodes, which the map gives it or it draws up itself."""

from __future__ import annotations

from itertools import cycle, islice
from typing import TYPE_CHECKING, NamedTuple

from openrts.scenario import Cell, Kind
from openrts.sim.state.house import Job
from openrts.sim.state.system import System
from openrts.sim.systems import deployment
from openrts.sim.systems.economy import sites

if TYPE_CHECKING:
    from collections.abc import Iterable

    from openrts.sim.state.catalogue import Stats
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_UNDEFENDED_COST, _COST_PER_DEFENCE = 2000, 1500


class Node(NamedTuple):
    stats: Stats
    cell: Cell | None = None  # with none, the house picks a site when the node's turn comes


class BasePlans(System):
    CONTAINERS = ("nodes", "progress")

    def __init__(self, world: World) -> None:
        self.nodes: dict[House, tuple[Node, ...]] = {}
        self.progress: dict[House, tuple[int, int]] = {}  # its `base_changes`, and how many first nodes stood then
        for house in world.houses.values():
            written = house.definition.nodes if follows_the_map(world) else ()
            self.nodes[house] = tuple(
                Node(stats, None if node.cell == (0, 0) else node.cell)
                for node in written
                for stats in _types(world, [node.type])
                if not stats.flag("Wall")
            )


def follows_the_map(world: World) -> bool:
    basic = world.scenario.basic
    return not basic.multiplayer or basic.section.get_bool("UseMPAIBaseNodes")


def next_building(world: World, house: House) -> Job | None:
    """Find the first node that is not built, and a site for it if its own is taken."""
    plans = world.system(BasePlans)
    nodes = plans.nodes[house]
    wanted: dict[Node, int] = {}
    changes, first = plans.progress.get(house, (0, 0))
    first = first if changes == house.base_changes else 0
    for position, node in enumerate(nodes[first:], first):
        standing = world.building_at(node.cell) if node.cell else None
        if standing and standing.house is house and standing.stats is node.stats:
            if position == first:
                first += 1
                plans.progress[house] = house.base_changes, first
            continue
        wanted[node] = wanted.get(node, 0) + 1  # a building may take several of one upgrade
        if standing and standing.house is house and standing.upgrades.count(node.stats) >= wanted[node]:
            continue
        if not _fits(world, house, node):
            site = sites.find_site(world, house, node.stats)
            moved = (node._replace(cell=site),) if site else ()
            plans.nodes[house] = nodes[:position] + moved + nodes[position + 1 :]
            return Job(node.stats, site) if site else None
        return Job(node.stats, node.cell)
    return None


def _fits(world: World, house: House, node: Node) -> bool:
    if node.cell is None:
        return False
    if _is_upgrade(node.stats):
        host = world.building_at(node.cell)
        return host is not None and host.house is house and not sites.unfit_site(world, house, *node)
    return deployment.is_clear_site(world, node.stats, node.cell)


def draw_up(world: World, house: House) -> None:
    """Plan a base for a house that has no nodes: all that it may build, each after what it needs, with defences."""
    plans = world.system(BasePlans)
    if plans.nodes[house]:
        return
    country = world.scenario.rules.countries.at(house.acts_like)
    every = _types(world, (each.id for each in world.scenario.rules.types(Kind.STRUCTURE)))
    own = [s for s in every if country in s.type.owners and 0 <= s.type.tech_level <= house.definition.tech_level]
    plant, barracks, factory, refinery = (
        [each for each in _types(world, world.scenario.rules.section("AI").get_list(key)) if each in own][:1]
        for key in ("BuildPower", "BuildBarracks", "BuildWeapons", "BuildRefinery")
    )
    wanted = [each for each in own if each.flag("AIBuildThis") and each.type.factory is not Kind.STRUCTURE]
    buildings = _in_order(world, house, list(dict.fromkeys(plant + barracks + factory + wanted)))
    defences = cycle(each for each in own if each.flag("IsBaseDefense") and each.weapons and not _is_upgrade(each))
    planned: list[Stats] = []
    cost = power = defended = 0
    for building in buildings + refinery * (2 - house.slot):
        due = max((cost - _UNDEFENDED_COST) // _COST_PER_DEFENCE, 0)
        for stats in (*islice(defences, due - defended), building):
            power += stats.type.power
            if power < 0 and plant:
                planned += plant
                power += plant[0].type.power
            planned.append(stats)
        cost, defended = cost + max(building.type.cost, 0), due
    plans.nodes[house] = tuple(map(Node, planned))


def _in_order(world: World, house: House, wanted: list[Stats]) -> list[Stats]:
    """Put buildings after their prerequisites, and leave out those whose prerequisites can't be had."""
    had = {each.id.upper() for each in house.building_types}
    ordered: list[Stats] = []

    def is_unlocked(stats: Stats) -> bool:
        rules = world.scenario.rules
        return not any(had.isdisjoint(rules.buildings_for(each.upper())) for each in stats.type.prerequisites)

    while stats := next((each for each in wanted if each not in ordered and is_unlocked(each)), None):
        ordered.append(stats)
        had.add(stats.id.upper())
    return ordered


def _is_upgrade(stats: Stats) -> bool:
    return "PowersUpBuilding" in stats.type.section


def _types(world: World, names: Iterable[str]) -> list[Stats]:
    known = (name for name in names if world.scenario.rules.find_type(name, Kind.STRUCTURE))
    return [world.catalogue.stats(name, Kind.STRUCTURE) for name in known]
