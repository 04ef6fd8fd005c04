"""Taking the army somewhere: it gathers, waits until it is strong enough, and deals with all that bars its way."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from itertools import islice

from openrts.analysis.solve.player import base, forces, harvest, healing, routes, skirmish
from openrts.analysis.solve.player.battle import Gunnery, can_get_at, radius_for
from openrts.analysis.solve.player.muster import Muster
from openrts.analysis.solve.player.odds import odds_against, worth
from openrts.analysis.solve.player.pilot import Condition, Pilot, Position, StuckError, never
from openrts.analysis.solve.player.reach import Mover, arms_length, breaks_walls
from openrts.analysis.solve.player.recruiting import LARGEST_ARMY
from openrts.analysis.solve.player.routes import Route
from openrts.analysis.solve.player.style import Care
from openrts.analysis.solve.player.words import located, odds_words, roll_call, squad_words
from openrts.scenario import cell_words
from openrts.sim.play.view import LEPTONS, WALKS, ActorView

_LEG = 24  # The army marches so many cells before it closes up.
_AT_HAND = 9 * LEPTONS
_RECALL = 50 * LEPTONS  # The army comes back from this far to save what it must not lose.
_MOST_IDLE_STEPS = 30
_LONGEST_DEMOLITION = 1_800
_ROUT = 0.5  # An army that a fight leaves with this share of its worth goes back, to come again stronger.
_MOST_ROUTS, _MOST_STRANDED, _MOST_VAIN_BOUTS = 3, 4, 4
_HOPELESS = 0.1  # A force that cannot grow does not set out against these odds.
_MOST_PLANTS = 4
_EASY, _LOSING = 1.7, 0.75  # With the first odds it goes out of its way to fight, and with the second it goes home.
_FAIR_TRADE = 0.8  # A rout that costs no more than this for each credit of harm is not played again.
_LONGEST_RETREAT, _FRIENDLY_WAIT = 900, 300


class Advance:
    """One outing of the army, to any number of places and targets. It ends early once `until` holds."""

    def __init__(self, pilot: Pilot, until: Condition, fits: Callable[[ActorView], object] = lambda _: True) -> None:
        self._pilot = pilot
        self._until = until
        self._fits = fits
        self._muster = Muster(pilot)
        self._squad: list[ActorView] = []  # Its leader comes first.
        self._cells_left = math.inf
        self._terms = ""  # These are the first odds that were against it, in words.
        self._last_calm: Position | None = None
        self._routs = 0
        self._bouts: dict[ActorView, tuple[float, int]] = {}  # Each foe has its least strength, and the fights since.
        self._incurable: set[tuple[ActorView, int]] = set()
        self._passed_by: set[ActorView] = set()  # It has failed to hurt these, and walks on under their fire.
        self._guard: tuple[object, ActorView | None] = None, None  # This is the last choice, with its survey.
        self._unplugged: set[str] = set()  # It has thought of cutting the power of these houses.

    def destroy(self, target: ActorView) -> None:
        pilot = self._pilot
        self._press_on(
            lambda unit: can_get_at(pilot, unit, target),
            lambda: self._step(target.node, self._radius_for(target), target),
            lambda: not target.on_map or not pilot.is_opposed(target),
            f"destroy {located(target)}",
        )

    def go_near(self, node: int, radius: int) -> None:
        pilot = self._pilot
        self._press_on(
            lambda unit: pilot.reach.gets_near(Mover.of(unit), node, radius),
            lambda: self._step(node, radius, None),
            never,
            f"get to {cell_words(pilot.world.ground.cell(node))}",
        )

    def break_wall(self, node: int, what: str = "wall") -> None:
        """Bring down the wall or the bridge at a node."""
        pilot, ground = self._pilot, self._pilot.world.ground
        before = ground.cleared, ground.fallen
        self._press_on(
            lambda unit: breaks_walls(unit.weapons) and pilot.reach.gets_near(Mover.of(unit), node, _range(unit)),
            lambda: self._step(node, _range(self._squad[0]), None) and self._batter(node, what),
            lambda: not ground.has_wall(node) if what == "wall" else before[1] != ground.fallen,
            f"break the {what} at {cell_words(ground.cell(node))}",
        )

    def _press_on(self, is_able: Callable[[ActorView], bool], step: Condition, is_done: Condition, aim: str) -> None:
        """Take steps until one says that it was the last."""
        pilot, idle_steps, nearest = self._pilot, 0, math.inf
        first_squad: list[ActorView] = []
        while not (self._until() or is_done()):
            pilot.await_control()
            self._squad = self._muster.gather(lambda unit: self._fits(unit) and is_able(unit))
            if not self._squad or idle_steps > _MOST_IDLE_STEPS:
                raise StuckError(self._failure(first_squad, aim), by_force=True)
            first_squad = first_squad or self._squad
            forces.save(pilot)
            foes, waits = forces.enemies(pilot), self._muster.waits
            if step():
                return
            if has_killed := not all(each.alive for each in foes):
                self._muster.take_heart()
            has_gained = has_killed or self._cells_left < nearest
            idle_steps = 0 if has_gained else idle_steps + (waits == self._muster.waits)
            nearest = min(nearest, self._cells_left)

    def _radius_for(self, target: ActorView) -> int:
        """The squad has to come near enough to see the target, as well as to hit it."""
        pilot, lead = self._pilot, self._squad[0]
        radius = radius_for(lead, target)
        if not pilot.can_see(target):
            sight = arms_length(target) if target.is_cloaked(pilot.frame) else max(lead.stats.type.sight - 1, 2)
            if sight < radius and pilot.reach.gets_near(Mover.of(lead), target.node, sight):
                return sight
        return radius

    def _failure(self, squad: list[ActorView], aim: str) -> str:
        if not squad:
            return f"the player has nothing left that can {aim}"
        return f"{squad_words(squad)} can't {aim}{self._terms}"

    def _step(self, goal: int, radius: int, target: ActorView | None) -> bool:
        """Do the next thing on the way, and say whether the squad was there already."""
        pilot, lead, gunnery = self._pilot, self._squad[0], Gunnery(self._pilot)
        attackers = self._attackers()
        if not attackers and (stunned := max(each.stunned_until for each in self._squad) - pilot.frame) > 0:
            pilot.wait(stunned, lambda: pilot.is_alert)
            return False
        if attackers and self._falls_back(attackers):
            return False
        if foe := self._first_engageable(gunnery, attackers, target):
            self._fight(foe, is_needed=foe is target)
            return False
        if factory := self._first_engageable(gunnery, self._factories_at_hand()):
            self._fight(factory, is_needed=False)
            return False
        if raider := self._raider() or self._field_guard():
            goal, radius, target = raider.node, self._radius_for(raider), raider
        elif self._rests():
            return False
        if lead.gait != WALKS:
            return self._go_straight(goal, radius, target)
        route = routes.plan(pilot, lead, goal, radius)
        if route is None and raider:
            self._passed_by.add(raider)
            return False
        if route is None and len(self._squad) > 1 and len(self._muster.stranded) < _MOST_STRANDED:
            self._muster.stranded.add(lead)
            return False
        if route is None:
            place = cell_words(pilot.world.ground.cell(goal))
            raise StuckError(f"{squad_words(self._squad)} can find no way to {place}")
        self._cells_left = len(route.nodes)
        if not raider and self._is_outnumbered(routes.watchers(pilot, lead, route.nodes or [lead.node], margin=3)):
            return False
        return self._follow(route, gunnery, target)

    def _rests(self) -> bool:
        """Nurse troops that can't be replaced, if there is time, and say whether that took any."""
        pilot = self._pilot
        is_wise = pilot.care > Care.NONE and not pilot.hurries and not base.can_grow(pilot)
        return is_wise and healing.rest(pilot, self._squad, self._incurable)

    def _is_outnumbered(self, watchers: Iterable[ActorView]) -> bool:
        """Say whether the squad has waited for more. If it goes on against the odds, keep them to explain a failure."""
        if self._muster.waits_for_more(defenders := list(watchers)):
            return True
        side = forces.with_friends(self._pilot, self._squad)
        if not self._terms and (odds := odds_against(side, defenders)) < 1:
            self._terms = f", against {roll_call(defenders)}, at odds of {odds_words(odds)}"
            self._pilot.odds_met = self._pilot.odds_met or self._terms
            is_hopeless = odds_against(side, forces.main_body(defenders)) < _HOPELESS  # The rest may be met one by one.
            if is_hopeless and not base.can_grow(self._pilot):
                raise StuckError(
                    f"{squad_words(self._squad)} would have to fight{self._terms.removeprefix(',')}", by_force=True
                )
        return False

    def _follow(self, route: Route, gunnery: Gunnery, target: ActorView | None) -> bool:
        pilot, standoff = self._pilot, 2 + math.isqrt(len(self._squad) // 2)
        near = standoff + 3
        barred_at, building = routes.first_obstacle(pilot, route) or (math.inf, None)
        watchers = routes.watchers(pilot, route.walker, route.nodes)
        ahead = [index for index in (*watchers.values(), barred_at) if index > near]
        at_hand = [each for each, at in watchers.items() if at <= near]
        if at_hand and pilot.seed:
            at_hand = sorted((each for each, at in watchers.items() if at <= 2 * near), key=pilot.whim)
        if foe := self._first_engageable(gunnery, at_hand, target):
            if not self._cut_power(foe):
                self._fight(foe, is_needed=foe is target)
        elif barred_at <= near and building:
            self._break_through(building)
        elif barred_at <= near:
            self._batter(route.nodes[int(barred_at)], "wall")
        elif target and len(route.nodes) <= near:
            self._fight(target, is_needed=True)
        elif len(route.nodes) < standoff:
            return True
        else:
            end = len(route.nodes) - standoff * bool(target)
            self._march(route, int(min(_LEG, end, *(index - standoff for index in ahead))))
        return False

    def _attackers(self) -> list[ActorView]:
        """Return those who fire at the squad or are about to, the nearest first."""
        victims = forces.threats(self._pilot, self._squad, margin=0)
        return sorted((foe for foe in victims if not foe.is_flying), key=lambda foe: foe.distance_squared(victims[foe]))

    def _factories_at_hand(self) -> list[ActorView]:
        """Return the enemy's busy factories beside the squad, which would feed the fight for ever."""
        pilot, lead = self._pilot, self._squad[0]
        near = pilot.world.near(lead, _AT_HAND) if pilot.care > Care.NONE else ()
        factories = (each for each in near if each.stats.type.factory and each.house.producing and each.house.jobs)
        return [each for each in factories if pilot.is_hostile(each) and pilot.can_see(each)]

    def _first_engageable(
        self, gunnery: Gunnery, foes: Iterable[ActorView], target: ActorView | None = None
    ) -> ActorView | None:
        for foe in foes:
            is_fair = foe not in self._passed_by and (foe is target or self._pilot.may_harm(foe))
            if is_fair and any(gunnery.can_engage(unit, foe) for unit in self._squad):
                return foe
        return None

    def _raider(self) -> ActorView | None:
        """Return an enemy who attacks what must not be lost, where too few are at hand to beat him off."""
        pilot, lead = self._pilot, self._squad[0]
        if hunters := [each for each in forces.hunters(pilot) if each not in self._passed_by]:
            hunters = [each for each in hunters if can_get_at(pilot, lead, each) and pilot.may_harm(each)]
            if hunters and not pilot.vital.intersection(self._squad):
                return min(hunters, key=lead.distance_squared)
        assets = [
            each
            for each in (*pilot.forces(), *pilot.charges)
            if each in pilot.vital or each.stats.type.factory or each.stats.storage
        ]
        raiders = [foe for foe in forces.threats(pilot, assets) if foe.gait and foe.target and not foe.is_flying]
        raiders = [foe for foe in raiders if foe.is_within(_RECALL, lead) and foe not in self._passed_by]
        raiders = [foe for foe in raiders if can_get_at(pilot, lead, foe) and pilot.may_harm(foe)]
        if not raiders:
            return None
        guards = [each for each in forces.army(pilot) if each.is_within(_RECALL // 3, raiders[0])]
        return raiders[0] if odds_against(guards, raiders) < 1 else None

    def _field_guard(self) -> ActorView | None:
        """Return an enemy who keeps the harvesters from a good field, and whom the squad can beat with ease."""
        pilot, lead = self._pilot, self._squad[0]
        survey = harvest.prospects(pilot, lead.house) if lead.gait == WALKS and harvest.has_income(lead.house) else None
        if survey is None or pilot.care is Care.NONE:
            return None
        if self._guard[0] is not survey or (self._guard[1] and not self._guard[1].on_map):
            guards = (each for each in survey.guards(lead) if each not in self._passed_by and pilot.may_harm(each))
            self._guard = survey, next(filter(self._is_easy, islice(guards, 2)), None)
        return self._guard[1]

    def _is_easy(self, foe: ActorView) -> bool:
        pilot, lead = self._pilot, self._squad[0]
        route = routes.plan(pilot, lead, foe.node, radius_for(lead, foe)) if can_get_at(pilot, lead, foe) else None
        defenders = routes.watchers(pilot, lead, [*route.nodes, foe.node], margin=3) if route else None
        return defenders is not None and odds_against(self._squad, defenders) >= _EASY

    def _falls_back(self, attackers: list[ActorView]) -> bool:
        """Take a squad that is losing home, if more are being made there, and say whether it went."""
        pilot, squad, lead = self._pilot, self._squad, self._squad[0]
        home = next((each for each in lead.house.buildings() if each.stats.type.factory), None)
        if (
            home is None
            or home.is_within(_RECALL // 2, lead)
            or pilot.care is Care.NONE
            or len(squad) > LARGEST_ARMY // 2
        ):
            return False
        near = {*attackers, *routes.watchers(pilot, lead, [lead.node], margin=3)}
        if odds_against(squad, near) >= _LOSING or not base.can_grow(pilot) or not harvest.has_income(lead.house):
            return False
        door = pilot.world.ground.nearest_open(lead.graph, home.node, start=lead.node)
        if not door or not pilot.move(squad, door, "pull {} back to {}"):
            return False
        with pilot.occupying(squad):
            pilot.wait(_LONGEST_RETREAT, lambda: self._until() or not any(each.goal for each in squad if each.on_map))
        return True

    def _cut_power(self, defence: ActorView) -> bool:
        """Destroy the plants that keep a defence running, if they are few and no such defence guards them."""
        pilot, house, lead = self._pilot, defence.house, self._squad[0]
        if not defence.stats.needs_power or house.name in self._unplugged or lead.ground_range > defence.ground_range:
            return False
        self._unplugged.add(house.name)
        plants, surplus = [], house.power_output - house.power_drain
        for plant in sorted((each for each in house.buildings() if each.power > 0), key=lead.distance_squared):
            if surplus >= 0 and plant not in pilot.spared and can_get_at(pilot, lead, plant):
                route = routes.plan(pilot, lead, plant.node, radius_for(lead, plant))
                if route and not any(each.stats.needs_power for each in routes.watchers(pilot, lead, route.nodes)):
                    plants.append(plant)
                    surplus -= plant.power
        if surplus >= 0 or len(plants) > _MOST_PLANTS:
            return False
        for plant in plants:
            self.destroy(plant)
        return True

    def _go_straight(self, goal: int, radius: int, target: ActorView | None) -> bool:
        """What flies or burrows needs no route."""
        pilot, lead = self._pilot, self._squad[0]
        if self._is_outnumbered(routes.watchers(pilot, lead, [goal], margin=4)):
            return False
        if target:
            self._fight(target, is_needed=True)
        elif pilot.world.ground.gap_squared(lead.node, goal) > max(radius, 3) ** 2:
            pilot.move(self._squad, goal)
            pilot.wait(_LONGEST_DEMOLITION, lambda: not lead.goal)
        else:
            return True
        return False

    def _fight(self, foe: ActorView, *, is_needed: bool) -> None:
        pilot, squad = self._pilot, self._squad
        before, can_grow = sum(map(worth, squad)), base.can_grow(pilot)
        try:
            self._refuse_if_in_vain(foe)
            with pilot.occupying(squad):
                price = skirmish.settle(pilot, squad, foe, self._until, is_replaceable=can_grow, is_needed=is_needed)
        except StuckError as failure:
            if can_grow and self._come_again_stronger(before):
                return
            if is_needed:
                raise StuckError(f"{failure}{self._terms}", by_force=True) from None
            self._passed_by.add(foe)
        else:
            if can_grow and price > _FAIR_TRADE and sum(map(worth, squad)) < _ROUT * before and not self._until():
                self._come_again_stronger(before)

    def _refuse_if_in_vain(self, foe: ActorView) -> None:
        """Raise StuckError if the last few fights have left it no weaker, as when it is shielded or is repaired."""
        least, bouts = self._bouts.get(foe, (math.inf, 0))
        self._bouts[foe] = (foe.strength, 0) if foe.strength < least else (least, bouts + 1)
        if self._bouts[foe][1] >= _MOST_VAIN_BOUTS:
            del self._bouts[foe]
            raise StuckError(f"{squad_words(self._squad)} can't wear down {located(foe)}", by_force=True)

    def _break_through(self, barrier: ActorView) -> None:
        """A later try looks for another way round a barrier that holds."""
        try:
            self._fight(barrier, is_needed=True)
        except StuckError:
            self._pilot.strongholds.add(barrier.slot)
            raise

    def _come_again_stronger(self, beaten: float) -> bool:
        if self._last_calm is None or self._routs == _MOST_ROUTS or not self._muster.demand(beaten):
            return False
        self._routs += 1
        self._pilot.go_back(self._last_calm)
        return True

    def _march(self, route: Route, cells: int) -> None:
        pilot, squad, ground = self._pilot, self._squad, self._pilot.world.ground
        if base.can_grow(pilot):
            self._last_calm = pilot.position()
        friends = [each for each in forces.with_friends(pilot, squad)[len(squad) :] if each.team]
        stop = routes.next_stop(pilot, route, max(min(cells, _LEG // 4) if friends else cells, 2) - 1)
        node, start = route.nodes[stop], route.walker.node
        gunnery, spread = Gunnery(pilot), 2 + len(squad) // 2

        def is_over() -> object:
            late = sum(
                bool(each.on_map and each.goal) and ground.gap_squared(each.node, node) > spread for each in squad
            )
            return late <= len(squad) // 5 or self._until() or self._first_engageable(gunnery, self._attackers())

        self._muster.wait_for_runner(start)
        with pilot.occupying(squad):
            pilot.move(squad, node)
            self._muster.bring_followers(start)
            pilot.glance()
            pilot.wait(2 * (stop + 3) * LEPTONS // max(min(each.speed for each in squad), 1), is_over)
            if friends:  # They may be following.
                pilot.wait(_FRIENDLY_WAIT, lambda: is_over() and _have_caught_up(friends, squad[0]))

    def _batter(self, node: int, what: str) -> bool:
        pilot, ground = self._pilot, self._pilot.world.ground
        cell, before = ground.cell(node), (ground.cleared, ground.fallen)
        gunners = [each for each in self._squad if breaks_walls(each.weapons)]
        if not gunners:
            self.break_wall(node, what)
            return False
        gunners = sorted(gunners, key=lambda each: ground.gap_squared(each.node, node))[:5]
        with pilot.occupying(gunners):
            if pilot.has_seen(node):
                pilot.command(
                    "attack", gunners, f"fire at the {what} at {cell_words(cell)} with {squad_words(gunners)}", at=cell
                )
            else:
                pilot.move(gunners[:1], node, "send {} to look at {}")
                pilot.wait(_LONGEST_DEMOLITION, lambda: pilot.has_seen(node) or not gunners[0].goal)
                return False
            pilot.wait(_LONGEST_DEMOLITION, lambda: not any(each.ordered for each in gunners if each.on_map))
        if before == (ground.cleared, ground.fallen):
            raise StuckError(f"the {what} at {cell_words(cell)} still stands", by_force=True)
        return False


def _have_caught_up(friends: list[ActorView], lead: ActorView) -> bool:
    alive = [each for each in friends if each.on_map]
    return 3 * sum(each.is_within(_AT_HAND // 2, lead) for each in alive) >= 2 * len(alive)


def _range(unit: ActorView) -> int:
    return max(unit.ground_range // LEPTONS, 1)
