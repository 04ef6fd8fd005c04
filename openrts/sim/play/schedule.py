"""The orders that are still to come, and the watches that some of them wait for."""

import heapq

from openrts.formats.play import Order, Watch
from openrts.generic.sweep import SweptRegion
from openrts.scenario import Cell
from openrts.sim.play import naming, orders
from openrts.sim.state.actor import Actor
from openrts.sim.state.world import World
from openrts.triggers.host import NEVER
from openrts.triggers.stateful import Stateful
from openrts.triggers.trace import Record


class Schedule(Stateful):
    """It is the player's and not the game's, so it is saved in a snapshot and left out of the digest."""

    CONTAINERS = ("timed", "waiting", "watches")

    def __init__(self, world: World) -> None:
        self._world = world
        self.timed: list[tuple[int, int, Order]] = []
        self.waiting: dict[str, tuple[tuple[int, Order], ...]] = {}  # by trigger ID or watch name
        self.watches: dict[str, tuple[Watch, SweptRegion]] = {}
        self.given = 0
        self.due = NEVER
        world.trace.bus.subscribe("fired", self, self._on_firing)

    def add(self, order: Order, now: int) -> None:
        """Raises ValueError for an order that can never make sense on this map."""
        orders.check(self._world, order)
        self.given += 1
        if order.after is None:
            self._put(max(order.frame or 0, now) + order.delay, self.given, order)
        else:
            cue = (
                order.after
                if order.after in self.watches
                else naming.trigger_named(self._world.scenario, order.after).id
            )
            self.waiting[cue] = (*self.waiting.get(cue, ()), (self.given, order))

    def _put(self, frame: int, position: int, order: Order) -> None:
        heapq.heappush(self.timed, (frame, position, order))
        self.due = self.timed[0][0]

    def _on_firing(self, record: Record) -> None:
        self._cue(record["trigger"])

    def _cue(self, name: str) -> None:
        for position, order in self.waiting.pop(name, ()):
            self._put(self._world.frame + 1 + order.delay, position, order)

    def carry_out(self, world: World) -> None:
        while self.timed and self.timed[0][0] <= world.frame:
            orders.carry_out(world, heapq.heappop(self.timed)[2])
        self.due = self.timed[0][0] if self.timed else NEVER

    def undone(self) -> list[tuple[Order, str]]:
        """The orders whose time has not come, each with the reason."""
        late = [(position, order, f"the run ended before frame {frame}") for frame, position, order in self.timed]
        late += [
            (at, order, f"{order.after} never fired") for waiting in self.waiting.values() for at, order in waiting
        ]
        jobs = [job for house in self._world.houses.values() for job in house.jobs if not job.started]
        unpaid = {job.order: f"{job.stats.id} was still waiting to be paid for" for job in jobs if job.order}
        return [*((order, reason) for _, order, reason in sorted(late)), *unpaid.items()]

    def watch(self, watch: Watch) -> None:
        world = self._world
        if watch.name in self.watches or world.scenario.trigger(watch.name):
            raise ValueError(f"{watch.name!r} is already the name of a watch or a trigger")
        if watch.who:
            naming.check_who(world, watch.who)
        cells = [naming.cell_at(world.scenario, place) for place in watch.box or watch.route]
        region = SweptRegion.box(*cells[0], *cells[1]) if watch.box else SweptRegion.route(cells, watch.width)
        self.watches[watch.name] = watch, region
        world.watch_step = self._on_step
        world.ground.clock.all_heard = True

    def _on_step(self, actor: Actor, before: Cell | None) -> None:
        """`before` is None for an object that has just been put on the map."""
        for name, (watch, region) in self.watches.items():
            entered = region.passage(before, actor.cell).entered if before else region.contains(actor.cell)
            if entered and (watch.who is None or naming.matches(self._world, watch.who, actor)):
                self._world.report("entered", actor, watch=name)
                self._cue(name)
