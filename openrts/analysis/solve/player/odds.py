"""Estimating who would win a fight, and how long it would take, from weapons, armor and strength."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from openrts.scenario import Kind
from openrts.sim.play.view import LEPTONS, ActorView, Stats, Weapon

_USUAL_RANGE = 5 * LEPTONS
_SHORTEST_RELOAD = 5
_TOKEN_VERSES, _FRAIL = 2, 10  # Where weapons have their own targets, so few percent harm only what is this weak.
_SORTIE = 900  # An aircraft takes about so many frames to fly out, come back and reload.
_LEAST_WORTH = 100
_WRECK = 0.4  # This share of an object's worth stays with it for as long as it lives.


class Group(NamedTuple):
    """Some objects of one type that carry the same weapons."""

    stats: Stats
    weapons: tuple[Weapon, ...]
    number: float
    strength: float  # This is the sum of theirs.

    @classmethod
    def new(cls, stats: Stats, number: float) -> Group:
        return cls(stats, stats.weapons, number, number * stats.type.strength)


Force = list[Group]

# Weapons are slow to hash, so this goes by their identity. Each entry holds them, so that no others can take it.
_rates: dict[tuple[int, Stats, bool], tuple[float, tuple[Weapon, ...]]] = {}
_MOST_RATES = 20_000


def force_of(actors: Iterable[ActorView]) -> Force:
    groups: dict[tuple[Stats, int], Group] = {}
    for actor in actors:
        weapons = actor.weapons if actor.ammo else actor.stats.weapons
        _, _, number, strength = groups.get(key := (actor.stats, id(weapons)), (None, None, 0, 0))
        groups[key] = Group(actor.stats, weapons, number + 1, strength + actor.strength)
    return list(groups.values())


def is_harmless(weapon: Weapon) -> bool:
    warhead = weapon.warhead
    return bool(warhead.pulse or warhead.web_frames or warhead.limpet) or weapon.damage <= 0


def harms(weapon: Weapon, target: Stats, *, flying: bool) -> bool:
    can_aim = weapon.hits_air if flying else weapon.hits_ground
    is_in_earnest = weapon.targets & target.armor_bit and weapon.warhead.verses[target.armor] > _TOKEN_VERSES * (
        target.type.strength > _FRAIL and weapon.targets != -1
    )
    return can_aim and not is_harmless(weapon) and bool(is_in_earnest)


def damage_rate(weapons: tuple[Weapon, ...], target: Stats, *, flying: bool = False) -> float:
    """Return the strength that the best of the weapons takes off a target in one frame."""
    if (key := (id(weapons), target, flying)) not in _rates:
        if len(_rates) > _MOST_RATES:
            _rates.clear()
        best = max((_rate(each, target) for each in weapons if harms(each, target, flying=flying)), default=0)
        _rates[key] = best, weapons
    return _rates[key][0]


def _rate(weapon: Weapon, target: Stats) -> float:
    volley = weapon.burst * max(weapon.damage * weapon.warhead.verses[target.armor] // 100, 1)
    return min(volley, target.type.strength) / max(weapon.reload, weapon.beam, _SHORTEST_RELOAD)


def _group_rate(group: Group, target: Stats, *, by_range: bool) -> float:
    rate = damage_rate(group.weapons, target, flying=target.kind is Kind.AIRCRAFT or target.roles.hovers)
    if rate and group.stats.ammo > 0:
        firing = group.stats.ammo * group.weapons[0].reload
        rate *= firing / (firing + _SORTIE)
    if rate and by_range:
        rate *= min(max(each.range for each in group.weapons) / _USUAL_RANGE, 2.5)
    return rate * group.number


def frames_to_destroy(attackers: Force, targets: Force, *, by_range: bool = False, least_rate: float = 0) -> float:
    """Return how long all the attackers would take if nobody fired back.

    With `by_range`, a weapon counts for more the further it reaches, as it fires first and more of its kind can fire.
    """
    frames = 0.0
    for target in targets:
        rate = sum(_group_rate(each, target.stats, by_range=by_range) for each in attackers) + least_rate
        frames += target.strength / rate if rate else math.inf
    return frames


def odds(ours: Force, theirs: Force, *, least_rate: float = 0) -> float:
    """Return how many times larger their force would have to be to draw, by Lanchester's square law."""
    we_take = frames_to_destroy(ours, theirs, by_range=True, least_rate=least_rate)
    they_take = frames_to_destroy(theirs, ours, by_range=True, least_rate=least_rate)
    if we_take == math.inf:
        return 0
    return math.sqrt(they_take / we_take) if we_take else math.inf


def odds_against(squad: list[ActorView], foes: Iterable[ActorView]) -> float:
    """Return the squad's odds against those of the foes that are armed and that it can hurt."""
    ours = force_of(squad)
    theirs = [each for each in force_of(foes) if each.weapons and frames_to_destroy(ours, [each]) < math.inf]
    return odds(ours, theirs) if ours else 0


def worth(actor: ActorView) -> float:
    """Return its price, less some for its wounds."""
    health = actor.strength / actor.stats.type.strength
    return max(actor.stats.type.cost, _LEAST_WORTH) * (_WRECK + (1 - _WRECK) * health) if actor.alive else 0
