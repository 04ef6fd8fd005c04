"""Standing in for a fight: at a price where the player would plainly win it, or for free to test the logic alone."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from openrts.analysis.solve.player import forces, routes
from openrts.analysis.solve.player.battle import Gunnery, can_get_at, radius_for, works_by_hand
from openrts.analysis.solve.player.odds import force_of, frames_to_destroy, odds_against
from openrts.analysis.solve.player.pilot import Condition, Pilot, StuckError
from openrts.analysis.solve.player.words import odds_words, roll_call, squad_words
from openrts.formats.play import Order
from openrts.sim.play.view import LEPTONS, WALKS, ActorView
from openrts.triggers.trace import game_time

PLAIN_ODDS = 1.5  # By the square law, the winner at these odds keeps three quarters of his force.
_LONGEST_WALK = 30  # The squad has to be within so many cells of where it would fire from.
_LONGEST_FIGHT = 9_000
_UNKNOWN_RATE = 0.5  # A unit whose weapon the rules don't describe is taken to do this damage in a frame.


class Forecast(NamedTuple):
    """How a fight would go."""

    squad: list[ActorView]
    foes: list[ActorView]
    odds: float
    frames: float  # This is the time to walk there and to do the damage.

    @property
    def is_plain(self) -> bool:
        return self.odds >= PLAIN_ODDS and self.frames <= _LONGEST_FIGHT


def forecast(pilot: Pilot, squad: list[ActorView], target: ActorView) -> Forecast | None:
    """Weigh those of the squad who have an open way to the target against all who would fire at them on that way."""
    able = [each for each in squad if can_get_at(pilot, each, target)]
    ways = {each.stats: _open_way(pilot, each, target) for each in reversed(able)}
    able = [each for each in able if ways[each.stats] is not None]
    if not able:
        return None
    lead = max(able, key=lambda each: each.strength)
    way, gunnery = ways[lead.stats] or [], Gunnery(pilot)
    squad = forces.with_friends(pilot, [each for each in squad if each in able or each.stats not in ways])
    defenders = list(dict.fromkeys([target, *forces.threats(pilot, squad), *routes.watchers(pilot, lead, way)]))
    foes = [target, *(foe for foe in defenders[1:] if any(gunnery.can_engage(each, foe) for each in squad))]
    is_mined = any(works_by_hand(each, target) for each in able)
    unknown = _UNKNOWN_RATE * sum(not each.stats.weapons for each in able)
    firing = frames_to_destroy(force_of(squad), force_of(foes[is_mined:]), least_rate=unknown)
    walking = max(len(ways[each.stats] or ()) * LEPTONS / max(each.speed, 1) for each in able)
    return Forecast(
        [lead, *(each for each in squad if each is not lead)], foes, odds_against(squad, defenders), walking + firing
    )


def _open_way(pilot: Pilot, unit: ActorView, target: ActorView) -> list[int] | None:
    ground = pilot.world.ground
    if unit.gait != WALKS:
        return [target.node] * math.isqrt(ground.gap_squared(unit.node, target.node))
    cost = ground.graph(unit.graph).built_cost
    way = pilot.reach.route(unit.graph, cost, unit.node, target.node, radius_for(unit, target))
    return way if way is not None and len(way) <= _LONGEST_WALK else None


def assume(pilot: Pilot, fight: Forecast, until: Condition) -> None:
    """Let the fight's time pass, and then destroy the foes. Those who attack meanwhile are fought for real."""
    frames, squad = math.ceil(fight.frames), fight.squad
    with pilot.occupying((), alone=True):
        pilot.wait(frames, lambda: until() or not any(each.on_map for each in fight.foes))
    foes = [each for each in fight.foes if each.on_map]
    if until() or not foes:
        return
    if not (left := [each for each in squad if each in pilot.forces() and can_get_at(pilot, each, foes[0])]):
        raise StuckError(f"{squad_words(squad)} can't destroy {roll_call(foes)}", by_force=True)
    terms = "unopposed" if fight.odds == math.inf else f"at odds of {odds_words(fight.odds)}"
    words = f"{squad_words(squad)} destroy{'s' * (len(squad) == 1)} {roll_call(foes)}, {terms}, in {game_time(frames)}"
    if not left[0].stats.weapons:
        words += f", if {left[0].label} is armed, which these rules don't say"
    pilot.give(Order("destroy", who=pilot.names(foes), by=left[0].name), words)


def strike(pilot: Pilot, attackers: Sequence[ActorView], targets: list[ActorView]) -> None:
    """Destroy at once, and for free, as many of the targets as one of the attackers can get at."""
    options = ((each, [target for target in targets if can_get_at(pilot, each, target)]) for each in attackers)
    attacker, prey = max(options, key=lambda option: len(option[1]))
    order = Order("destroy", who=pilot.names(prey), by=attacker.name)
    pilot.give(order, f"the player's forces destroy {roll_call(prey)}")


def protect(pilot: Pilot) -> None:
    """This duty makes the player's charges proof against harm, for a sketch that asks only what the logic wants."""
    names = (each.order.who for each in pilot.given if each.order.do == "protect")
    safe = {name for who in names for name in (who if isinstance(who, tuple) else (who,))}
    exposed = [each for each in pilot.charges if each.on_map and each.name not in safe and not pilot.is_hostile(each)]
    if exposed:
        pilot.give(Order("protect", who=pilot.names(exposed)), f"{roll_call(exposed)} come to no harm")
