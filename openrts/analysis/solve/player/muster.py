"""Keeping an advancing army together, and waiting for it to grow."""

from __future__ import annotations

import logging
from collections.abc import Callable

import numpy as np

from openrts.analysis.solve.player import base, forces, routes
from openrts.analysis.solve.player.odds import odds_against, worth
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.reach import Mover
from openrts.analysis.solve.player.recruiting import LARGEST_ARMY
from openrts.analysis.solve.player.style import Care
from openrts.analysis.solve.player.words import squad_words
from openrts.sim.play.view import LEPTONS, WALKS, ActorView
from openrts.triggers.trace import game_time

_log = logging.getLogger(__name__)

_ROLL_CALL = 360  # A waiting army is counted once in so many frames.
_LONGEST_LULL = 5_000  # It waits no longer than this for one more unit.
_LONGEST_WAIT = 40_000
_WHOLE_MAP = 5  # Against all the enemies on the map, odds that are so many times worse will do.
_NEARBY = 22 * LEPTONS
_LONGEST_LEG, _AT_HEEL = 60, 6
_FULL = LARGEST_ARMY * 4 // 5  # A squad of this size waits for no more.
_STRONGER = 1.5
_BY_FAR = 0.75


class Muster:
    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        self._squad: list[ActorView] = []
        self._others: list[ActorView] = []  # These could join the squad.
        self._least_worth = 0.0  # It has been beaten with less.
        self._peak, self._lull = 0.0, 0  # These are its greatest worth in this wait, and the frames since then.
        self._waited = 0  # These frames of waiting have brought no victory.
        self.stranded: set[ActorView] = set()  # These are shut in, and are left behind.
        self.waits = 0

    def gather(self, is_able: Callable[[ActorView], object]) -> list[ActorView]:
        """Return the squad, its leader first, and wait for one if the base can make it. It may be empty."""
        pilot = self._pilot
        if not (able := self._able(is_able)) and base.can_grow(pilot):
            pilot.wait(2 * _LONGEST_LULL, lambda: pilot.is_due and self._able(is_able))
            able = self._able(is_able)
        crowd = forces.main_body(able)
        self._others = [each for each in able if each not in crowd]
        self._squad = self._led(crowd) if crowd else []
        return self._squad

    def _able(self, is_able: Callable[[ActorView], object]) -> list[ActorView]:
        pilot, chosen = self._pilot, []
        answers: dict[object, object] = {}
        for unit in (each for each in forces.army(pilot) if each not in pilot.occupied and each not in self.stranded):
            if (kind := (unit.house, unit.stats, pilot.reach.region(Mover.of(unit)))) not in answers:
                answers[kind] = is_able(unit)
            chosen += [unit] if answers[kind] else []
        walkers = [each for each in chosen if each.gait == WALKS]
        goers = walkers if 2 * sum(map(worth, walkers)) >= sum(map(worth, chosen)) else chosen
        troops = [each for each in goers if each not in pilot.spared]
        return _without_home_guard(troops) if troops and base.can_grow(pilot) else goers

    def _led(self, crowd: list[ActorView]) -> list[ActorView]:
        """The leader is one of those that fewest cells are open to, so that all can follow it."""
        ground = self._pilot.world.ground
        graphs = {each.graph for each in crowd}
        room = {graph: np.count_nonzero(ground.graph(graph).pace) for graph in graphs}
        lead = min(crowd, key=lambda each: (each.gait != WALKS, room[each.graph], each.distance_squared(crowd[0])))
        return [lead, *(each for each in crowd if each is not lead)]

    def demand(self, beaten: float) -> bool:
        """Insist on a squad that is worth much more than one that was beaten, and say whether that can be had."""
        has_grown = beaten * _STRONGER > 1.1 * self._least_worth
        self._least_worth, self._lull = beaten * _STRONGER, 0
        return has_grown and len(self._squad) < _FULL and self._waited < _LONGEST_WAIT

    def take_heart(self) -> None:
        """The enemy has been hurt, so the waiting was not for nothing."""
        self._waited = self._waited * 3 // 4

    def waits_for_more(self, defenders: list[ActorView]) -> bool:
        """Call up the others. If the squad is too weak and more will come, wait a while and say so."""
        pilot, squad = self._pilot, self._squad
        strength, wanted = sum(map(worth, squad)), pilot.style.odds if pilot.care > Care.NONE else 0
        is_weak = strength < self._least_worth or odds_against(squad, defenders) < wanted
        can_grow = base.can_grow(pilot)
        is_weak = is_weak or (can_grow and _WHOLE_MAP * odds_against(squad, _reserves(pilot)) < wanted)
        is_weak = is_weak and len(squad) < _FULL
        self._call_up(strength, everyone=is_weak or not can_grow)
        if strength > self._peak or not is_weak:
            self._peak, self._lull = strength * is_weak, 0
        is_coming = any(each.goal for each in self._others) or can_grow
        if pilot.hurries or not (is_weak and is_coming) or self._lull > _LONGEST_LULL or self._waited > _LONGEST_WAIT:
            return False
        if not self.waits % 8:
            _log.debug(
                "        %s %s wait, with %d credits, against %d",
                game_time(pilot.frame),
                squad_words(squad),
                pilot.world.player.credits,
                len(defenders),
            )
        self.waits, self._waited = self.waits + 1, self._waited + _ROLL_CALL
        jobs = [job for house in pilot.houses() for job in house.jobs]
        pilot.wait(_ROLL_CALL)
        is_building = jobs and jobs != [job for house in pilot.houses() for job in house.jobs]
        is_replacing = (
            pilot.world.catalogue.mechanics.ore and 3 * len(squad) > LARGEST_ARMY
        )  # Its factories never rest.
        self._lull += 0 if is_building and not is_replacing else _ROLL_CALL
        return True

    def _call_up(self, strength: float, *, everyone: bool) -> None:
        """New troops guard the base until they are many enough to be worth the walk."""
        pilot, lead = self._pilot, self._squad[0]
        for crowd in forces.crowds([each for each in self._others if not each.goal and not each.target]):
            first = crowd[0]
            if not (everyone or first.is_within(_NEARBY, lead) or 3 * sum(map(worth, crowd)) >= strength):
                continue
            if first.gait != WALKS:
                pilot.move(crowd, lead.node)
            elif (route := routes.plan(pilot, first, lead.node, 2)) and route.nodes:
                end = min([_LONGEST_LEG, *(routes.first_obstacle(pilot, route) or ())[:1]])
                if end > 2 and odds_against(crowd, routes.watchers(pilot, first, route.nodes[:end])) > 1:
                    pilot.move(crowd, route.nodes[routes.next_stop(pilot, route, end - 1)])

    def wait_for_runner(self, node: int) -> None:
        """Let a runner who must not be lost catch up. An unarmed one stays behind, until a lone walk proves deadly."""
        pilot, runner = self._pilot, self._pilot.runner
        if runner is None or runner not in pilot.vital or runner in self._squad or runner.gait != WALKS:
            return
        if not (runner.weapons or pilot.graves):
            return

        def is_near() -> bool:
            return pilot.world.ground.gap_squared(runner.node, node) <= _AT_HEEL**2

        route = routes.plan(pilot, runner, node, 2) if runner.on_map and not is_near() else None
        if route is None or len(route.nodes) > _LONGEST_LEG or routes.first_obstacle(pilot, route):
            return
        if not routes.watchers(pilot, runner, route.nodes):
            pilot.move([runner], node, "bring {} up to {}")
            pilot.wait(_LONGEST_LULL // 2, lambda: is_near() or not runner.goal)

    def bring_followers(self, node: int) -> None:
        """Where there is no base to stay in, the unarmed keep a march behind the squad."""
        pilot, ground = self._pilot, self._pilot.world.ground
        owned = pilot.forces()
        if any(each.stats.type.factory for each in owned):
            return
        idle = (each for each in owned if each.gait == WALKS and forces.is_free(each) and each not in pilot.occupied)
        unarmed = (each for each in idle if not each.stats.weapons and not each.stats.harvester)
        near = [each for each in unarmed if 16 < ground.gap_squared(each.node, node) < 30**2]
        if followers := [each for each in near if pilot.reach.is_near(each, node, 2, 40)]:
            pilot.move(followers, node)


def _reserves(pilot: Pilot) -> list[ActorView]:
    """Return the enemies who may join in a fight. Where whole towns are garrisoned, only those who can move count."""
    enemies = forces.enemies(pilot)
    return [each for each in enemies if each.gait] if pilot.world.catalogue.mechanics.garrisons else enemies


def _without_home_guard(troops: list[ActorView]) -> list[ActorView]:
    """Soldiers who can hold buildings do more good at home, once the others are by far the greater part."""
    others = [each for each in troops if not each.stats.roles.occupier]
    return others if sum(map(worth, others)) >= _BY_FAR * sum(map(worth, troops)) else troops
