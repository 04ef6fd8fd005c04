"""Making things by the tech tree, with real orders. Only the money may be stood in for."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from openrts.analysis.solve import walking
from openrts.analysis.solve.pilot import Pilot, StuckError, named
from openrts.analysis.solve.reach import Mover
from openrts.formats.play import Order
from openrts.scenario import Kind, cell_words
from openrts.sim.play.view import WALKS, ActorView, HouseView, Stats, makes
from openrts.triggers.words import type_words

_LONGEST_BUILD = 9_000
_LONGEST_SAVING = 18_000
_SITE_RADIUS = 12
_SQUAD, _LONGEST_BILL = 8, 4


def catalogue(pilot: Pilot, house: HouseView, *kinds: Kind) -> list[Stats]:
    """The types that a house's tech level allows, cheapest first."""
    world = pilot.world
    types = (each for kind in kinds for each in world.scenario.rules.types(kind))
    allowed = (each for each in types if 0 <= each.tech_level <= house.definition.tech_level and each.owners)
    return [world.catalogue.stats(each.id, each.kind) for each in sorted(allowed, key=lambda each: each.cost)]


def _undeployed(pilot: Pilot, house: HouseView, fits: Callable[[Stats], object]) -> ActorView | None:
    """A vehicle that deploys into such a building."""
    for actor in pilot.forces():
        name = actor.stats.type.deploys_into
        if name and actor.house is house and fits(pilot.world.catalogue.stats(name, Kind.STRUCTURE)):
            return actor
    return None


def _is_yard(stats: Stats) -> bool:
    return stats.type.factory is Kind.STRUCTURE


def base_of(pilot: Pilot, house: HouseView) -> ActorView | None:
    """Where new things would come from."""
    factories = (each for each in house.buildings() if each.stats.type.factory)
    return next(factories, None) or _undeployed(pilot, house, _is_yard)


def bill(pilot: Pilot, house: HouseView, stats: Stats) -> list[Stats] | None:
    """What to build, in order, to end with this. None if the tech tree doesn't lead there."""
    standing = [part for each in house.buildings() for part in (each.stats, *each.upgrades)]
    if vehicle := _undeployed(pilot, house, _is_yard):
        standing.append(pilot.world.catalogue.stats(vehicle.stats.type.deploys_into or "", Kind.STRUCTURE))
    side = (pilot.world.scenario.rules.countries.at(house.acts_like) or "").lower()
    buildings = [each for each in catalogue(pilot, house, Kind.STRUCTURE) if side in _owners(each)]

    def plan(wanted: Stats, planned: list[Stats], pending: frozenset[Stats]) -> list[Stats] | None:
        if wanted in pending or not 0 <= wanted.type.tech_level <= house.definition.tech_level:
            return None
        for fits in _requirements(pilot, wanted):
            if not any(map(fits, standing + planned)):
                plans = (plan(each, planned, pending | {wanted}) for each in buildings if fits(each))
                if (found := next(filter(None, plans), None)) is None:
                    return None
                planned = found
        return [*planned, wanted]

    return plan(stats, [], frozenset())


def _owners(stats: Stats) -> set[str]:
    return {name.lower() for name in stats.type.owners}


def _requirements(pilot: Pilot, wanted: Stats) -> Iterator[Callable[[Stats], bool]]:
    """Each is a test of a building."""
    yield lambda each: makes(each, wanted)
    host = wanted.type.section.get_str("PowersUpBuilding")
    for needed in filter(None, (*wanted.type.prerequisites, host)):
        yield _one_of(pilot.world.any_of(needed.upper()))


def _one_of(names: list[str]) -> Callable[[Stats], bool]:
    return lambda each: each.id.upper() in names


def make(pilot: Pilot, house: HouseView, stats: Stats, amount: int = 1) -> list[ActorView]:
    """Build it, and first all that it needs."""
    if vehicle := _undeployed(pilot, house, lambda building: building is stats):
        deploy(pilot, vehicle)
        return []
    steps = bill(pilot, house, stats)
    if steps is None:
        raise StuckError(f"{house.name} can't build {type_words(pilot.world.scenario, stats.id)} with what it has")
    has_yard = any(_is_yard(each.stats) for each in house.buildings())
    if steps[0].is_building and not has_yard and (vehicle := _undeployed(pilot, house, _is_yard)):
        deploy(pilot, vehicle)
    if sum(each.type.cost for each in steps) + (amount - 1) * stats.type.cost > house.credits:
        _open_refinery(pilot, house, instead_of=stats)
    for step in (bill(pilot, house, stats) or steps)[:-1]:
        _produce(pilot, house, step, 1)
    return _produce(pilot, house, stats, amount)


def _produce(pilot: Pilot, house: HouseView, stats: Stats, amount: int) -> list[ActorView]:
    earn(pilot, house, amount * stats.type.cost)
    before, mishaps = set(house.actors), len(pilot.mishaps)
    pilot.charges += [each for each in house.buildings() if each.stats.type.factory]
    order = Order("produce", house=house.name, type=stats.id, amount=amount if amount > 1 else None)
    pilot.give(order, f"build {amount} {stats.type.name}")
    if not pilot.wait(amount * _LONGEST_BUILD, lambda: not house.jobs):
        raise StuckError(f"{house.name} never finishes its {stats.type.name}")
    if len(pilot.mishaps) > mishaps:
        raise StuckError(pilot.mishaps[mishaps], by_force=True)
    return [each for slot, each in house.actors.items() if slot not in before and each.stats is stats]


def _can_harvest(pilot: Pilot, house: HouseView) -> bool:
    """It has a refinery, and a harvester that can drive to tiberium."""
    fields = list(pilot.world.ground.tiberium())
    harvesters = (each for each in house.troops() if each.stats.harvester)
    return bool(house.owned_with("Refinery")) and any(
        pilot.reach.can_stand(Mover.of(each), fields) for each in harvesters
    )


def _open_refinery(pilot: Pilot, house: HouseView, instead_of: Stats | None = None) -> None:
    """If the house has none, and can still pay for one."""
    if house.owned_with("Refinery") or (instead_of and instead_of.flag("Refinery")):
        return
    refineries = (each for each in catalogue(pilot, house, Kind.STRUCTURE) if each.flag("Refinery"))
    steps = next(filter(None, (bill(pilot, house, each) for each in refineries)), None)
    if steps and sum(each.type.cost for each in steps) <= house.credits:
        make(pilot, house, steps[-1])


def earn(pilot: Pilot, house: HouseView, credits: int) -> None:
    """See that the house has so much."""
    if house.credits >= credits:
        return
    _open_refinery(pilot, house)
    if not _can_harvest(pilot, house):
        raise StuckError(f"{house.name} needs {credits:,} credits, and has no way to harvest")
    if pilot.may_stand_in:
        words = f"{house.name} harvests until it has {credits:,} credits"
        pilot.give(Order("credits", house=house.name, amount=credits), words)
    elif not pilot.wait(_LONGEST_SAVING, lambda: house.credits >= credits):
        raise StuckError(f"{house.name} never saves {credits:,} credits", by_force=True)


def deploy(pilot: Pilot, vehicle: ActorView) -> None:
    """On the nearest ground that takes its building."""
    world, ground = pilot.world, pilot.world.ground
    building = world.catalogue.stats(vehicle.stats.type.deploys_into or "", Kind.STRUCTURE)
    width, height = building.type.foundation
    pilot.wait(_LONGEST_BUILD // 10, lambda: not vehicle.is_busy)
    (left, top), span = vehicle.cell, range(-_SITE_RADIUS, _SITE_RADIUS + 1)
    nodes = pilot.reach.can_stand(Mover.of(vehicle), [ground.index((left + x, top + y)) for x in span for y in span])
    for node in sorted(nodes, key=lambda node: ground.gap_squared(node, vehicle.node)):
        x, y = ground.cell(node)
        is_free = node == vehicle.node or not ground.field.crowd[node]
        if is_free and world.is_clear_site(building, (x - (width - 1) // 2, y - (height - 1) // 2)):
            if node != vehicle.node:
                walking.go(pilot, vehicle, node)
            pilot.give(Order("deploy", who=vehicle.name), f"deploy {named(vehicle)} at {cell_words(vehicle.cell)}")
            if not vehicle.alive:
                return
            break
    raise StuckError(f"{named(vehicle)} finds no room to deploy")


def raise_army(pilot: Pilot) -> None:
    """Spend on the sturdiest troops that can be had for the money."""
    house = pilot.world.player
    types = [each for each in catalogue(pilot, house, Kind.UNIT, Kind.INFANTRY) if each.weapons]
    plans = filter(None, (bill(pilot, house, each) for each in types if each.gait == WALKS))
    best = max((steps[-1] for steps in plans if len(steps) <= _LONGEST_BILL), key=_worth, default=None)
    if best is None:
        raise StuckError("the player can raise no more troops")
    make(pilot, house, best, _SQUAD)


def _worth(stats: Stats) -> float:
    weapon = stats.weapons[0]
    return stats.type.strength * weapon.damage * weapon.burst * min(weapon.warhead.verses) / weapon.reload
