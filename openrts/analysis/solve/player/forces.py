"""Who can fight for the player, who fights against him, and who is under fire."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from openrts.analysis.solve.player.lookout import find_threats
from openrts.analysis.solve.player.odds import is_harmless, worth
from openrts.analysis.solve.player.pilot import Pilot, Save, commands
from openrts.sim.play.view import AIR, LEPTONS, ActorView, Stats, TeamView

_CHASE = 4 * LEPTONS  # An enemy who is after a unit threatens it from so much further off.
_SAVE_GAP, _MOST_SAVES = 300, 24
_OWN = 2  # What the player has counts for so many times what the enemy has, and what he must not lose so many more.
_CROWD = 10 * LEPTONS  # Those within this of one unit count as being with it.


def army(pilot: Pilot) -> list[ActorView]:
    """Return the player's armed units, but for those that a script is moving."""
    if "army" not in pilot.seen:
        units = (each for each in pilot.forces() if each.stats.gait and not is_miner(each.stats))
        armed = (
            each
            for each in units
            if each.stats.weapons or (pilot.may_stand_in and pilot.reach.may_be_armed(each.stats))
        )
        pilot.seen["army"] = [each for each in armed if is_free(each)]
    return pilot.seen["army"]


def is_miner(stats: Stats) -> bool:
    return stats.harvester or stats.roles.slaver


def is_free(actor: ActorView) -> bool:
    """Say whether it has come onto the map, and no script is taking it anywhere."""
    return bool(actor.locked) and not (actor.team and actor.goal)


def with_friends(pilot: Pilot, squad: list[ActorView]) -> list[ActorView]:
    """Return the squad with the allied troops beside it, who take no orders but will join in a fight."""
    near = pilot.world.near(squad[0], _CROWD) if squad else ()
    others = (each for each in near if each.gait and each.weapons and not commands(pilot.world, each.house))
    return [*squad, *(each for each in others if each.foes and not pilot.is_hostile(each))]


def enemies(pilot: Pilot) -> list[ActorView]:
    """Return all that may shoot at the player's side, or at what it has to protect."""
    if "enemies" not in pilot.seen:
        sides = sum({each.house.bit for each in pilot.charges} | {house.bit for house in pilot.houses()})
        bodies, actors = pilot.bodies(), pilot.world.actors
        is_awake = (bodies["on_map"] > 0) & (bodies["scan_range"] + bodies["target"] > 0)
        is_armed = bodies["ground_range"] + bodies["air_range"] > 0
        slots = np.flatnonzero(is_awake & is_armed & (bodies["foes"] & sides > 0)).tolist()
        pilot.seen["enemies"] = [
            actors[slot] for slot in slots if pilot.is_hostile(actors[slot]) and _is_deadly(actors[slot])
        ]
    return pilot.seen["enemies"]


def save(pilot: Pilot) -> None:
    """Save the game, unless that was done just now or the player is under fire."""
    if pilot.fights_are_free or (
        pilot.saves and 0 <= pilot.frame - pilot.saves[-1].position.snapshot.frame < _SAVE_GAP
    ):
        return
    if not all(each.alive for each in pilot.vital) or threats(pilot, army(pilot), margin=0):
        return
    ours = sum(worth(each) * (_OWN if each in pilot.vital else 1) for each in pilot.forces())
    theirs = sum(worth(each) for each in {*enemies(pilot), *pilot.quarry})
    pilot.saves.append(Save(_OWN * ours - theirs, pilot.position()))
    if len(pilot.saves) > _MOST_SAVES:
        pilot.saves[:-4] = pilot.saves[:-4:2]


def threats(pilot: Pilot, prey: Sequence[ActorView], margin: int = LEPTONS) -> dict[ActorView, ActorView]:
    """Return each enemy who has some of the prey in range, or soon will, with the nearest of them."""
    bodies, actors = pilot.bodies(), pilot.world.actors
    found = np.empty((len(bodies), 2), np.int64)
    count = find_threats(bodies, np.array([each.slot for each in prey], np.int64), margin, _CHASE, AIR, found)
    pairs = ((actors[slot], prey[at]) for slot, at in found[:count].tolist())
    return {foe: victim for foe, victim in pairs if pilot.is_hostile(foe) and (not foe.weapons or _is_deadly(foe))}


def hunters(pilot: Pilot) -> list[ActorView]:
    """Return the enemy's ground troops who are out to destroy a building that must not be lost."""
    prey = {each.slot for each in pilot.vital if each.stats.is_building}
    troops = (each for each in enemies(pilot) if each.gait and each.locked and not each.is_flying) if prey else ()
    return [each for each in troops if each.target in prey or (each.team and _objective(each.team) in prey)]


def _objective(team: TeamView) -> int:
    return team.objective.slot if team.objective else 0


def _is_deadly(actor: ActorView) -> bool:
    return not all(map(is_harmless, actor.weapons))


def main_body(actors: Sequence[ActorView]) -> list[ActorView]:
    """Return the strongest crowd among the actors, the one in its middle first."""
    if not actors:
        return []
    places = np.array([(each.x, each.y) for each in actors])
    gaps = np.sqrt(((places[:, np.newaxis] - places) ** 2).sum(axis=2)).astype(np.int64)
    nearness = np.maximum(2 * _CROWD - gaps, 0) * (gaps <= _CROWD)
    middle = int((nearness @ np.array([int(worth(each)) for each in actors])).argmax())
    return [actors[middle], *(each for at, each in enumerate(actors) if at != middle and gaps[middle, at] <= _CROWD)]


def crowds(actors: Sequence[ActorView]) -> list[list[ActorView]]:
    """Split the actors into the crowds in which they stand, the strongest first."""
    found, left = [], list(actors)
    while left:
        found.append(crowd := main_body(left))
        left = [each for each in left if each not in crowd]
    return found
