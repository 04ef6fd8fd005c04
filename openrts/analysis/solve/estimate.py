"""This module estimates how far off a goal is in a game as it now stands, and what the player could do about it.

It works backwards along the graph of causes, and only guides the search. It forgets that one task may spoil another,
and it proves nothing.
"""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

from openrts.analysis.causes import Outcome, Relation, node_of, outcome_node, variable_node
from openrts.analysis.solve.player.pilot import commands
from openrts.analysis.solve.sources import ScriptLine, Source, Sources
from openrts.analysis.solve.subgoals import Chore, Holdings, Subgoal, live_copies
from openrts.scenario import Cell, Tag, Team, Trigger
from openrts.scenario.meanings import CLOCKS, ENTRIES, VARIABLE_TESTS, Condition, Effect
from openrts.scenario.parameters import Call
from openrts.sim.play.view import PLAYABLE, ActorView, GameView, HouseView
from openrts.triggers.tags import LiveTrigger
from openrts.triggers.trace import FRAMES_PER_SECOND
from openrts.triggers.variables import variables_of

Target = Trigger | Outcome
"""A trigger that is to fire, or the way that the game is to end."""

# Costs are in hundredths of a task of the player's.
TASK_COST, _TEAM, _WAIT, _LINK, _LONG_SHOT = 100, 30, 5, 2, 600
_TOO_SOON = 250  # for a moment that would pass unheard, as its trigger still waits for something else


class _Way(NamedTuple):
    cost: int
    needs: tuple[_Need, ...] = ()
    subgoal: Subgoal | None = None
    team: Team | None = None  # one that has to play its part


class _Need:
    __slots__ = ("cost", "is_moment", "ways")

    def __init__(self) -> None:
        self.ways: list[_Way] = []
        self.cost: float = math.inf
        self.is_moment = False


def _total(way: _Way) -> float:
    return way.cost + sum(need.cost for need in way.needs)


class Estimate:
    """`distance` is infinite if no way is left. `deadline` is the last frame that a clock on the way waits for."""

    def __init__(self, sources: Sources, world: GameView, targets: Iterable[Target]) -> None:
        self._sources = sources
        self._world = world
        self._holdings = Holdings(world)
        self._with_troops = {house for house in world.houses.values() if house.troops()}
        self._needs: dict[tuple[object, ...], _Need] = {}
        self._unexplored: list[tuple[_Need, Iterator[_Way]]] = []
        self.deadline = 0
        self.triggers: set[str] = set()  # all that lie on some way to a target
        self.lacking_globals: set[int] = set()  # awaited, and left to an earlier mission to set
        self._root = _Need()
        for target in targets:
            need = self._need(self._outcome if isinstance(target, str) else self._fire, target)
            self._root.ways.append(_Way(0, (need,)))
        self._root.ways += self._through(sources.with_effect(Effect.ANYTHING), _LONG_SHOT)
        for need, ways in self._unexplored:
            need.ways = list(ways)
        self._price()
        self.distance = self._root.cost

    def subgoals(self) -> dict[Subgoal, float]:
        """Return each with how much worse the best way through it is than the best of all, most pressing first."""
        return _subgoals_of(self._walk(lambda _way, _need: True))

    def last_straws(self) -> list[Subgoal]:
        """Return the subgoals that would each reach the target with nothing more from the player."""
        alone = self._walk(lambda way, need: _total(way) - need.cost < TASK_COST and not way.subgoal)
        return [subgoal for subgoal in _subgoals_of(alone) if subgoal.trigger]

    def teams(self) -> list[Team]:
        """Return the teams that have a part to play on the better ways, now or later."""
        ways = self._walk(lambda _way, _need: True)
        return [way.team for way, detour in ways if way.team and detour < _LONG_SHOT]

    def _walk(self, follows: Callable[[_Way, _Need], bool]) -> Iterator[tuple[_Way, float]]:
        """Yield the ways that are open and not yet gone, each with its detour."""
        seen: set[_Need] = set()
        order = count()
        waiting: list[tuple[float, int, _Need]] = [(0, next(order), self._root)]
        while waiting:
            detour, _, need = heapq.heappop(waiting)
            if need in seen or not need.cost:
                continue
            seen.add(need)
            for way in (way for way in need.ways if _total(way) < math.inf):
                extra = detour + _total(way) - need.cost
                yield way, extra
                early = any(each.cost > _WAIT and not each.is_moment for each in way.needs)
                for each in way.needs:
                    if follows(way, each):
                        heapq.heappush(waiting, (extra + _TOO_SOON * (early and each.is_moment), next(order), each))

    def _need(self, ways: Callable[..., Iterator[_Way]], *about: Any) -> _Need:
        key = (ways.__name__, *(each if isinstance(each, str | int) else id(each) for each in about))
        if key not in self._needs:
            self._needs[key] = _Need()
            self._unexplored.append((self._needs[key], ways(*about)))
        return self._needs[key]

    def _price(self) -> None:
        """Price the cheapest first, so that circles cost nothing to untangle."""
        users: defaultdict[_Need, list[tuple[_Need, _Way]]] = defaultdict(list)
        order = count()
        waiting: list[tuple[float, int, _Need]] = []
        for need in (self._root, *self._needs.values()):
            for way in need.ways:
                if not way.needs:
                    heapq.heappush(waiting, (way.cost, next(order), need))
                for each in way.needs:
                    users[each].append((need, way))
        while waiting:
            cost, _, need = heapq.heappop(waiting)
            if need.cost == math.inf:
                need.cost = cost
                for user, way in users[need]:
                    if user.cost == math.inf and _total(way) < math.inf:
                        heapq.heappush(waiting, (_total(way), next(order), user))

    # The ways to each kind of need

    def _through(self, sources: Iterable[Source], cost: int = 0) -> Iterator[_Way]:
        for source in sources:
            if isinstance(source, ScriptLine):
                yield _Way(cost, (self._need(self._get_to, *source),))
            else:
                yield _Way(cost, (self._need(self._fire, source),))

    def _outcome(self, outcome: Outcome) -> Iterator[_Way]:
        world = self._world
        holds = []
        if outcome == Outcome.WIN and world.logic.verdict.holds:
            tags = (tag for tag in world.logic.tags.values() if any(each.plan.allows_win for each in tag.triggers))
            holds = [self._need(self._destroy, tag.definition) for tag in tags]
        yield _Way(_LINK, (self._need(self._flag, outcome), *holds))

    def _flag(self, outcome: Outcome) -> Iterator[_Way]:
        world = self._world
        if world.logic.verdict.flagged == outcome:
            yield _Way(0)
        yield from self._through(self._sources.of(outcome_node(outcome), Relation.DECIDES))
        yield from self._through(self._sources.of(outcome_node(outcome), Relation.MAY_BRING), TASK_COST)
        if world.scenario.basic.multiplayer and outcome == Outcome.WIN:
            rivals = (each for each in world.houses.values() if not each.passive and not world.player.is_ally(each))
            yield _Way(_LONG_SHOT, tuple(self._need(self._defeat, each) for each in rivals if each.actors))

    def _defeat(self, house: HouseView) -> Iterator[_Way]:
        yield _Way(TASK_COST + _effort(len(house.actors)), subgoal=Subgoal(Chore.DEFEAT, house.name))

    def _destroy(self, tag: Tag) -> Iterator[_Way]:
        yield from self._through(self._sources.of(node_of(tag), Relation.DESTROYS))
        yield _Way(_LONG_SHOT)  # it may be another house's, and hold nothing back

    def _fire(self, trigger: Trigger) -> Iterator[_Way]:
        self.triggers.add(trigger.id)
        events = self._sources.wiring.events[trigger.id]
        copies = live_copies(self._world, trigger)
        copy = max(copies, key=lambda each: (each.enabled, each.tag.holders > 0, each.marks), default=None)
        needs = []
        for call in (call for call in events if not self._holds(copy, call)):
            needs.append(self._need(self._event, trigger, call))
            needs[-1].is_moment = call.spec.needs_own_offer
        before = []
        if copy is None:
            before.append(self._need(self._carry, trigger))
        if not copy.enabled if copy else trigger.disabled:
            before.append(self._need(self._enable, trigger))
        yield _Way(_LINK, (*before, *needs))
        for way in self._through(self._sources.of(node_of(trigger), Relation.FORCES), _LINK):
            yield way._replace(needs=(*before, *way.needs))

    def _holds(self, copy: LiveTrigger | None, call: Call) -> bool:
        logic = self._world.logic
        if call.spec.condition is Condition.NONE_LEFT and self._is_yet_to_arrive(self._world.house(call.house)):
            return False
        if copy is None:
            is_set = any(logic.variables[each] for each in variables_of(call))
            return VARIABLE_TESTS.get(call.spec.condition) is is_set
        return bool(copy.marks >> call.item.position & 1) or self._world.holds_now(copy, call)

    def _is_yet_to_arrive(self, house: HouseView | None) -> bool:
        """Say whether it is a house of the player's that has nothing only because its troops have yet to come."""
        if house is None or house.actors or not commands(self._world, house):
            return False
        gifts = self._sources.gifts.get(house.name, ())
        return any(isinstance(each, Trigger) and live_copies(self._world, each) for each in gifts)

    def _enable(self, trigger: Trigger) -> Iterator[_Way]:
        yield from self._through(self._sources.of(node_of(trigger), Relation.ENABLES))

    def _carry(self, trigger: Trigger) -> Iterator[_Way]:
        """A team brings a copy of the trigger, on its members."""
        for team in self._sources.carriers(trigger):
            yield _Way(_LINK, (self._need(self._get_to, team, 0),))

    def _event(self, trigger: Trigger, call: Call) -> Iterator[_Way]:
        condition, world = call.spec.condition, self._world
        subgoal = Subgoal.of_event(trigger, call)
        if variables := variables_of(call):
            for scope, index in variables:
                yield _Way(_LINK, (self._need(self._write, scope, index, condition),))
        elif condition in CLOCKS:
            self.deadline = max([self.deadline, *(copy.deadline for copy in subgoal.copies(world))])
            self.deadline = max(self.deadline, FRAMES_PER_SECOND * call.number("seconds"))
            yield _Way(_WAIT)
        elif condition is Condition.TIMER_RUNS_OUT:
            self.deadline = max(self.deadline, world.logic.timer.ends or 0)
            yield from [_Way(_WAIT)] if world.logic.timer.ends else ()
            yield _Way(_WAIT, (self._need(self._bring, Effect.STARTS_TIMER, Effect.ADJUSTS_TIMER),))
        elif condition is Condition.LIGHT_LEVEL:
            yield _Way(_WAIT if world.light_is_fading else _LONG_SHOT)
            yield _Way(_WAIT, (self._need(self._bring, Effect.CHANGES_LIGHT),))
        elif condition is Condition.TEAM_LEAVES:
            if call.team:
                yield _Way(_LINK, (self._need(self._get_to, call.team, len(self._sources.steps(call.team))),))
        elif not call.spec.never_offered and condition is not Condition.NEVER:
            yield from self._task(subgoal)

    def _write(self, scope: str, index: int, condition: Condition) -> Iterator[_Way]:
        """All the events that wait for one variable share this need, so its writers are listed only once."""
        wanted = VARIABLE_TESTS.get(condition)
        relations = {True: [Relation.SETS], False: [Relation.CLEARS], None: [Relation.SETS, Relation.CLEARS]}[wanted]
        writers = self._sources.of(variable_node(scope, index), Relation.CHANGES, *relations)
        if wanted and scope == "global" and not writers:
            self.lacking_globals.add(index)
        yield from self._through(writers)

    def _bring(self, *effects: Effect) -> Iterator[_Way]:
        yield from self._through(self._sources.with_effect(*effects))

    def _task(self, subgoal: Subgoal) -> Iterator[_Way]:
        world, spec = self._world, subgoal.event.spec
        cells, holders = subgoal.cells(world, self._holdings), subgoal.holders(world, self._holdings)
        times = len(cells) + len(holders) if subgoal.counts_down(world) else 1
        needs: tuple[_Need, ...] = ()
        if spec.attaches <= {"cell", "object", "zone"} and not cells and not holders and subgoal.copies(world):
            needs = (self._need(self._carry, subgoal.trigger),)
        if subgoal.kind is Condition.HOLDER_NEAR_WAYPOINT and subgoal.event.cell:
            for team in self._sources.carriers(subgoal.trigger) if subgoal.trigger else ():
                yield from self._passing([team], [subgoal.event.cell])
        if subgoal.kind not in ENTRIES:
            victims = subgoal.victims(world, self._holdings)
            needs += tuple(self._need(self._bring_within_bounds, each) for each in self._out_of_bounds(victims))
            yield _Way(TASK_COST + _effort(times if "object" in spec.attaches else len(victims)), needs, subgoal)
            return
        needs += tuple(
            self._need(self._bring_within_bounds, each) for each in self._out_of_bounds(holders) if not cells
        )
        for house in subgoal.houses(world):
            if commands(world, house):
                yield _Way(TASK_COST + _effort(times), (*needs, self._need(self._own, house)), subgoal)
            if not commands(world, house) or house not in self._with_troops:
                teams = [
                    team for team in self._sources.teams if world.scenario.house_of(team.house) is house.definition
                ]
                for way in self._passing(teams, cells or [each.cell for each in holders]):
                    yield way._replace(needs=(*needs, *way.needs))
        yield _Way(_LONG_SHOT * 2, needs, subgoal if holders else None)  # a change of owner is an entry too

    def _out_of_bounds(self, victims: list[ActorView]) -> list[ActorView]:
        """Return one of the victims if they all stand outside the playable area, with no team to bring them in."""
        ground = self._world.ground
        is_out = all(each.on_map and not each.team and not ground.has_mark(each.node, PLAYABLE) for each in victims)
        return victims[:1] if is_out else []

    def _bring_within_bounds(self, victim: ActorView) -> Iterator[_Way]:
        """The area may grow, or the victim's own trigger may do away with it."""
        yield _Way(_LONG_SHOT)
        yield from self._bring(Effect.RESIZES_MAP)
        own = {each.plan.id for each in victim.tag.triggers} if victim.tag else set()
        killers = self._sources.with_effect(Effect.DESTROYS_HOLDERS)
        yield from self._through(each for each in killers if isinstance(each, Trigger) and each.id in own)

    def _passing(self, teams: list[Team], cells: list[Cell]) -> Iterator[_Way]:
        """The nearer a team's script takes it to the cells, the likelier it is the one that was meant."""
        for team in teams:
            stops = self._sources.stops(team)
            gaps = [(min(math.dist(stop, cell) for cell in cells), position) for position, stop in stops if cells]
            gap, position = min(gaps, default=(math.inf, 0))
            boards = any(call.spec.has(Effect.BOARDS_TRANSPORT) for call in self._sources.steps(team))
            doubt = int(min(gap * _TEAM, TASK_COST if boards and not gaps else _LONG_SHOT))
            yield _Way(doubt, (self._need(self._get_to, team, position + 1),))

    def _own(self, house: HouseView) -> Iterator[_Way]:
        if house in self._with_troops or house.factories:
            yield _Way(0)
        else:
            yield from self._through(self._sources.gifts.get(house.name, ()), _LINK)

    def _get_to(self, team: Team, position: int) -> Iterator[_Way]:
        world, escort = self._world, Subgoal(Chore.ESCORT, team.id, team=team)
        for live in world.teams.values():
            if live.definition is not team:
                continue
            if live.line <= position or self._sources.comes_round_to(team, live.line, position):
                if live.under_way or live.forced:
                    yield _Way(_WAIT + abs(position - live.line), (), escort, team)
                else:
                    at_hand = Counter(each.stats for each in live.house.actors.values())
                    cost = _TEAM + position + TASK_COST * bool(live.roster - at_hand)
                    yield _Way(cost, (self._need(self._own, live.house),), escort, team)
        if self._sources.graph.is_drawn_by_ai(team):
            yield _Way(_LONG_SHOT, team=team)
        sources = self._sources.of(node_of(team), Relation.RAISES, Relation.JOINS)
        for way in self._through(sources, 2 * _TEAM + position):
            yield way._replace(team=team)


def _subgoals_of(ways: Iterable[tuple[_Way, float]]) -> dict[Subgoal, float]:
    found: dict[Subgoal, float] = {}
    for way, detour in ways:
        if way.subgoal:
            unready = _TOO_SOON * any(each.cost for each in way.needs)
            found[way.subgoal] = min(found.get(way.subgoal, math.inf), detour + unready)
    return dict(sorted(found.items(), key=lambda item: item[1]))


def _effort(objects: int) -> int:
    """The result is less than one task, and less for fewer objects."""
    return TASK_COST * objects // (objects + 8)
