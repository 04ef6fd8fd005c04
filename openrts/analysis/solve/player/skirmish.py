"""Settling one fight. This is the one place that decides whether a fight is played or assumed.

A fight is played by one tactic after another from the same moment, as a person reloads a save, and the best is kept.
"""

from __future__ import annotations

import logging
import math
from collections.abc import Iterator
from itertools import islice

from openrts.analysis.solve.player import forces, standins
from openrts.analysis.solve.player.battle import (
    LARGE_SQUAD,
    Battle,
    Gunnery,
    Tactic,
    rate_against,
    reach_of,
    works_by_hand,
)
from openrts.analysis.solve.player.odds import odds_against, worth
from openrts.analysis.solve.player.pilot import Condition, GameOverError, Pilot, StuckError
from openrts.analysis.solve.player.words import located, squad_words
from openrts.scenario import Kind
from openrts.sim.play.view import ActorView
from openrts.triggers.trace import game_time

_log = logging.getLogger(__name__)

_HERO = 5  # What must not be lost counts for so many times its price.
_DISASTER = 1_000_000
# No other tactic is tried once the losses are this small beside the enemy's.
_GOOD_ENOUGH, _GOOD_ENOUGH_WITH_A_BASE = 0.04, 0.6
_UNFINISHED = 0.05  # This is added to the price of a fight that the target survives.
_WORST_PRICE, _WORST_NEEDLESS_PRICE = 30.0, 1.5  # Beyond the second, it is better to run past a defence.
_SCRATCH = 40
_MOST_IF_REPLACEABLE = 4
_FEW_TACTICS, _FAIR_PRICE = 2, 1.2  # A large or replaceable squad tries no more, once one has had a fair price.


def settle(
    pilot: Pilot, squad: list[ActorView], target: ActorView, until: Condition, *, is_replaceable: bool, is_needed: bool
) -> float:
    """Destroy the target and whoever joins in, or at least hurt them, and return the loss for each credit of harm.

    Raises StuckError if it is not worth it.
    """
    forecast = standins.forecast(pilot, squad, target) if pilot.may_stand_in else None
    is_plain = forecast is not None and forecast.is_plain
    start = pilot.position()
    if forecast and is_plain and forecast.odds < math.inf:
        if _lives_through(pilot, forecast, until):
            return 0
        pilot.go_back(start)
        is_plain = False
    reckoning = _Reckoning(pilot, squad, target)
    tactics = islice(
        _tactics(pilot, squad, target), 1 if is_plain else _MOST_IF_REPLACEABLE if is_replaceable else None
    )
    best, least = None, _WORST_PRICE if is_needed or is_replaceable or target.gait else _WORST_NEEDLESS_PRICE
    _log.debug("        %s %s: %s", game_time(pilot.frame), squad_words(squad), located(target))

    def is_over() -> object:
        return until() or reckoning.lost() > reckoning.most_to_lose or (is_replaceable and reckoning.is_beaten())

    for tried, tactic in enumerate(list(tactics)):
        is_coarse = is_replaceable or len(squad) > LARGE_SQUAD
        if tried >= _FEW_TACTICS and least < (_FAIR_PRICE if is_coarse else _GOOD_ENOUGH * tried):
            break
        try:
            Battle(pilot, squad, target, tactic).play(is_over)
        except GameOverError:
            if pilot.has_arrived:
                raise
        else:
            price = reckoning.price(done=bool(until()))
            _log.debug("            %d openers: %.2f by %s", len(tactic.openers), price, game_time(pilot.frame))
            if price <= (_GOOD_ENOUGH_WITH_A_BASE if is_replaceable and not is_plain else _GOOD_ENOUGH):
                return price
            if price < least:
                best, least = pilot.position(), price
                reckoning.most_to_lose = min(reckoning.most_to_lose, 1.5 * reckoning.lost() + _SCRATCH)
        pilot.go_back(start)
    if forecast and is_plain:
        standins.assume(pilot, forecast, until)
        return 0
    if best is None:
        raise StuckError(f"{squad_words(squad)} can't destroy {located(target)}", by_force=True)
    pilot.go_back(best)
    return least


def _lives_through(pilot: Pilot, fight: standins.Forecast, until: Condition) -> bool:
    """Assume the fight, and say whether the squad and all that must not be lost outlast the time that it takes."""
    vital = [each for each in pilot.vital if each.alive]
    try:
        standins.assume(pilot, fight, until)
    except StuckError:
        return False
    except GameOverError:
        if pilot.has_arrived:
            raise
        return False
    return all(each.strength > 0 for each in vital)


class _Reckoning:
    """What both sides had before a fight."""

    def __init__(self, pilot: Pilot, squad: list[ActorView], target: ActorView) -> None:
        self._pilot = pilot
        self._squad = squad
        self._target = target
        self._ours = {each: worth(each) for each in (*squad, *pilot.charges) if each.alive and each is not target}
        self._theirs = {each: worth(each) for each in (target, *forces.enemies(pilot))}
        self.most_to_lose = _DISASTER / 2  # A try is broken off once it has cost this much.
        self._vital = pilot.vital & self._ours.keys()

    def lost(self) -> float:
        spared = self._pilot.spared
        lost = sum(max(was - worth(each), 0) * (_HERO if each in spared else 1) for each, was in self._ours.items())
        return lost + _DISASTER * sum(each.strength <= 0 for each in self._vital)

    def is_beaten(self) -> bool:
        """Say whether the squad has lost much, and what is left of it is no match for those who fire at it."""
        left = [each for each in self._squad if each.on_map]
        return 2 * len(left) < len(self._squad) and odds_against(left, forces.threats(self._pilot, left)) < 0.7

    def price(self, *, done: bool) -> float:
        """Return what has been lost since for each credit of harm done."""
        pilot, lost = self._pilot, self.lost()
        harm = sum(before - worth(each) * pilot.is_opposed(each) for each, before in self._theirs.items())
        harm += self._theirs[self._target] * done
        if harm <= 0:
            return math.inf
        is_finished = done or not self._target.on_map or not pilot.is_opposed(self._target)
        return lost / harm if is_finished else 1.5 * lost / harm + _UNFINISHED


def _tactics(pilot: Pilot, squad: list[ActorView], target: ActorView) -> Iterator[Tactic]:
    """Yield the tactics that differ for this squad, the likeliest first."""
    seen = set()
    for tactic in _all_tactics(pilot, squad, target):
        tactic = tactic._replace(falls_back_at=0) if len(squad) == 1 and not tactic.lures else tactic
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
    if not armed:
        yield from (Tactic((each,)) for each in able)
        return
    longest = max(armed, key=lambda each: (reach_of(each, target), each.strength, each.speed))
    sturdiest = max(armed, key=lambda each: each.strength * rate_against(each, target))
    if target.gait and len(squad) <= LARGE_SQUAD:
        yield Tactic((longest,), lures=True)
    yield Tactic(armed, falls_back_at=0.5)
    if not target.gait:
        yield Tactic(outranging, flanks=True)
    yield Tactic(tuple(each for each in armed if each.stats.kind is not Kind.INFANTRY))
    yield Tactic(armed)
    yield Tactic(outranging)
    yield from (Tactic((each,)) for each in able if works_by_hand(each, target))
    yield Tactic((longest,), lures=True)
    if len(squad) > LARGE_SQUAD:
        return
    yield Tactic((sturdiest,))
    yield Tactic(armed, falls_back_at=1)
    yield Tactic((longest,), flanks=True, lures=True)
    yield Tactic(armed, flanks=True)
    yield Tactic((max(armed, key=lambda each: (each.speed, each.strength)),), lures=True, falls_back_at=1)
