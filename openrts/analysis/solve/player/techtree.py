"""What a house could build, and what it would have to build first."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from openrts.scenario import Kind
from openrts.sim.play.view import GameView, HouseView, Stats, makes

Bill = tuple[Stats, ...]
"""What to build, in order."""


def is_yard(stats: Stats) -> bool:
    return stats.type.factory is Kind.STRUCTURE


def price(bill: Bill) -> int:
    return sum(each.type.cost for each in bill)


class TechTree:
    """The tree of one house, as it grows from one set of standing buildings."""

    def __init__(self, world: GameView, house: HouseView, standing: frozenset[Stats], sides: frozenset[int]) -> None:
        self._world = world
        self._house = house
        self._standing = standing
        self._sides = sides  # A yard builds for the side that it was made for, whoever owns it.
        self._bills: dict[Stats, Bill | None] = {}
        self._types: dict[Kind, list[Stats]] = {}
        self._buildable: dict[Kind, list[Stats]] = {}

    def types(self, kind: Kind) -> list[Stats]:
        """Return the types that the house's side and tech level allow, cheapest first."""
        if kind not in self._types:
            world, rules = self._world, self._world.scenario.rules
            sides = {(rules.countries.at(each) or "").lower() for each in self._sides}
            allowed = [each for each in rules.types(kind) if each.owners and self._may_have(each.id, kind)]
            is_open = kind is not Kind.STRUCTURE or world.catalogue.mechanics.countries_build
            own = [each for each in allowed if is_open or sides & {*map(str.lower, each.owners)}]
            self._types[kind] = [world.catalogue.stats(each.id, kind) for each in sorted(own, key=lambda t: t.cost)]
        return self._types[kind]

    def buildable(self, *kinds: Kind) -> list[Stats]:
        """Return the types that the tree leads to."""
        for kind in kinds:
            if kind not in self._buildable:
                self._buildable[kind] = [each for each in self.types(kind) if self.bill(each)]
        return [each for kind in kinds for each in self._buildable[kind]]

    def bill(self, stats: Stats) -> Bill | None:
        """Return what to build to end with this type, or None if the tree doesn't lead there."""
        if stats not in self._bills:
            self._bills[stats] = self._plan(stats, (), frozenset())
        return self._bills[stats]

    def _may_have(self, name: str, kind: Kind) -> bool:
        return self._world.is_licensed(self._house, self._world.catalogue.stats(name, kind))

    def _plan(self, wanted: Stats, planned: Bill, pending: frozenset[Stats]) -> Bill | None:
        if wanted in pending or not self._may_have(wanted.id, wanted.kind):
            return None
        for fits in self._requirements(wanted):
            if not any(map(fits, (*self._standing, *planned))):
                plans = (
                    self._plan(each, planned, pending | {wanted}) for each in self.types(Kind.STRUCTURE) if fits(each)
                )
                if (found := next(filter(None, plans), None)) is None:
                    return None
                planned = found
        return (*planned, wanted)

    def _requirements(self, wanted: Stats) -> Iterator[Callable[[Stats], bool]]:
        """Each is a test of a building."""
        yield lambda each: makes(each, wanted)
        host = wanted.type.section.get_str("PowersUpBuilding")
        for needed in filter(None, (*wanted.type.prerequisites, host)):
            yield _one_of(self._world.any_of(needed.upper()))


def _one_of(names: list[str]) -> Callable[[Stats], bool]:
    return lambda each: each.id.upper() in names


class TechTrees:
    """This remembers each tree, as working one out takes longer than a glance at the game."""

    def __init__(self, world: GameView) -> None:
        self._world = world
        self._trees: dict[tuple[str, object, object], TechTree] = {}

    def of(self, house: HouseView) -> TechTree:
        """A vehicle that deploys into a construction yard counts as one."""
        standing: set[Stats] = set()
        sides: set[int] = set()
        for actor in house.actors.values():
            if actor.stats.is_building:
                standing.update((actor.stats, *actor.upgrades))
                sides.update([actor.acts_like] if is_yard(actor.stats) else ())
            elif actor.on_map and (building := self.deployed(actor.stats)) and is_yard(building):
                standing.add(building)
                sides.add(actor.acts_like)
        basis = frozenset(standing), frozenset(sides or [house.acts_like])
        if (key := (house.name, basis, self._world.licences(house))) not in self._trees:
            self._trees[key] = TechTree(self._world, house, *basis)
        return self._trees[key]

    def deployed(self, vehicle: Stats) -> Stats | None:
        name = vehicle.type.deploys_into
        return self._world.catalogue.stats(name, Kind.STRUCTURE) if name else None
