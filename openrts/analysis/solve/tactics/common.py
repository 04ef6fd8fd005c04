"""What the tactics share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain

from openrts.analysis.solve.player import access, forces, routes, walking
from openrts.analysis.solve.player.pilot import Pilot, StuckError, commands
from openrts.analysis.solve.player.reach import Mover
from openrts.analysis.solve.player.words import located, named
from openrts.scenario import Kind
from openrts.sim.play.view import LEPTONS, WALKS, ActorView, HouseView, Stats, WeaponEffect

Done = Callable[[], bool]
"""Whether the event that is being pursued has come about."""

LONGEST_WAIT = 9_000
STRAGGLERS = 450  # frames to wait for what is in the air, in a transport or off the map
MOST_ROUNDS = 12
MOST_TARGETS = 3
NEAR = 3  # cells: well inside what the game takes for near a waypoint


def nearest(pilot: Pilot, actors: list[ActorView]) -> list[ActorView]:
    first = pilot.forces()[:1]
    return sorted((each for each in actors if each.on_map), key=lambda each: sum(map(each.distance_squared, first)))


def easiest(pilot: Pilot, targets: list[ActorView]) -> list[ActorView]:
    """Sort those that are on the map by how short and safe the way to each is."""
    return list(ways_to(pilot, targets))


def ways_to(pilot: Pilot, targets: list[ActorView]) -> dict[ActorView, float]:
    """Return what the way to each costs, the easiest first. Where fights are free, no way costs anything."""
    targets = nearest(pilot, targets)
    walkers = [each for each in forces.army(pilot) or pilot.forces() if each.gait == WALKS]
    if len(targets) < 2 or not walkers or pilot.fights_are_free:
        return dict.fromkeys(targets, 0)
    costs = routes.costs_to(pilot, forces.main_body(walkers)[0], targets, NEAR)
    return dict(sorted(((each, costs[each] * pilot.whim(each)) for each in targets), key=lambda pair: pair[1]))


def on_any(pilot: Pilot, targets: list[ActorView], act: Callable[[ActorView], object]) -> None:
    """Try the few that are easiest to get near."""
    attempts = [partial(act, each) for each in easiest(pilot, targets)[:MOST_TARGETS]]
    pilot.first_that_works(attempts, "nothing on the map carries its tag")


def capture(pilot: Pilot, target: ActorView) -> None:
    if can_enthrall(pilot, target):
        enthrall(pilot, target)
        return

    def fits(stats: Stats) -> bool:
        return stats.engineer and target.stats.flag("Capturable") if target.stats.is_building else stats.thief

    errand = access.walk_in(pilot, target, fits)
    errand.run(
        lambda soldier: walking.visit(pilot, soldier, target, "capture"), nobody_can(pilot, fits, target, "capture")
    )


def can_enthrall(pilot: Pilot, target: ActorView) -> bool:
    """Say whether the player has or can train somebody who could take the object over by mind control."""
    if not pilot.world.catalogue.mechanics.special_weapons or not target.gait or commands(pilot.world, target.house):
        return False
    buildable = pilot.trees.of(pilot.world.player).buildable(Kind.INFANTRY, Kind.UNIT)
    return any(_controls(each, target) for each in chain((each.stats for each in pilot.forces()), buildable))


def enthrall(pilot: Pilot, target: ActorView) -> None:
    def is_taken() -> bool:
        return commands(pilot.world, target.house)

    def is_in_range(mover: Mover) -> bool:
        return pilot.reach.can_hit(mover, mover.stats.weapons, target)

    def take(controller: ActorView) -> None:
        reach = max(each.range for each in controller.stats.weapons) // LEPTONS
        walking.visit(pilot, controller, target, "attack", is_taken, radius=reach)
        if not is_taken():
            raise StuckError(f"{named(controller)} fails to take {located(target)} over", by_force=True)

    errand = access.Errand(pilot, target.node, lambda stats: _controls(stats, target), is_in_range)
    errand.run(take, f"nobody who can control minds can get at {located(target)}")


def _controls(stats: Stats, target: ActorView) -> bool:
    weapons = (each for each in stats.weapons if each.effect is WeaponEffect.MIND_CONTROL)
    return bool(stats.gait) and any(each.targets & target.stats.armor_bit for each in weapons)


def nobody_can(
    pilot: Pilot, fits: access.Fit, target: ActorView, verb: str, houses: list[HouseView] | None = None
) -> str:
    """Say why nobody can walk into an object: there is nobody of the right kind, or he has no way there."""
    houses = [each for each in pilot.houses() if houses is None or each in houses]
    owned = (each.stats for house in houses for each in house.actors.values())
    buildable = (each for house in houses for each in pilot.trees.of(house).buildable(Kind.INFANTRY))
    if able := next(filter(fits, chain(owned, buildable)), None):
        return f"no {able.type.name} can get to {located(target)}"
    is_shut = target.stats.is_building and not target.stats.flag("Capturable")
    why = ", which is Capturable=no" if is_shut else ""
    return f"the player neither has nor can train anybody who can {verb} {located(target)}{why}"
