"""Choosing the troops that do most, for their price, against what the enemy has."""

from __future__ import annotations

from collections.abc import Sequence

from openrts.analysis.solve.player import forces, harbours
from openrts.analysis.solve.player.odds import Group, force_of, is_harmless, odds
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.reach import Mover
from openrts.analysis.solve.player.techtree import is_yard, price
from openrts.scenario import Kind
from openrts.sim.play.view import WALKS, HouseView, Stats, WeaponEffect

LARGEST_ARMY = 50
_BATCH = 4_000  # Types are compared by what so many credits of each would add.
_OUTLAY = 25_000  # The buildings that a type needs are paid for from an army of this price.
_LEAST_RATE = 0.3  # This keeps one target that nothing can hit from deciding everything.
_MOST_QUARRY = 12
_PRICE_OF_POWER = 3
# Bombers, biters and the like are no use in a line of battle.
_DEPENDABLE = (None, WeaponEffect.LAUNCH, WeaponEffect.SHRAPNEL)


def doorstep(pilot: Pilot, house: HouseView, stats: Stats) -> Mover | None:
    """Return where a new object of a type would set out from."""
    buildings = house.buildings()
    if stats.roles.naval:
        return harbours.slipway(pilot, house, stats)
    factories = (each for each in buildings if each.stats.type.factory is stats.kind and not each.stats.roles.naval)
    yards = (each for each in house.actors.values() if is_yard(pilot.trees.deployed(each.stats) or each.stats))
    if (origin := next(factories, None) or next(yards, None)) is None:
        return None
    return Mover(stats, pilot.world.ground.nearest_open(stats.graph, origin.node) or origin.node)


def is_at_limit(house: HouseView, stats: Stats) -> bool:
    limit = abs(stats.type.section.get_int("BuildLimit"))
    return bool(limit) and house.stock.get(stats.id, 0) >= limit


def ranking(pilot: Pilot, house: HouseView, expected: Sequence[Group] = ()) -> list[Stats]:
    """Return the armed types that the house can come to build, the best first. More enemies may be `expected`."""
    tree = pilot.trees.of(house)
    types = tree.buildable(Kind.UNIT, Kind.INFANTRY, Kind.AIRCRAFT)
    types = [each for each in types if each.weapons and each.gait and each.type.cost > 0 and not forces.is_miner(each)]
    types = [each for each in types if all(weapon.effect in _DEPENDABLE for weapon in each.weapons)]
    types = _those_that_get_there(pilot, house, [each for each in types if not is_at_limit(house, each)])
    enemies = forces.enemies(pilot)
    quarry = [each for each in pilot.quarry if each.alive and each not in enemies][:_MOST_QUARRY]
    ours, theirs = force_of(forces.army(pilot)), [*force_of([*enemies, *quarry]), *expected]

    def merit(stats: Stats) -> float:
        share = max(1 - price((tree.bill(stats) or ())[:-1]) / _OUTLAY, 0.1)
        return odds([*ours, Group.new(stats, share * _BATCH / stats.type.cost)], theirs, least_rate=_LEAST_RATE)

    return sorted(types, key=merit, reverse=True)


def _those_that_get_there(pilot: Pilot, house: HouseView, types: list[Stats]) -> list[Stats]:
    """What flies or burrows is built only when nothing that walks can get at the quarry."""
    walkers = [each for each in types if each.gait == WALKS]
    target = next((each for each in pilot.quarry if each.on_map), None)
    if target is None:
        return [each for each in walkers if not each.roles.naval]
    movers = filter(None, (doorstep(pilot, house, each) for each in types))
    able = [each.stats for each in movers if pilot.reach.can_hit(each, each.stats.weapons, target)]
    on_land = [each for each in able if each.gait == WALKS and not each.roles.naval]
    return (
        on_land
        or [each for each in able if each.gait == WALKS]
        or able
        or [each for each in walkers if not each.roles.naval]
    )


def best_defence(pilot: Pilot, house: HouseView) -> Stats | None:
    """Return the armed building that would add most against the enemy's troops, of those that need little else."""
    tree = pilot.trees.of(house)
    types = [each for each in tree.buildable(Kind.STRUCTURE) if each.weapons and len(tree.bill(each) or ()) <= 2]
    ours = force_of(each for each in house.buildings() if each.weapons)
    theirs = force_of(each for each in forces.enemies(pilot) if each.gait)

    def merit(stats: Stats) -> float:
        outlay = stats.type.cost - _PRICE_OF_POWER * stats.type.power
        return odds([*ours, Group.new(stats, _BATCH / 2 / max(outlay, 1))], theirs, least_rate=_LEAST_RATE)

    return max((each for each in types if not all(map(is_harmless, each.weapons))), key=merit, default=None)
