"""A running game, as the Python API shows it."""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from openrts.formats.play import DIFFICULTIES, Order, Play, Selector, Who
from openrts.formats.playfile import blamed_on, read_order
from openrts.generic.jit import needs_compiling
from openrts.scenario import Scenario
from openrts.sim.kernels.turns import advance
from openrts.sim.play import facts, naming
from openrts.sim.play.schedule import Schedule
from openrts.sim.play.view import GameView
from openrts.sim.state.snapshots import Archive, Saved
from openrts.sim.state.world import World
from openrts.sim.systems.loop import run_frames
from openrts.sim.systems.setup import make_world
from openrts.triggers.stateful import digest
from openrts.triggers.trace import GameCrashError, Record

_STACK_DEPTH = 20_000  # triggers force each other and destroy things that spring others, all by recursion


class Snapshot:
    """A snapshot is a game as it stood between two frames.

    It can be pickled, and restored any number of times into any game of the same scenario and settings.
    """

    def __init__(self, frame: int, outcome: str, archive: Archive, saved: Saved) -> None:
        self.frame = frame
        self._outcome = outcome
        self._home: tuple[Archive, Saved] | None = archive, saved  # the game whose objects it refers to
        self._packed: tuple[str, bytes] | None = None  # the identity of its game, and the state as bytes

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_packed": self._pack(), "_home": None}

    def _pack(self) -> tuple[str, bytes]:
        if self._packed is None:
            assert self._home is not None
            archive, saved = self._home
            self._packed = archive.identity, archive.pack(saved)
        return self._packed

    def _saved_for(self, archive: Archive) -> Saved:
        if self._home and self._home[0] is archive:
            return self._home[1]
        identity, packed = self._pack()
        if identity != archive.identity:
            raise ValueError("a snapshot can be restored only into a game of the same scenario and settings")
        saved = archive.unpack(packed)
        self._home = self._home or (archive, saved)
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
        self.scenario = scenario
        self.frame = 0  # the next to run
        self.outcome = "running"
        self._world = make_world(scenario, difficulty=difficulty, seed=seed, players=players, carried=globals)
        self._world.logic.skipping = skipping
        self._schedule = Schedule(self._world)
        self._view = GameView(self._world)
        seats = players if players is None or isinstance(players, int) else tuple(players)
        self._archive = Archive(self._world, [self._schedule], (difficulty, seed, seats, sorted(set(globals))))

    @classmethod
    def from_play(cls, scenario: Scenario, play: Play, *, skipping: bool = True) -> "Game":
        """Make a game with a play file's settings, watches and orders."""
        settings: dict[str, Any] = {name: getattr(play, name) for name in ("difficulty", "seed", "players", "globals")}
        game = cls(scenario, **settings, skipping=skipping)
        for watch in play.watch:
            with blamed_on(play.path or scenario.path, watch.line):
                game._schedule.watch(watch)
        for order in play.orders:
            with blamed_on(play.path or scenario.path, order.line):
                game.give(order)
        return game

    def order(self, do: str, **fields: Any) -> None:
        """Give an order in a play file's words, as in `order("move", who="Units:0", to=(40, 30))`.

        With neither `frame` nor `after`, it is for the next frame. Raises ValueError if it makes no sense here.
        """
        timing = {} if "after" in fields else {"frame": self.frame}
        self.give(read_order({"do": do, **timing, **{key.rstrip("_"): value for key, value in fields.items()}}))

    def give(self, order: Order) -> None:
        self._schedule.add(order, self.frame)

    def subscribe(self, callback: Callable[[Record], object], kind: str | None = None) -> Callable[[], None]:
        """Hear each record of the trace, or each of one kind, as it happens. Call the result to stop."""
        bus, token = self._world.trace.bus, object()
        bus.subscribe(kind or Record, token, callback)
        return lambda: bus.release(token)

    def step(self, frames: int = 1) -> None:
        """Run that many frames, or until the game ends."""
        if self.outcome != "running" or frames <= 0:
            return
        trace = self._world.trace
        try:
            with _deep_stack():
                self.outcome = run_frames(self._world, self._schedule, self.frame, self.frame + frames - 1) or "running"
        except GameCrashError as crash:
            self._crash(crash.reason, crash.trigger)
        except RecursionError:
            self._crash("triggers set each other off so deeply that the stack overflows", None)
        self.frame = trace.frame + 1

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

    def objects(self, who: Who | None = None, **selector: str) -> list[dict[str, Any]]:
        """List the facts of each living object, or of those that a name or a selector's fields pick."""
        actors = naming.select(self._world, who or Selector(**selector))
        return [facts.of_object(self._world, actor) for actor in actors]

    def house(self, name: str) -> dict[str, Any]:
        return facts.of_house(self._world, naming.house_named(self._world, name))

    def digest(self) -> str:
        """Hash the whole state of the game."""
        return digest(self._world.parts(), self._world.ground.arrays())

    def snapshot(self) -> Snapshot:
        return Snapshot(self.frame, self.outcome, self._archive, self._archive.save())

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot. The orders that were still to come are restored with it."""
        self._archive.load(snapshot._saved_for(self._archive))
        self.frame, self.outcome = snapshot.frame, snapshot._outcome


def view_of(game: Game) -> GameView:
    """Return the read-only view of a game. It is for the rest of openrts, and no part of the public API."""
    return game._view


def world_of(game: Game) -> World:
    """Return the insides of a game, for the simulator's own code and tests."""
    return game._world


def must_compile() -> bool:
    """Say whether the first run will have to wait for numba."""
    return needs_compiling(advance)


@contextmanager
def _deep_stack() -> Iterator[None]:
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _STACK_DEPTH))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)
