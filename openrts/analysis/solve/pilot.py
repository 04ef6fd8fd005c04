"""Playing one game on the player's behalf. Every order goes through here, and so keeps to the rules for a witness."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from openrts.analysis.causes import Outcome
from openrts.analysis.solve.estimate import TASK_COST, Estimate, Target
from openrts.analysis.solve.reach import Reach
from openrts.analysis.solve.sources import Sources
from openrts.analysis.solve.subgoals import Subgoal, commands
from openrts.formats.play import Order
from openrts.scenario import Cell
from openrts.scenario.meanings import ENTRIES, Condition, Effect
from openrts.sim.play import naming
from openrts.sim.play.game import Game, Snapshot, view_of
from openrts.sim.play.orders import STAND_INS
from openrts.sim.play.view import ActorView, HouseView, Stats
from openrts.triggers.host import NEVER
from openrts.triggers.tags import LiveTag
from openrts.triggers.trace import Record, game_time

GLANCE = 15  # frames between looks at the game
_LONGEST_LOCK = 9_000
_FAR_FETCHED = 6 * TASK_COST
_ENDINGS: dict[str, str] = {Outcome.WIN: "the mission is won", Outcome.LOSE: "the mission is lost"}
_ALLOWED_STAND_INS = frozenset({"damage", "destroy", "credits"})


class Care(IntEnum):
    """How much is done about the enemy on the way."""

    NONE = 0
    GUARD = 1  # keep clear of them, and fight those who come near what must not be lost
    SWEEP = 2  # also clear the map of them first


class StuckError(Exception):
    """This attempt has failed. Its text says why. If `by_force`, more care may help."""

    def __init__(self, reason: str, *, by_force: bool = False) -> None:
        super().__init__(reason)
        self.by_force = by_force


class GameOverError(Exception):
    """The goal has been reached, or the game has ended otherwise."""


@dataclass(frozen=True, slots=True)
class GivenOrder:
    """An order, with what it is in words. For a stand-in, those are what it assumes."""

    order: Order
    words: str
    fight: str = ""  # what several stand-ins in a row amount to

    @property
    def is_stand_in(self) -> bool:
        return self.order.do in STAND_INS


class Fired(NamedTuple):
    first: int  # the frame
    times: int


class Position(NamedTuple):
    snapshot: Snapshot
    orders: tuple[GivenOrder, ...]
    fired: dict[str, Fired]
    mishaps: tuple[str, ...]


class Pilot:
    def __init__(self, game: Game, sources: Sources, goal: Target, tick: Callable[[], None]) -> None:
        self.game = game
        self.world = view_of(game)
        self.sources = sources
        self.goal = goal
        self.reach = Reach(self.world)
        self.orders: tuple[GivenOrder, ...] = ()
        self.fired: dict[str, Fired] = {}  # by trigger ID
        self.mishaps: tuple[str, ...] = ()  # why orders failed
        self.frames_played = 0  # in all attempts: a measure of effort that is the same on any machine
        self.news = 0  # rises with whatever may change what the goal needs
        self._stock_news = 0
        self._tick = tick
        self._last_firing: Record | None = None
        self._decider = ""

        # How the step in hand is to be played.
        self.may_stand_in = True
        self.care = Care.NONE
        self.guard: Callable[[Pilot], object] | None = None
        self.reinforce: Callable[[Pilot], object] | None = None  # after a real fight is lost
        self.charges: list[ActorView] = []  # to be kept alive
        self.spared: set[ActorView] = set()  # to be left alone, unless the step is about them
        self.shunned: set[Cell] = set()
        game.subscribe(self._hear)

    def _hear(self, record: Record) -> None:
        if record.kind == "fired":
            first, times = self.fired.get(record["trigger"], (record.frame, 0))
            self.fired[record["trigger"]] = Fired(first, times + 1)
            self._last_firing = record
        elif record.kind == "flagged":
            last = self._last_firing
            self._decider = last["name"] if last and last.frame == record.frame else ""
        elif record.kind == "order_failed":
            self.mishaps += (record["reason"],)
        self.news += record.kind in ("fired", "variable", "flagged")

    def position(self) -> Position:
        return Position(self.game.snapshot(), self.orders, self.fired.copy(), self.mishaps)

    def go_back(self, position: Position) -> None:
        self._tick()
        self._decider = ""
        self.game.restore(position.snapshot)
        self.orders, self.fired, self.mishaps = position.orders, position.fired.copy(), position.mishaps
        self.reach.survey(self.forces())

    # The goal

    @property
    def has_arrived(self) -> bool:
        return self.game.outcome == self.goal if isinstance(self.goal, str) else self.goal.id in self.fired

    def ending(self) -> str:
        """How a game that is over came to miss the goal."""
        what = _ENDINGS.get(self.game.outcome, "the game crashes")
        after = f' after trigger "{self._decider}"' if self._decider else ""
        return f"{what} at {game_time(self.game.frame)}{after}"

    def estimate(self, *targets: Target) -> Estimate:
        return Estimate(self.sources, self.world, targets or [self.goal])

    def hazards(self) -> list[Subgoal]:
        """What would, by itself, end the game the wrong way."""
        return self.estimate(Outcome.WIN if self.goal == Outcome.LOSE else Outcome.LOSE).last_straws()

    def take_stock(self) -> None:
        """Add to the charges all that must come to no harm, and work out where nobody should tread."""
        world, estimate = self.world, self.estimate()
        wanted, wards = estimate.subgoals(), []
        for team in estimate.teams():
            house, roster = world.house(world.scenario.house(team.house)), world.roster_of(team)
            wards += [each for each in house.actors.values() if each.stats in roster] if house else []
        for subgoal, detour in wanted.items():
            if subgoal.kind is Condition.ENTRY and detour < _FAR_FETCHED:
                wards += subgoal.holders(world)
        doomed = {victim for subgoal, detour in wanted.items() if not detour for victim in subgoal.victims(world)}
        wards = [each for each in wards if each not in doomed or each.stats.is_building]

        traps = {tag for tag in set(world.logic.cell_tags.values()) if self.care > Care.NONE and self._is_trap(tag)}
        self.shunned = {cell for cell, tag in world.logic.cell_tags.items() if tag in traps}
        for subgoal in (each for each in self.hazards() if each not in wanted):
            if subgoal.kind in ENTRIES and any(commands(world, house) for house in subgoal.houses(world)):
                self.shunned.update(subgoal.cells(world))
            elif subgoal.holders(world) or subgoal.house(world) is not world.player:
                wards += subgoal.victims(world)
        self.spared = {*wards, *(each for each in self.charges if not commands(world, each.house))}
        self.charges = list(dict.fromkeys([*self.charges, *wards]))
        self._stock_news = self.news

    def _is_trap(self, tag: LiveTag) -> bool:
        wiring = self.sources.wiring
        events = (call for each in tag.triggers for call in wiring.events[each.plan.id])
        actions = (call for each in tag.triggers if each.enabled for call in wiring.actions[each.plan.id])
        is_entered = any(call.spec.condition is Condition.ENTRY for call in events)
        return (
            tag.alive
            and is_entered
            and any(call.spec.has(Effect.DEALS_DAMAGE, Effect.DESTROYS_HOLDERS) for call in actions)
        )

    # The player's side

    def houses(self) -> list[HouseView]:
        """The player's own comes first."""
        world = self.world
        others = (house for house in world.houses.values() if house is not world.player and commands(world, house))
        return [world.player, *others]

    def forces(self) -> list[ActorView]:
        """All that the player could select."""
        owned = (actor for house in self.houses() for actor in house.actors.values())
        return [each for each in owned if each.on_map and not each.loaner and not each.berserk]

    def kinds_of_troops(self) -> frozenset[tuple[HouseView, Stats]]:
        """Those that have come into the playable area."""
        return frozenset((each.house, each.stats) for each in self.forces() if each.locked)

    def is_hostile(self, actor: ActorView) -> bool:
        return not commands(self.world, actor.house) and not actor.house.is_ally(self.world.player)

    # Orders and time

    def give(self, order: Order, words: str, fight: str = "") -> None:
        """Carry out an order in the next frame, which has no other, so it finds the game as it now is."""
        world = self.world
        if world.input_locked:
            raise StuckError("the player's input is locked")
        if order.do in STAND_INS:
            assert self.may_stand_in
            assert order.do in _ALLOWED_STAND_INS
        for who in filter(None, [order.by if order.do in STAND_INS else order.who]):
            actors = world.select(who)
            if not actors or not all(each.on_map and commands(world, each.house) for each in actors):
                raise StuckError(f"{naming.spell(who)} is no longer the player's to command", by_force=True)
        order = replace(order, frame=self.game.frame)
        self.orders += (GivenOrder(order, words, fight),)
        self.game.give(order)
        self._run(1)

    def _run(self, frames: int) -> None:
        self._tick()
        self.frames_played += frames
        self.game.step(frames)
        verdict = self.world.logic.verdict
        while verdict.due < NEVER and self.game.outcome == "running" and not self.has_arrived:
            self.game.step(max(verdict.due - self.game.frame, 0) + 1)
        if self.has_arrived or self.game.outcome != "running":
            raise GameOverError

    def wait(self, frames: int, until: Callable[[], object] = lambda: False) -> bool:
        """Say whether the condition came true in time. A wait never ends while input is locked."""
        end = self.game.frame + frames
        while not (met := bool(until())) and self.game.frame < end:
            self._run(GLANCE)
            if self.guard and not self.world.input_locked:
                if self._stock_news != self.news:
                    self.take_stock()
                self.guard(self)
        self.await_control()
        return met

    def await_control(self) -> None:
        end = self.game.frame + _LONGEST_LOCK
        while self.world.input_locked:
            if self.game.frame > end:
                raise StuckError("the player's input stays locked")
            self._run(GLANCE)
        self.reach.survey(self.forces())

    def first_that_works(self, attempts: Iterable[Callable[[], object]], otherwise: str) -> None:
        """Each starts from here. If all fail, the first failure is the one to tell."""
        start, failures = self.position(), []
        for attempt in attempts:
            try:
                attempt()
            except StuckError as failure:
                failures.append(failure)
                self.go_back(start)
            else:
                return
        if not failures:
            raise StuckError(otherwise)
        raise StuckError(str(failures[0]), by_force=any(each.by_force for each in failures))


def named(actor: ActorView) -> str:
    return f"{actor.label} ({actor.name})"
