"""What the tactics share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from openrts.analysis.solve import access, walking
from openrts.analysis.solve.groups import roll_call
from openrts.analysis.solve.pilot import Pilot
from openrts.sim.play.view import ActorView

Done = Callable[[], bool]
"""Whether the event that is being pursued has come about."""

LONGEST_WAIT = 9_000
STRAGGLERS = 450  # frames to wait for what is in the air, in a transport or off the map
MOST_ROUNDS = 12
MOST_TARGETS = 3
NEAR = 3  # cells: well inside what the game takes for near a waypoint


def nearest(pilot: Pilot, actors: list[ActorView]) -> list[ActorView]:
    forces = pilot.forces()[:1]
    return sorted((each for each in actors if each.on_map), key=lambda each: sum(map(each.distance_squared, forces)))


def on_any(pilot: Pilot, targets: list[ActorView], act: Callable[[ActorView], object]) -> None:
    attempts = [partial(act, each) for each in nearest(pilot, targets)[:MOST_TARGETS]]
    pilot.first_that_works(attempts, "nothing on the map carries its tag")


def capture(pilot: Pilot, target: ActorView) -> None:
    errand = access.walk_in(pilot, target, lambda each: each.engineer if target.stats.is_building else each.thief)
    otherwise = f"the player has nobody who can capture {roll_call([target])}"
    errand.run(lambda soldier: walking.visit(pilot, soldier, target, "capture"), otherwise)
