"""The orders that are still to come or under way, and what each is waiting for.

Frames and firings are appointments, and cost nothing until they come. Facts, errands and standing orders are looked at
once a game second, and only while there are any.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from openrts.english import counted, suggestion
from openrts.formats.play import ENDINGS, Condition, Facts, Firings, Order, Watch
from openrts.generic.sweep import SweptRegion
from openrts.sim.play import conditions, naming, orders, standing
from openrts.sim.state.actor import Actor, Footstep
from openrts.sim.state.world import World
from openrts.triggers.host import NEVER
from openrts.triggers.stateful import Stateful
from openrts.triggers.trace import FRAMES_PER_SECOND, Record, game_time


class NoWayError(Exception):
    """A solver has found no way to its goal. The message says what stands in the way."""


class _Milestone(NamedTuple):
    """The start or the end of an order, which goes by its position among all that were given."""

    position: int
    is_end: bool = False


class _Tally(NamedTuple):
    """A trigger, by its ID, has fired so many times, or a watch has been entered so many times."""

    cue: str
    times: int


class _Errand(NamedTuple):
    """These objects, and the factories, have done what the order asked."""

    actors: tuple[Actor, ...]


class Schedule(Stateful):
    """The schedule is the player's and not the game's, so it is saved in a snapshot and left out of the digest."""

    CONTAINERS = ("given", "timed", "awaited", "polled", "followers", "tallies", "cued", "standing_orders", "watches")

    def __init__(self, world: World, plan_for: Callable[[Order], Sequence[Order]]) -> None:
        """`plan_for` returns the orders that reach the goal of a `solve` order, or raises NoWayError."""
        self._world = world
        self._plan_for = plan_for
        self.given: list[Order] = []
        self.timed: list[tuple[int, _Milestone]] = []  # the starts that are fixed, and the timeouts
        self.awaited: dict[_Milestone, _Tally | Facts | _Errand] = {}
        self.polled: dict[_Milestone, Facts | _Errand] = {}  # those of them that no firing announces
        self.followers: dict[int, int] = {}  # for each unfinished order, the one that waits for it
        self.tallies: dict[str, int] = {}
        self.cued: dict[_Tally, tuple[_Milestone, ...]] = {}
        self.standing_orders: standing.StandingOrders = {}
        self.watches: dict[str, tuple[Watch, SweptRegion]] = {}
        self.next_poll = NEVER
        self.due = NEVER
        self.halt_after = NEVER
        world.trace.bus.subscribe("fired", self, self._on_firing)

    def load(self, saved: dict[str, Any]) -> None:
        super().load(saved)
        self._hear_steps()

    # Taking orders

    def declare_groups(self, given: Iterable[Order]) -> None:
        """A group is empty until its order is carried out, but it can be named before that."""
        for name in filter(None, (order.name for order in given)):
            self._world.groups.setdefault(name, frozenset())

    def check(self, order: Order) -> None:
        """Raise ValueError for an order that can never make sense on this map."""
        orders.check(self._world, order)
        for condition in (order.after, order.until):
            if isinstance(condition, Facts):
                conditions.check(self._world, condition)
            elif condition is not None:
                self._tally(condition)

    def add(self, given: Iterable[Order], now: int) -> None:
        """Take orders that have been checked. If the first has no cue of its own, it is for the frame `now`."""
        together: list[int] = []
        for order in given:
            position = len(self.given)
            if order.follows and not together:
                order = replace(order, frame=now, meanwhile=False)
            self.given.append(order)
            if order.after is not None:
                self._await(_Milestone(position), self._start_condition(order.after), now)
            elif order.frame is not None:
                self._put(max(order.frame, now) + order.delay, _Milestone(position))
            elif not order.meanwhile:
                self.followers |= dict.fromkeys(together, position)
            if not order.meanwhile:
                together = []
            together.append(position)

    def _start_condition(self, after: Condition) -> _Tally | Facts:
        """A bare name means the next firing, whatever has been before."""
        if isinstance(after, Facts):
            return after
        tally = self._tally(after)
        return tally._replace(times=self.tallies.get(tally.cue, 0) + 1) if isinstance(after, str) else tally

    def _tally(self, condition: str | Firings) -> _Tally:
        if isinstance(condition, str):
            condition = Firings(watch=condition) if condition in self.watches else Firings(trigger=condition)
        if condition.watch is None:
            return _Tally(naming.trigger_named(self._world.scenario, condition.trigger or "").id, condition.fires or 1)
        if condition.watch not in self.watches:
            raise ValueError(f"there is no watch {condition.watch!r}{suggestion(condition.watch, self.watches)}")
        return _Tally(condition.watch, condition.fires or 1)

    # Waiting

    def _put(self, frame: int, milestone: _Milestone) -> None:
        heapq.heappush(self.timed, (frame, milestone))
        self.due = min(self.due, frame)

    def _await(self, milestone: _Milestone, condition: _Tally | Facts | _Errand, now: int) -> None:
        self.awaited[milestone] = condition
        if not isinstance(condition, _Tally):
            self.polled[milestone] = condition
            self._poll_after(now)
        elif self.tallies.get(condition.cue, 0) >= condition.times:
            self._reach(milestone, now)
        else:
            self.cued[condition] = (*self.cued.get(condition, ()), milestone)

    def _poll_after(self, frame: int) -> None:
        self.next_poll = min(self.next_poll, (frame // FRAMES_PER_SECOND + 1) * FRAMES_PER_SECOND)
        self.due = min(self.due, self.next_poll)

    def _reach(self, milestone: _Milestone, frame: int) -> None:
        """Go on from a milestone whose condition or timeout has come. Whichever of the two comes second is ignored."""
        if self.awaited.pop(milestone, None) is None:
            return
        self.polled.pop(milestone, None)
        position = milestone.position
        if milestone.is_end:
            position = self.followers.pop(position)
            if position in self.followers.values():
                return
        self._put(frame + self.given[position].delay, _Milestone(position))

    def _on_firing(self, record: Record) -> None:
        self._count(record["trigger"])

    def _count(self, cue: str) -> None:
        times = self.tallies[cue] = self.tallies.get(cue, 0) + 1
        for milestone in self.cued.pop(_Tally(cue, times), ()) if self.cued else ():
            self._reach(milestone, self._world.frame + 1)

    def _poll(self, milestone: _Milestone) -> None:
        condition, order = self.polled[milestone], self.given[milestone.position]
        if isinstance(condition, Facts):
            has_come = conditions.hold(self._world, condition)
        else:
            has_come = not self._still_at(order, condition.actors) and not orders.is_in_production(self._world, order)
        if has_come:
            self._reach(milestone, self._world.frame)

    def _still_at(self, order: Order, actors: Iterable[Actor]) -> list[Actor]:
        """An escort has no end, so nothing waits for one."""
        if order.do == "escort":
            return []
        still_on_it = {actor for actor, progress in self.standing_orders.items() if progress.order is order}
        return [each for each in actors if each.on_map and (each.errand is order or each in still_on_it)]

    # Carrying out

    def carry_out(self, world: World) -> None:
        if self.next_poll <= world.frame:
            self.next_poll = NEVER
            standing.review_all(world, self.standing_orders)
            for milestone in list(self.polled):
                self._poll(milestone)
        while self.timed and self.timed[0][0] <= world.frame:
            _, milestone = heapq.heappop(self.timed)
            if milestone.is_end:
                self._reach(milestone, world.frame)
            else:
                self._start(world, milestone.position)
        self.due = min(self.timed[0][0] if self.timed else NEVER, self.next_poll)
        if self.polled or self.standing_orders:
            self._poll_after(world.frame)

    def _start(self, world: World, position: int) -> None:
        order = self.given[position]
        if position + 1 < len(self.given) and self.given[position + 1].meanwhile:
            self._put(world.frame + self.given[position + 1].delay, _Milestone(position + 1))
        actors = orders.carry_out(world, order)
        standing.hand_over(world, self.standing_orders, order, actors)
        work = _Errand(tuple(actors)) if order.goal is None else self._solve(order, order.goal)
        if position in self.followers:
            self._await_end(_Milestone(position, is_end=True), order, work)

    def _solve(self, order: Order, goal: str) -> _Tally | _Errand:
        """Take the solver's orders, and return what will show that they are done. An ending is never tallied."""
        world = self._world
        reached = _Tally(goal, 1) if goal in ENDINGS else self._tally(Firings(trigger=goal))
        if reached.cue in self.tallies:
            return reached
        try:
            plan = self._plan_for(order)
        except NoWayError as obstacle:
            world.fail(order, str(obstacle))
            return _Errand(())
        self.add((replace(each, line=order.line, from_solver=True) for each in plan), world.frame)
        stand_ins = sum(each.do in orders.STAND_INS for each in plan)
        how = f"{stand_ins} of them in place of play" if stand_ins else "all of which a player could give"
        text = f"the solver reaches the goal {goal} with {counted(len(plan), 'order')}, {how}"
        if plan:  # which may be after the run is due to stop
            text += f"; the last is at {game_time(plan[-1].frame or 0)}"
        world.trace.emit("note", text=text, line=order.line)
        return reached

    def _await_end(self, end: _Milestone, order: Order, work: _Tally | _Errand) -> None:
        until, now = order.until, self._world.frame
        self._await(end, work if until is None else until if isinstance(until, Facts) else self._tally(until), now)
        if end in self.polled:
            self._poll(end)
        if order.timeout is not None:
            self._put(now + order.timeout, end)

    # What was left undone

    def undone(self) -> list[tuple[Order, str]]:
        """Return the orders whose time has not come, each with the reason. Of a sequence, only the first is listed."""
        late = [(position, self.given[position], reason) for position, reason in sorted(dict(self._stuck()).items())]
        jobs = [job for house in self._world.houses.values() for job in house.jobs if not job.started]
        unpaid = {job.order: f"{job.stats.id} was still waiting to be paid for" for job in jobs if job.order}
        return [*((order, reason + self._sequel(position)) for position, order, reason in late), *unpaid.items()]

    def _stuck(self) -> Iterator[tuple[int, str]]:
        for milestone, condition in self.awaited.items():
            order = self.given[milestone.position]
            if milestone.is_end:
                which = f"the {order.do} order" + (f" on line {order.line}" if order.line else "")
                reason = self._lack(order, order.until, condition)
                yield self.followers[milestone.position], f"it waited for {which}, but {reason}"
            else:
                yield milestone.position, self._lack(order, order.after, condition)
        yield from ((each.position, f"the run ended before frame {at}") for at, each in self.timed if not each.is_end)

    def _lack(self, order: Order, written: Condition | None, condition: _Tally | Facts | _Errand) -> str:
        if isinstance(condition, _Errand):
            busy = self._still_at(order, condition.actors)
            return f"{busy[0].name} was still carrying it out" if busy else "that had not finished"
        if isinstance(condition, Facts):
            miss = next(conditions.mismatches(self._world, condition), None)
            return f"{miss.subject} was {miss.actual}, not {miss.expected}" if miss else "its condition held too late"
        if condition.cue == order.goal and order.goal in ENDINGS:
            return "that ends only with the game"
        name = written if isinstance(written, str) else condition.cue
        times = self.tallies.get(condition.cue, 0)
        return f"{name} fired only {counted(times, 'time')}" if times else f"{name} never fired"

    def _sequel(self, position: int) -> str:
        number = sum(1 for _ in takewhile(lambda order: order.follows, self.given[position + 1 :]))
        return f" ({counted(number, 'more order')} would have followed)" if number else ""

    # Watches

    def watch(self, watch: Watch) -> None:
        world = self._world
        if watch.name in self.watches or world.scenario.trigger(watch.name):
            raise ValueError(f"{watch.name!r} is already the name of a watch or a trigger")
        if watch.who:
            naming.check_who(world, watch.who)
        cells = [naming.cell_at(world.scenario, place) for place in watch.box or watch.route]
        region = SweptRegion.box(*cells[0], *cells[1]) if watch.box else SweptRegion.route(cells, watch.width)
        self.watches[watch.name] = watch, region
        world.ground.clock.all_heard = True
        self._hear_steps()

    def _hear_steps(self) -> None:
        if self.watches:
            self._world.trace.bus.subscribe(Footstep, self, self._on_step)

    def _on_step(self, step: Footstep) -> None:
        actor, before = step
        for name, (watch, region) in self.watches.items():
            entered = region.passage(before, actor.cell).entered if before else region.contains(actor.cell)
            if entered and (watch.who is None or actor in naming.select(self._world, watch.who)):
                self._world.report("entered", actor, watch=name)
                self._count(name)
