"""What the tactics share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain

from openrts.analysis.solve.player import access, forces, routes, walking
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.words import located
from openrts.scenario import Kind
from openrts.sim.play.view import WALKS, ActorView, Stats

Done = Callable[[], bool]
"""Whether the event that is being pursued has come about."""

LONGEST_WAIT = 9_000
STRAGGLERS = 450  # frames to wait for what is in the air, in a transport or off the map
MOST_ROUNDS = 12
MOST_TARGETS, _MOST_COMPARED = 3, 12
NEAR = 3  # cells: well inside what the game takes for near a waypoint


def nearest(pilot: Pilot, actors: list[ActorView]) -> list[ActorView]:
    first = pilot.forces()[:1]
    return sorted((each for each in actors if each.on_map), key=lambda each: sum(map(each.distance_squared, first)))


def on_any(pilot: Pilot, targets: list[ActorView], act: Callable[[ActorView], object]) -> None:
    """Try the few that are easiest to get near."""
    targets, army = nearest(pilot, targets), forces.main_body(forces.army(pilot))
    if len(targets) > 1 and army and army[0].gait == WALKS and not pilot.fights_are_free:
        targets = sorted(
            targets[:_MOST_COMPARED],
            key=lambda each: routes.cost_to(pilot, army[0], each.node, 2 * NEAR) * pilot.whim(each),
        )
    pilot.first_that_works(
        [partial(act, each) for each in targets[:MOST_TARGETS]], "nothing on the map carries its tag"
    )


def capture(pilot: Pilot, target: ActorView) -> None:
    def fits(stats: Stats) -> bool:
        return stats.engineer and target.stats.flag("Capturable") if target.stats.is_building else stats.thief

    errand = access.walk_in(pilot, target, fits)
    errand.run(
        lambda soldier: walking.visit(pilot, soldier, target, "capture"), nobody_can(pilot, fits, target, "capture")
    )


def nobody_can(pilot: Pilot, fits: access.Fit, target: ActorView, verb: str) -> str:
    """Say why nobody can walk into an object: there is nobody of the right kind, or he has no way there."""
    owned = (each.stats for house in pilot.houses() for each in house.actors.values())
    buildable = (each for house in pilot.houses() for each in pilot.trees.of(house).buildable(Kind.INFANTRY))
    if able := next(filter(fits, chain(owned, buildable)), None):
        return f"no {able.type.name} can get to {located(target)}"
    is_shut = target.stats.is_building and not target.stats.flag("Capturable")
    why = ", which is Capturable=no" if is_shut else ""
    return f"the player neither has nor can train anybody who can {verb} {located(target)}{why}"
