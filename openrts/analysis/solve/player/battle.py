"""One fight, played by one tactic: who opens fire, who shoots at whom, and who falls back."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openrts.analysis.solve.player import forces, routes
from openrts.analysis.solve.player.odds import damage_rate
from openrts.analysis.solve.player.pilot import GLANCE, Condition, Pilot
from openrts.analysis.solve.player.reach import Mover, arms_length
from openrts.analysis.solve.player.words import located, squad_words
from openrts.scenario import Kind
from openrts.sim.play.view import LEPTONS, WALKS, ActorView, Mission

LARGE_SQUAD = 12  # A squad of more units than this is handled less finely.
_PATIENCE = 450  # A fight is given up after so many frames in which nobody is hurt, on top of the time to walk.
_LONGEST = 6_000
_DETOUR = 8  # A unit walks at most so many cells out of its way to get at a chance target.
_MUCH_BETTER = 2.5  # A unit leaves its target only for one that is so many times as urgent.
_BY_HAND = 3.0  # Planting a charge or stealing a vehicle counts as this damage in a frame.
_STEP_BACK = 5
_PATCH = 4 * LEPTONS  # Units in one square of this side are taken to get at the same foes.


class Tactic(NamedTuple):
    """The openers go for the target. The others hold their ground, and fight only those who come to them."""

    openers: tuple[ActorView, ...]
    lures: bool = False  # The openers run back to the others as soon as the enemy comes after them.
    falls_back_at: float = 0  # A unit that is being shot at falls back once it has this share of its strength.
    flanks: bool = False  # The openers first walk to the safest place from which they can fire.
    reserves: tuple[ActorView, ...] = ()  # These keep out of the fight altogether.


class Gunnery:
    """Hands out targets, and remembers through one fight who can get at whom."""

    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        self._is_near: dict[tuple[object, ...], bool] = {}

    def can_engage(self, unit: ActorView, foe: ActorView, *, anywhere: bool = False) -> bool:
        """Say whether the unit can hurt the foe without a long walk round or, with `anywhere`, with a fair one."""
        if not rate_against(unit, foe):
            return False
        if unit.gait != WALKS or _gap(unit, foe) <= 0:
            return self._pilot.reach.is_exposed(foe)
        key = unit.graph, reach_of(unit, foe), unit.x // _PATCH, unit.y // _PATCH, foe.node, anywhere
        if key not in self._is_near:
            reach, cells = self._pilot.reach, _gap(unit, foe) // LEPTONS + _DETOUR * (3 if anywhere else 1)
            self._is_near[key] = reach.is_exposed(foe) and reach.is_near(unit, foe.node, radius_for(unit, foe), cells)
        return self._is_near[key]

    def aim(
        self, choices: Iterable[tuple[ActorView, Sequence[ActorView]]], victims: dict[ActorView, ActorView]
    ) -> None:
        """Send each unit against the most urgent of its choices. `victims` says whom each foe threatens."""
        pilot, squads = self._pilot, defaultdict(list)
        danger = {
            foe: damage_rate(foe.weapons, prey.stats, flying=prey.is_flying) or _BY_HAND
            for foe, prey in victims.items()
        }
        for unit, foes in choices:
            urgency = {foe: _urgency(unit, foe, danger.get(foe, 0)) for foe in foes}
            current = next((value for foe, value in urgency.items() if foe.slot == unit.target), 0)
            if urgency and urgency[best := max(urgency, key=urgency.__getitem__)] > _MUCH_BETTER * current:
                squads[best].append(unit)
        for foe, units in squads.items():
            pilot.command("attack", units, f"attack {located(foe)} with {squad_words(units)}", target=foe)


def _urgency(unit: ActorView, foe: ActorView, danger: float) -> float:
    """Whatever does most harm for the time that it takes to reach and kill comes first."""
    frames = foe.strength / max(rate_against(unit, foe), 1e-6) / 4 + max(_gap(unit, foe), 0) / max(unit.speed, 1)
    return (danger + 0.01) / (frames + 10)


def works_by_hand(unit: ActorView, foe: ActorView) -> bool:
    """Say whether an attack order makes the unit walk up to the foe, to mine it or to steal it."""
    if foe.stats.is_building:
        return unit.stats.saboteur and foe.stats.roles.takes_charges
    return unit.stats.thief and foe.stats.kind is Kind.UNIT


def rate_against(unit: ActorView, foe: ActorView) -> float:
    if works_by_hand(unit, foe):
        return 0 if foe.mined else _BY_HAND
    return damage_rate(unit.weapons, foe.stats, flying=foe.is_flying)


def reach_of(unit: ActorView, foe: ActorView) -> int:
    return 0 if works_by_hand(unit, foe) else unit.air_range if foe.is_flying else unit.ground_range


def radius_for(unit: ActorView, foe: ActorView) -> int:
    """Return how near to the foe's middle the unit has to come, in cells."""
    reach = reach_of(unit, foe)
    return (reach + min(foe.half_width, foe.half_height)) // LEPTONS if reach > 2 * LEPTONS else arms_length(foe)


def _gap(unit: ActorView, foe: ActorView) -> int:
    """Return how far the unit is from having the foe in range, in leptons."""
    across, down = max(abs(unit.x - foe.x) - foe.half_width, 0), max(abs(unit.y - foe.y) - foe.half_height, 0)
    return math.isqrt(across * across + down * down) - reach_of(unit, foe)


def step_back(pilot: Pilot, unit: ActorView, foe: ActorView, towards: int = 0) -> None:
    """Take a unit that isn't yet moving away from a foe: to a node if that leads away, or else straight back."""
    ground = pilot.world.ground
    if unit.mission is Mission.MOVE:
        return
    here = ground.gap_squared(unit.node, foe.node)
    if not towards or ground.gap_squared(towards, foe.node) <= here or ground.gap_squared(towards, unit.node) < 9:
        (x, y), (foe_x, foe_y), length = unit.cell, foe.cell, max(math.isqrt(here), 1)
        away = ground.index((x + (x - foe_x) * _STEP_BACK // length, y + (y - foe_y) * _STEP_BACK // length))
        towards = ground.nearest_open(unit.graph, away, start=unit.node, radius=4)
    if towards and towards != unit.node and pilot.may_tread(towards):
        pilot.move([unit], towards, "pull {} back to {}")


class Battle:
    """A fight lasts until the target is gone and nobody within reach fires at the squad."""

    def __init__(self, pilot: Pilot, squad: list[ActorView], target: ActorView, tactic: Tactic) -> None:
        self._pilot = pilot
        self._squad = squad
        self._target = target
        self._tactic = tactic
        self._gunnery = Gunnery(pilot)
        self._rear = squad[0].node

    def play(self, until: Condition) -> None:
        pilot, target = self._pilot, self._target
        if self._tactic.flanks:
            self._flank()
        walk = min(max(_gap(each, target), 0) // max(each.speed, 1) for each in self._tactic.openers)
        start, health = pilot.frame, -1
        deadline = start + 3 * walk + _PATIENCE
        while pilot.frame < min(deadline, start + _LONGEST) and not until():
            squad = [each for each in self._squad if each.on_map]
            victims = forces.threats(pilot, squad)
            if not squad or not self._direct(squad, victims):
                break
            before, health = health, target.strength + sum(each.strength for each in victims)
            if health < before or any(not each.ammo for each in squad):
                deadline = max(deadline, pilot.frame + _PATIENCE)
            pilot.glance(GLANCE if victims and len(squad) <= LARGE_SQUAD else 2 * GLANCE)
        if chasing := [each for each in self._squad if each.on_map and each.ordered]:
            pilot.command("stop", chasing, f"call off {squad_words(chasing)}")

    def _flank(self) -> None:
        pilot, openers = self._pilot, list(self._tactic.openers)
        lead = openers[0]
        for _ in range(4):
            route = routes.plan(pilot, lead, self._target.node, radius_for(lead, self._target)) if lead.on_map else None
            if route is None or not route.nodes or routes.first_obstacle(pilot, route):
                return
            stop = routes.next_stop(pilot, route, len(route.nodes))
            pilot.move(openers, route.nodes[stop])
            if not pilot.wait(_PATIENCE, lambda: not lead.goal) or stop == len(route.nodes) - 1:
                return

    def _direct(self, squad: list[ActorView], victims: dict[ActorView, ActorView]) -> bool:
        """Give this moment's orders, and say whether the fight goes on."""
        pilot, target, tactic = self._pilot, self._target, self._tactic
        is_standing = bool(target.on_map) and pilot.is_opposed(target)
        seen = [foe for foe in victims if pilot.can_see(foe) and (foe is target or pilot.may_harm(foe))]
        aimed_at = {foe.target: foe for foe in victims}
        choices, scouts, goes_on = [], [], bool(is_standing and target.mined)
        hostile, is_large = {foe.slot for foe in seen} or {target.slot}, len(squad) > LARGE_SQUAD
        for unit in squad:
            if is_large and unit.target in hostile and unit.slot not in aimed_at:
                goes_on = True
                continue
            if (foe := self._flees_from(unit, aimed_at, victims, len(squad))) is not None:
                step_back(pilot, unit, foe, self._rear)
                continue
            opens = unit in tactic.openers
            foes = [foe for foe in seen if self._takes_on(unit, foe, victims[foe], opens=opens)]
            if opens and is_standing and (rate_against(unit, target) or not unit.ammo):
                goes_on = True
                if unit.ammo and pilot.can_see(target):
                    foes.append(target)
                elif unit.ammo and not foes and not unit.goal:
                    scouts.append(unit)
            goes_on = goes_on or bool(foes)
            choices.append((unit, foes))
        self._gunnery.aim(choices, victims)
        if is_standing and target.is_cloaked(pilot.frame) and not pilot.can_see(target) and not seen:
            detectors = sorted(
                (each for each in squad if each.senses and each not in tactic.reserves), key=target.distance_squared
            )
            scouts = [each for each in detectors[:1] if not each.goal] if detectors else scouts
        if scouts:
            pilot.move(scouts, _vantage(pilot, scouts, target), "send {} to look at {}")
        return goes_on

    def _flees_from(
        self, unit: ActorView, aimed_at: dict[int, ActorView], victims: dict[ActorView, ActorView], number: int
    ) -> ActorView | None:
        tactic, foe = self._tactic, aimed_at.get(unit.slot)
        if unit in tactic.reserves or not (unit.stats.weapons or unit in tactic.openers):
            return foe or next((each for each, prey in victims.items() if prey is unit), None)
        if foe is None or (number == 1 and not tactic.lures):
            return None
        if unit.strength <= tactic.falls_back_at * unit.stats.type.strength:
            return foe
        if unit not in tactic.openers:
            return None if foe.gait else foe
        is_out = self._pilot.world.ground.gap_squared(unit.node, self._rear) > 9
        return foe if tactic.lures and foe.gait and is_out else None

    def _takes_on(self, unit: ActorView, foe: ActorView, prey: ActorView, *, opens: bool) -> bool:
        if unit in self._tactic.reserves or (works_by_hand(unit, foe) and not opens):
            return False
        holds_back = len(self._tactic.openers) < len(self._squad) - len(self._tactic.reserves)
        if foe.is_flying or (holds_back and not opens and (not foe.gait or prey in self._tactic.openers)):
            if _gap(unit, foe) > (LEPTONS * 2 if foe.gait and not foe.is_flying else 0):
                return False
        elif holds_back and opens and not foe.target and _gap(unit, foe) > 0:
            return False
        return self._gunnery.can_engage(unit, foe)


def _vantage(pilot: Pilot, scouts: list[ActorView], target: ActorView) -> int:
    """Return the nearest node from which the keenest of the scouts would lift the shroud from the target."""
    scout = max(scouts, key=lambda each: each.stats.type.sight)
    if scout.gait != WALKS or target.is_cloaked(pilot.frame):
        return target.node
    cost, radius = pilot.world.ground.graph(scout.graph).built_cost, min(scout.stats.type.sight, 10) - 2
    way = pilot.reach.route(scout.graph, cost, scout.node, target.node, max(radius, 2))
    return way[-1] if way else target.node


def can_get_at(pilot: Pilot, unit: ActorView, foe: ActorView) -> bool:
    """Say whether the unit could hurt the foe, however far it had to go."""
    weapons = unit.weapons if unit.ammo else unit.stats.weapons
    return unit is not foe and pilot.reach.can_hit(Mover.of(unit), weapons, foe)
