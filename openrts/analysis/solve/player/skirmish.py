"""Settling one fight. This is the one place that decides whether a fight is played or assumed.

A fight is played by one tactic after another from the same moment, as a person reloads a save, and the best is kept.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from openrts.analysis.solve.player import forces, standins
from openrts.analysis.solve.player.battle import Battle, Gunnery, Tactic, rate_against, reach_of, works_by_hand
from openrts.analysis.solve.player.odds import worth
from openrts.analysis.solve.player.pilot import Condition, GameOverError, Pilot, Position, StuckError
from openrts.analysis.solve.player.words import located, squad_words
from openrts.sim.play.view import ActorView

_HERO = 5  # What must not be lost counts for so many times its price.
_DISASTER = 1_000_000
# No other tactic is tried once the losses are this small beside the enemy's.
_GOOD_ENOUGH, _GOOD_ENOUGH_WITH_A_BASE = 0.03, 0.45
_LARGE = 14  # A squad of more units than this has only the simplest tactics.


def settle(pilot: Pilot, squad: list[ActorView], target: ActorView, until: Condition, *, is_replaceable: bool) -> None:
    """Destroy the target and whoever joins in, or at least hurt them. Raises StuckError if nothing does."""
    start, reckoning = pilot.position(), _Reckoning(pilot, squad, target)
    estimate = standins.estimate(pilot, squad, target) if pilot.may_stand_in else None
    good_enough = _GOOD_ENOUGH_WITH_A_BASE if is_replaceable else _GOOD_ENOUGH
    best: tuple[float, Position] | None = None
    ending = ""
    for tactic in list(_tactics(pilot, squad, target)):
        try:
            Battle(pilot, squad, target, tactic).play(until)
        except GameOverError:
            if pilot.has_arrived:
                raise
            ending = pilot.ending()
        else:
            if (price := reckoning.price(done=bool(until()))) <= good_enough:
                return
            if price < (best[0] if best else math.inf):
                best = price, pilot.position()
        pilot.go_back(start)
        if estimate and estimate.is_plain:
            break
    if estimate and estimate.is_plain:
        standins.assume(pilot, estimate, until)
    elif best and best[0] < _DISASTER / 100_000:
        pilot.go_back(best[1])
    else:
        failure = f"{squad_words(squad)} can't destroy {located(target)}"
        raise StuckError(f"{failure}: {ending}" if ending else failure, by_force=True)


class _Reckoning:
    """What both sides had before a fight."""

    def __init__(self, pilot: Pilot, squad: list[ActorView], target: ActorView) -> None:
        self._pilot = pilot
        self._target = target
        self._ours = {each: worth(each) for each in (*squad, *pilot.charges) if each.alive and each is not target}
        self._theirs = {each: worth(each) for each in (target, *forces.enemies(pilot))}
        self._vital = pilot.vital & self._ours.keys()

    def price(self, *, done: bool) -> float:
        """Return what has been lost since for each credit of harm done."""
        pilot = self._pilot
        lost = sum(
            max(before - worth(each), 0) * (_HERO if each in pilot.spared else 1) for each, before in self._ours.items()
        )
        lost += _DISASTER * sum(not each.alive and each.strength <= 0 for each in self._vital)
        harm = sum(before - worth(each) * pilot.is_opposed(each) for each, before in self._theirs.items())
        harm += self._theirs[self._target] * done
        if harm <= 0:
            return math.inf
        is_finished = done or not self._target.on_map or not pilot.is_opposed(self._target)
        return lost / harm if is_finished else 2 * lost / harm + _GOOD_ENOUGH_WITH_A_BASE


def _tactics(pilot: Pilot, squad: list[ActorView], target: ActorView) -> Iterator[Tactic]:
    """Yield the tactics that differ for this squad, the likeliest first."""
    seen = set()
    for tactic in _all_tactics(pilot, squad, target):
        if tactic.openers and tactic not in seen:
            seen.add(tactic)
            yield tactic


def _all_tactics(pilot: Pilot, squad: list[ActorView], target: ActorView) -> Iterator[Tactic]:
    gunnery = Gunnery(pilot)
    able = [each for each in squad if gunnery.can_engage(each, target) or not each.ammo]
    able = able or [each for each in squad if rate_against(each, target)]
    heroes = tuple(each for each in squad if each in pilot.spared)
    armed = tuple(each for each in able if each.stats.weapons)
    troops = tuple(each for each in armed if each not in heroes)
    outranging = tuple(each for each in armed if reach_of(each, target) > target.ground_range > 0)
    if not target.gait:
        yield Tactic(outranging)
    yield Tactic(troops, reserves=heroes)
    yield Tactic(armed, falls_back_at=0.5)
    if not target.gait:
        yield Tactic(outranging, flanks=True)
    if len(squad) > _LARGE:
        return
    yield Tactic(armed)
    yield Tactic(outranging)
    yield from (Tactic((each,)) for each in able if works_by_hand(each, target))
    if not armed:
        return
    longest = max(armed, key=lambda each: (reach_of(each, target), each.speed, each.strength))
    sturdiest = max(armed, key=lambda each: each.strength * rate_against(each, target))
    yield Tactic((longest,), lures=True)
    yield Tactic((sturdiest,))
    yield Tactic(armed, falls_back_at=1)
    yield Tactic((longest,), flanks=True, lures=True)
    yield Tactic(armed, flanks=True)
    yield Tactic((max(armed, key=lambda each: (each.speed, each.strength)),), lures=True, falls_back_at=1)
