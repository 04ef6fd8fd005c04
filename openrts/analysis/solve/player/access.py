"""Getting the right object to the right side of the map: finding or making it, mending bridges, and ferrying it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from openrts.analysis.solve.player import building, fighting, walking
from openrts.analysis.solve.player.battle import can_get_at
from openrts.analysis.solve.player.pilot import Pilot, StuckError, commands
from openrts.analysis.solve.player.reach import Mover, breaks_walls
from openrts.analysis.solve.player.recruiting import doorstep, is_at_limit
from openrts.analysis.solve.player.style import Care
from openrts.analysis.solve.player.techtree import price
from openrts.analysis.solve.player.words import named
from openrts.scenario import Kind
from openrts.sim.play.view import LEPTONS, WALKS, ActorView, HouseView, Stats, carries

Fit = Callable[[Stats], object]
Able = Callable[[Mover], object]
Task = Callable[[ActorView], object]
Attempt = Callable[[], object]

_MOST_CANDIDATES, _MOST_STARTS = 3, 12
_LANDING_RADIUS = 60
_HUG = 5**2
_UNLOADING, _POWER_CUT = 450, 150


class Errand:
    """Something for one object to do near a node. `fits` says which types can, and `able` from where."""

    def __init__(
        self,
        pilot: Pilot,
        node: int,
        fits: Fit,
        able: Able,
        houses: list[HouseView] | None = None,
        only: list[ActorView] | None = None,
    ) -> None:
        self._pilot = pilot
        self._node = node
        self._fits = fits
        self._able = able
        self._houses = [house for house in pilot.houses() if houses is None or house in houses]
        self._only = only  # if no other object will do

    def run(self, task: Task, otherwise: str) -> None:
        """By the simplest means that works."""
        attempts = chain(self.directly(task), self._over_a_bridge(task, otherwise), self._by_ferry(task, otherwise))
        self._pilot.first_that_works(attempts, otherwise)

    def directly(self, task: Task) -> Iterator[Attempt]:
        able = [actor for actor in self._at_hand() if self._able(Mover.of(actor))]
        for actor in able[:_MOST_CANDIDATES]:
            yield partial(self._do, partial(self._ready, actor), task)
        for house, mover in islice(((house, each) for house, each in self._buildable() if self._able(each)), 2):
            yield partial(self._do, partial(self._build, house, mover.stats), task)

    def _do(self, obtain: Callable[[], ActorView], task: Task) -> None:
        """A soldier who falls in the army's fighting is replaced, where an unarmed one makes the try fail.

        A bridge that falls before him is mended, and a firestorm wall that rises is brought down.
        """
        pilot, ground, actor = self._pilot, self._pilot.world.ground, obtain()
        for _ in range(_MOST_STARTS):
            fallen = set(ground.fallen)
            try:
                task(actor)
            except StuckError:
                is_mended = bool(ground.fallen - fallen) and mend_a_bridge(pilot, actor.node)
                is_mended = is_mended or (actor.alive and self._is_walled_off(actor) and _lower_firestorm(pilot))
                is_a_casualty = pilot.care > Care.NONE and actor.strength <= 0 and actor.stats.weapons
                others = (each for each in self._at_hand() if each.on_map and (is_mended or each.stats.weapons))
                other = next((each for each in others if self._able(Mover.of(each))), None)
                if not (is_mended or is_a_casualty) or other is None:
                    raise
                actor = other
            else:
                return
        raise StuckError(f"{named(actor)} is not the first to be lost on the way", by_force=True)

    def _is_walled_off(self, actor: ActorView) -> bool:
        """A firestorm wall may hug the place so closely that it seems to be within arm's length from outside."""
        gap = partial(self._pilot.world.ground.gap_squared, self._node)
        sections = (each for house in _shielded(self._pilot) for each in house.owned_with("FirestormWall"))
        return not self._able(Mover.of(actor)) or any(gap(each.node) < min(gap(actor.node), _HUG) for each in sections)

    def _at_hand(self) -> list[ActorView]:
        """One of each type in each region, the most expendable and then the nearest first."""
        pilot, ground = self._pilot, self._pilot.world.ground
        forces = set(pilot.forces())
        owned = [each for house in self._houses for each in house.actors.values()] if self._only is None else self._only
        fit = [each for each in owned if each.gait and (each.carrier or each) in forces and self._fits(each.stats)]
        fit.sort(
            key=lambda each: (
                each.house is not pilot.world.player,
                each in pilot.spared,
                not each.weapons,
                ground.gap_squared(Mover.of(each).node, self._node) // max(each.speed, 1) ** 2,
            )
        )
        distinct: dict[object, ActorView] = {}
        for actor in fit:
            distinct.setdefault((actor.stats, pilot.reach.region(Mover.of(actor))), actor)
        return list(distinct.values())

    def _buildable(self) -> Iterator[tuple[HouseView, Mover]]:
        pilot = self._pilot
        for house in self._houses if self._only is None else ():
            tree = pilot.trees.of(house)
            types = tree.buildable(Kind.INFANTRY, Kind.UNIT, Kind.AIRCRAFT)
            fit = [each for each in types if each.gait and self._fits(each) and not is_at_limit(house, each)]
            for stats in sorted(fit, key=lambda each: price(tree.bill(each) or ())):
                if mover := doorstep(pilot, house, stats):
                    yield house, mover

    def _build(self, house: HouseView, stats: Stats) -> ActorView:
        made = building.make(self._pilot, house, stats)
        if not made:
            raise StuckError(f"the new {stats.type.name} is lost at once", by_force=True)
        return made[0]

    def _ready(self, actor: ActorView) -> ActorView:
        if actor.carrier:
            unload(self._pilot, actor.carrier)
        return actor

    def _over_a_bridge(self, task: Task, otherwise: str) -> Iterator[Attempt]:
        def attempt() -> None:
            while mend_a_bridge(self._pilot, self._node) or _lower_firestorm(self._pilot):
                if attempts := list(self.directly(task)):
                    return self._pilot.first_that_works(attempts, "")
            raise StuckError(f"{otherwise}, and no bridge that can be mended leads there")

        movers = [*map(Mover.of, self._at_hand()), *(mover for _, mover in self._buildable())]
        is_cut_off = movers and not any(self._able(each) for each in movers if each.stats.gait == WALKS)
        if is_cut_off and (self._pilot.world.ground.fallen or _shielded(self._pilot)):
            yield attempt

    def _by_ferry(self, task: Task, otherwise: str) -> Iterator[Attempt]:
        riders = [(partial(self._ready, each), Mover.of(each)) for each in self._at_hand()]
        riders += [(partial(self._build, house, each.stats), each) for house, each in islice(self._buildable(), 3)]
        riders.sort(key=lambda rider: rider[1].stats.kind is not Kind.INFANTRY)
        for obtain, mover in riders[:_MOST_CANDIDATES]:
            if not self._able(mover) and (landings := self._landings(mover.stats)):
                yield partial(self._ferry, obtain, mover, landings, task, otherwise)

    def _landings(self, rider: Stats) -> list[int]:
        """Places from which the rider could do it, nearest first, and not so near that the transport is shot down."""
        ground, regions = self._pilot.world.ground, self._pilot.reach.regions(rider.graph)
        (left, top), span = ground.cell(self._node), range(-_LANDING_RADIUS, _LANDING_RADIUS + 1, 3)
        nodes = [node for x in span for y in span if regions[node := ground.index((left + x, top + y))]]
        samples = {regions[node]: node for node in nodes}
        good = {region for region, node in samples.items() if self._able(Mover(rider, node))}
        free = (node for node in nodes if regions[node] in good and not ground.field.building[node])
        return sorted(free, key=lambda node: abs(ground.gap_squared(node, self._node) - 36))

    def _ferry(
        self, obtain: Callable[[], ActorView], start: Mover, landings: list[int], task: Task, otherwise: str
    ) -> None:
        pilot, reach = self._pilot, self._pilot.reach

        def carry(transport: ActorView) -> None:
            rider = obtain()
            if not reach.can_touch(Mover.of(rider), transport) or transport.is_flying:
                walking.go(pilot, transport, rider.node, radius=2)
            walking.visit(pilot, rider, transport, "enter")
            walking.go(pilot, transport, next(iter(reach.can_stand(Mover.of(transport), landings)), landings[0]))
            unload(pilot, transport)
            task(rider)

        def serves(mover: Mover) -> bool:
            return reach.gets_near(mover, start.node, 3) and bool(reach.can_stand(mover, landings))

        transports = Errand(pilot, start.node, lambda stats: _carries(stats, start.stats), serves)
        pilot.first_that_works(transports.directly(carry), f"{otherwise}, and he has no transport that can get there")


def _carries(transport: Stats, rider: Stats) -> bool:
    if transport.roles.carries_vehicles:
        return carries(transport, rider)
    if rider.kind is Kind.INFANTRY:
        return transport.seats > 0 and not transport.flag("Carryall")
    return rider.kind is Kind.UNIT and (transport.flag("Carryall") or transport.flag("IsVehicleTransport"))


def unload(pilot: Pilot, transport: ActorView) -> None:
    pilot.charges += [transport, *transport.passengers]
    pilot.command("unload", [transport], f"unload {named(transport)}", is_routine=False)
    with pilot.occupying([transport]):
        if not pilot.wait(_UNLOADING, lambda: not transport.passengers):
            raise StuckError(f"{named(transport)} can't unload")


def walk_in(pilot: Pilot, target: ActorView, fits: Fit, houses: list[HouseView] | None = None) -> Errand:
    return Errand(pilot, target.node, fits, lambda mover: pilot.reach.can_touch(mover, target), houses)


def mend_a_bridge(pilot: Pilot, towards: int) -> bool:
    """Send an engineer to the hut of a fallen bridge, the nearest to a node first. Say whether there was one."""
    world, ground = pilot.world, pilot.world.ground
    huts = [each for each in world.actors.values() if each.on_map and each.stats.flag("BridgeRepairHut")]
    huts, fallen = [hut for hut in huts if world.fallen_bridges_near(hut.cell)], ground.fallen
    huts.sort(key=lambda hut: ground.gap_squared(hut.node, towards))

    def attempts(hut: ActorView) -> Iterator[Attempt]:
        errand = walk_in(pilot, hut, lambda stats: stats.engineer)
        return errand.directly(lambda engineer: walking.visit(pilot, engineer, hut, "capture"))

    found = list(islice(chain.from_iterable(map(attempts, huts)), _MOST_CANDIDATES))
    if found:
        pilot.first_that_works(found, "")
    return bool(fallen - ground.fallen)


def _shielded(pilot: Pilot) -> list[HouseView]:
    return [each for each in pilot.world.houses.values() if each.firestorm and not commands(pilot.world, each)]


def _lower_firestorm(pilot: Pilot) -> bool:
    """Cut the power of each house whose firestorm wall is up, and say whether that brought one down.

    The wall swallows shots, so the plants outside it are the ones to go for.
    """
    houses = _shielded(pilot)

    def has_fallen() -> bool:
        return not all(each.firestorm for each in houses)

    plants = [each for house in houses for each in house.buildings() if each.power > 0 and each not in pilot.vital]
    soldiers = [Mover.of(each) for each in fighting.fighters(pilot) if each.gait == WALKS]
    plants = [each for each in plants if any(pilot.reach.can_touch(mover, each) for mover in soldiers)] or plants
    return bool(plants) and fighting.destroy(pilot, plants, has_fallen) and pilot.wait(_POWER_CUT, has_fallen)


def find_wall_breaker(pilot: Pilot, node: int | None = None) -> None:
    """See that the player has something that can bring down a wall or a bridge: anywhere, or at a node."""

    def able(mover: Mover) -> bool:
        reach = max(each.range for each in mover.stats.weapons) // LEPTONS
        return node is None or pilot.reach.gets_near(mover, node, reach)

    errand = Errand(pilot, node or 0, lambda stats: breaks_walls(stats.weapons), able)
    errand.run(lambda _: None, "the player has nothing that can break it")


def come_within_range(pilot: Pilot, target: ActorView, houses: list[HouseView] | None = None) -> None:
    """See that the player has something that can get at it."""

    def able(mover: Mover) -> bool:
        return pilot.reach.can_hit(mover, mover.stats.weapons, target)

    def check(actor: ActorView) -> None:
        if target.alive and not can_get_at(pilot, actor, target):
            raise fighting.out_of_reach([target])

    errand = Errand(pilot, target.node, lambda stats: stats.weapons, able, houses)
    try:
        errand.run(check, "")
    except StuckError as failure:
        raise StuckError(str(fighting.out_of_reach([target])), by_force=failure.by_force) from None
