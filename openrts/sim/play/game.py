"""A running game, as the Python API shows it."""

import operator
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from openrts.english import suggestion
from openrts.formats import playvalues
from openrts.formats.play import Order, Play, Selector, Who
from openrts.formats.playfile import blamed_on, read_order
from openrts.formats.values import DIFFICULTIES
from openrts.generic.jit import needs_compiling
from openrts.scenario import Scenario
from openrts.sim.kernels.turns import advance
from openrts.sim.play import facts, naming
from openrts.sim.play.schedule import NoWayError, Schedule
from openrts.sim.play.view import GameView
from openrts.sim.state.snapshots import Saved, Snapshotter
from openrts.sim.state.world import World
from openrts.sim.systems.loop import run_frames
from openrts.sim.systems.setup import make_world
from openrts.triggers.host import NEVER
from openrts.triggers.stateful import digest
from openrts.triggers.trace import KINDS, GameCrashError, Record

_STACK_DEPTH = 20_000  # triggers force each other and destroy things that spring others, all by recursion

Solver = Callable[["Game", Order], Sequence[Order]]
"""It is given a copy of a game and a `solve` order. It returns orders that reach the goal, or raises NoWayError."""


class Snapshot:
    """A snapshot is a game as it stood between two frames.

    It can be pickled, and restored any number of times into any game of the same scenario and settings.
    """

    def __init__(self, frame: int, outcome: str, snapshotter: Snapshotter, saved: Saved) -> None:
        self.frame = frame
        self._outcome = outcome
        self._home: tuple[Snapshotter, Saved] | None = snapshotter, saved  # the game whose objects it refers to
        self._packed: tuple[str, bytes] | None = None  # the identity of its game, and the state as bytes

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_packed": self._pack(), "_home": None}

    def _pack(self) -> tuple[str, bytes]:
        if self._packed is None:
            assert self._home is not None
            snapshotter, saved = self._home
            self._packed = snapshotter.identity, snapshotter.pack(saved)
        return self._packed

    def _saved_for(self, snapshotter: Snapshotter) -> Saved:
        if self._home and self._home[0] is snapshotter:
            return self._home[1]
        identity, packed = self._pack()
        if identity != snapshotter.identity:
            raise ValueError("a snapshot can be restored only into a game of the same scenario and settings")
        saved = snapshotter.unpack(packed)
        self._home = self._home or (snapshotter, saved)
        return saved


class Game:
    """A game is one run of a scenario. The same arguments and orders give the same trace, on any machine."""

    def __init__(
        self,
        scenario: Scenario,
        *,
        difficulty: str = "normal",
        seed: int = 0,
        players: int | Sequence[str] | None = None,
        globals: Collection[int] = (),
        skipping: bool = True,
    ) -> None:
        if difficulty not in DIFFICULTIES:
            raise ValueError(f"difficulty must be one of {', '.join(DIFFICULTIES)}, not {difficulty!r}")
        self.scenario = scenario.launched(difficulty, players)
        self.outcome = "running"
        self._next_frame: int | None = 0  # None from the start of a step until it has ended in good order
        self._is_stepping = False
        self._subscriber_error: Exception | None = None  # what a subscriber has raised in this step
        self._world = make_world(self.scenario, difficulty=difficulty, seed=seed, carried=globals)
        self._world.logic.skipping = skipping
        self._schedule = Schedule(self._world, self._plan_for)
        self._solve: Callable[[Snapshot, Order], Sequence[Order]] | None = None
        self._view = GameView(self._world)
        seats = players if players is None or isinstance(players, int) else tuple(players)
        self._snapshotter = Snapshotter(self._world, [self._schedule], (difficulty, seed, seats, sorted(set(globals))))

    @classmethod
    def from_play(
        cls, scenario: Scenario, play: Play, *, skipping: bool = True, solver: Solver | None = None
    ) -> "Game":
        """Make a game with a play file's settings, watches and orders. Its `solve` orders need a solver."""
        settings: dict[str, Any] = {name: getattr(play, name) for name in ("difficulty", "seed", "players", "globals")}
        game = cls(scenario, **settings, skipping=skipping)
        if solver:
            game._solve = partial(_solve_in_copy, solver, partial(cls, scenario, **settings))
        game._schedule.declare_groups(play.orders)
        for watch in play.watch:
            with blamed_on(play.path or scenario.path, watch.line):
                game._schedule.watch(watch)
        for order in play.orders:
            with blamed_on(play.path or scenario.path, order.line):
                game._check(order)
        game._schedule.add(play.orders, 0)
        return game

    @property
    def frame(self) -> int:
        """This is the next frame to run. To a subscriber it is the frame that is running."""
        return self._world.frame if self._next_frame is None else self._next_frame

    def order(self, do: str, **fields: Any) -> None:
        """Give an order in a play file's words, as in `order("move", who="Units:0", to=(40, 30))`.

        With neither `frame` nor `after`, it is for the next frame. Raises ValueError if it makes no sense here.
        """
        order = read_order({"do": do, **{key.rstrip("_"): _plain(value) for key, value in fields.items()}})
        if order.meanwhile or order.until is not None or order.timeout is not None:
            raise ValueError("meanwhile, until and timeout tie an order to its neighbours in a play file; use after")
        self.give(order)

    def give(self, *orders: Order) -> None:
        """Give orders that may follow one another, as in a play file. If one is refused, none is given."""
        self._schedule.declare_groups(orders)
        for order in orders:
            self._check(order)
        self._schedule.add(orders, self.frame)

    def _check(self, order: Order) -> None:
        if order.goal is not None and self._solve is None:
            raise ValueError("this game has no solver, so it takes no solve order")
        self._schedule.check(order)

    def _plan_for(self, order: Order) -> Sequence[Order]:
        """Orders come first in a frame, so the game is as whole here as it is between two frames."""
        if self._solve is None:
            raise NoWayError("the solver is busy with another goal")  # this game is the solver's copy
        return self._solve(self._save(), order)

    def subscribe(self, callback: Callable[[Record], object], kind: str | None = None) -> Callable[[], None]:
        """Hear each record of the trace, or each of one kind, as it happens. Call the result to stop.

        If the callback raises, the frame is finished first, and then `step` raises the exception.
        """
        if kind and kind not in KINDS:
            raise ValueError(f"the trace has no kind {kind!r}{suggestion(str(kind), KINDS)}")
        if not callable(callback):
            raise TypeError(f"callback must be callable, not {callback!r}")

        def hear(record: Record) -> None:
            try:
                callback(record)
            except Exception as error:
                if not self._is_stepping or isinstance(error, RecursionError):  # the game's triggers used up the stack
                    raise
                self._subscriber_error = self._subscriber_error or error
                self._schedule.halt_after = record.frame

        bus = self._world.trace.bus
        bus.subscribe(kind or Record, hear, hear)
        return lambda: bus.release(hear)

    def step(self, frames: int = 1) -> None:
        """Run that many frames, or until the game ends."""
        self._need_whole_frame("step")
        if self.outcome != "running" or frames <= 0:
            return
        first, last = self.frame, self.frame + operator.index(frames) - 1
        self._next_frame, self._is_stepping, self._schedule.halt_after = None, True, NEVER
        try:
            self._run(first, last)
            self._next_frame = self._world.frame + 1
        finally:
            error, self._subscriber_error, self._is_stepping = self._subscriber_error, None, False
        if error:
            raise error

    def _need_whole_frame(self, verb: str) -> None:
        if self._is_stepping:
            raise RuntimeError(f"a subscriber can't {verb}, as a frame is half done")
        if self._next_frame is None:
            raise RuntimeError(f"the game can't {verb}, as it was interrupted within a frame; restore a snapshot")

    def _run(self, first: int, last: int) -> None:
        try:
            with _deep_stack():
                self.outcome = run_frames(self._world, self._schedule, first, last) or "running"
        except GameCrashError as crash:
            self._crash(crash.reason, crash.trigger)
        except RecursionError:
            self._crash("triggers set each other off so deeply that the stack overflows", None)

    def _crash(self, reason: str, trigger: str | None) -> None:
        self.outcome = "crash"
        self._world.trace.emit("crash", trigger=trigger, reason=reason)

    def finish(self) -> None:
        """Close the trace: report the orders whose time never came, then the `end` record."""
        for order, reason in self._schedule.undone():
            self._world.fail(order, reason)
        state = {"outcome": self.outcome, "locals": self.locals, "globals": self.globals, "digest": self.digest()}
        self._world.trace.emit("end", **state, models=sorted(self._world.models_used))

    @property
    def locals(self) -> list[int]:
        return self._world.logic.variables.that_are_set("local")

    @property
    def globals(self) -> list[int]:
        return self._world.logic.variables.that_are_set("global")

    def objects(self, who: Who | None = None, **selector: Any) -> list[dict[str, Any]]:
        """List the facts of each living object, or of those that a name or a selector's fields pick."""
        wanted = who or {key: value for key, value in selector.items() if value is not None} or Selector()
        actors = naming.select(self._world, playvalues.who(_plain(wanted)))
        return [facts.of_object(self._world, actor) for actor in actors]

    def house(self, name: str) -> dict[str, Any]:
        return facts.of_house(self._world, naming.house_named(self._world, name))

    def digest(self) -> str:
        """Hash the whole state of the game."""
        return digest(self._world.parts(), self._world.ground.arrays())

    def snapshot(self) -> Snapshot:
        self._need_whole_frame("take a snapshot")
        return self._save()

    def _save(self) -> Snapshot:
        return Snapshot(self.frame, self.outcome, self._snapshotter, self._snapshotter.save())

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot. The orders that were still to come are restored with it."""
        if self._is_stepping:
            raise RuntimeError("a subscriber can't restore a snapshot, as a frame is half done")
        self._snapshotter.load(snapshot._saved_for(self._snapshotter))
        self._next_frame, self.outcome = snapshot.frame, snapshot._outcome


def view_of(game: Game) -> GameView:
    """Return the read-only view of a game. It is for the rest of openrts, and no part of the public API."""
    return game._view


def world_of(game: Game) -> World:
    """Return the insides of a game, for the simulator's own code and tests."""
    return game._world


def must_compile() -> bool:
    """Say whether the first run will have to wait for numba."""
    return needs_compiling(advance)


def _solve_in_copy(solver: Solver, new_game: Callable[[], Game], snapshot: Snapshot, order: Order) -> Sequence[Order]:
    """The search has a game of its own, so that no subscriber hears its tries."""
    copy = new_game()
    copy.restore(snapshot)
    return solver(copy, order)


def _plain(value: Any) -> Any:
    """Turn numpy's numbers and arrays into Python's, at any depth."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


@contextmanager
def _deep_stack() -> Iterator[None]:
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _STACK_DEPTH))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)
