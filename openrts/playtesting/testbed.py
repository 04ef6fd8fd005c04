"""One game of a mission, to experiment on. It can go back to any checkpoint, and knows the orders that led there."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from openrts.analysis.causes import Flow, Outcome, Situation, situation_of
from openrts.analysis.solve.briefing import Briefing
from openrts.analysis.solve.planner import CutOffError, Fights, Plan, Planner
from openrts.analysis.solve.player.fighting import guard_for_free
from openrts.analysis.solve.player.pilot import GameOverError, GivenOrder, StuckError, commands, never
from openrts.analysis.solve.player.style import Care, Style
from openrts.analysis.solve.sources import Sources
from openrts.formats.play import Order, Play
from openrts.playtesting.stakes import Stakes
from openrts.scenario import Scenario
from openrts.sim.play.game import Game, Snapshot, view_of
from openrts.sim.play.view import FRAMES_PER_MINUTE, ActorView
from openrts.triggers.trace import Record, game_time

_log = logging.getLogger(__name__)

GLANCE = 30  # The game is looked at once in so many frames while something is going on.
SUSPICIOUS_LOCK = 4 * FRAMES_PER_MINUTE
_LOGGED = frozenset({"fired", "flagged", "crash", "destroyed", "captured", "sold", "left", "team", "step", "bridge"})
_LONGEST_STRIDE = 600
_SOLVE_WORK, _DEED_WORK = 150_000, 20_000


class Checkpoint(NamedTuple):
    """A saved game, with how it came about."""

    snapshot: Snapshot
    given: tuple[GivenOrder, ...]
    log: tuple[Record, ...]
    locked_since: int | None

    @property
    def frame(self) -> int:
        return self.snapshot.frame


class Line(NamedTuple):
    """A line of play: orders from some checkpoint on, and the frame at which it ends."""

    given: tuple[GivenOrder, ...]
    end: int


@dataclass(slots=True)
class Sightings:
    """This gathers what any run has met, the solver's included."""

    fired: set[str] = field(default_factory=set)
    unsupported: set[str] = field(default_factory=set)


class Testbed:
    """`tick` is called often, and may raise to end the work in hand."""

    def __init__(self, scenario: Scenario, settings: Play, tick: Callable[[], object], sightings: Sightings) -> None:
        self.settings = settings
        self.game = Game.from_play(scenario, settings)
        self.scenario = self.game.scenario
        self.world = view_of(self.game)
        self.flow = Flow(self.scenario, settings.difficulty)
        self.stakes = Stakes(self.flow.graph)
        self._planner = Planner(self.game, Outcome.WIN, self.flow.graph)
        self.pilot = self._planner.pilot
        self._sources = Sources(self.flow.graph)
        self._tick = tick
        self.sightings = sightings

        self.given: tuple[GivenOrder, ...] = ()
        self.log: list[Record] = []
        self.locked_since: int | None = None
        self.in_control_from = 0  # the frame from which the player can first give orders
        self.last_frame = 0  # the latest that any run has got to
        self.incidents: list[Line] = []  # lines on which the solver has just met a crash or a long lock
        self._is_solving = False
        self.game.subscribe(self._hear)
        self.start = self.here()

    def _hear(self, record: Record) -> None:
        if record.kind == "fired":
            self.sightings.fired.add(record["trigger"])
        elif record.kind == "unsupported":
            self.sightings.unsupported.add(record["what"])
        if not self._is_solving:
            if record.kind in _LOGGED:
                self.log.append(record)
        elif record.kind == "crash":
            self.incidents.append(Line(self.pilot.given, record.frame + 1))

    # Where the game stands

    @property
    def frame(self) -> int:
        return self.game.frame

    @property
    def is_running(self) -> bool:
        return self.game.outcome == "running"

    @property
    def is_open(self) -> bool:
        """This says whether the game runs, with no defeat on its way."""
        return self.is_running and self.world.logic.verdict.flagged != Outcome.LOSE

    @property
    def locked_for(self) -> int:
        return 0 if self.locked_since is None else self.frame - self.locked_since

    def situation(self) -> Situation:
        return situation_of(self.world)

    def outlook(self) -> Flow:
        """Return what may still happen."""
        return self.flow.at(self.situation())

    def forces(self) -> list[ActorView]:
        """Return all that the player has, in all the houses that he commands."""
        return [each for each in self.world.actors.values() if commands(self.world, each.house)]

    def records(self, *kinds: str, since: int = 0) -> list[Record]:
        """Return the records of some kinds, from a frame on."""
        first = len(self.log)
        while first and self.log[first - 1].frame >= since:
            first -= 1
        return [record for record in self.log[first:] if record.kind in kinds]

    def here(self) -> Checkpoint:
        return Checkpoint(self.game.snapshot(), self.given, tuple(self.log), self.locked_since)

    def go_to(self, checkpoint: Checkpoint) -> None:
        self._tick()
        self.game.restore(checkpoint.snapshot)
        self.given, self.log, self.locked_since = checkpoint.given, list(checkpoint.log), checkpoint.locked_since

    # Playing

    def give(self, order: Order, words: str, gist: str = "") -> None:
        """Give an order for the next frame."""
        self.given += (GivenOrder(order := replace(order, frame=self.frame, line=None), words, gist),)
        self.game.give(order)

    def run(self, frames: int) -> None:
        end = self.frame + frames
        while self.is_running and self.frame < end:
            self._tick()
            self.game.step(min(end - self.frame, _LONGEST_STRIDE))
            self._note_lock()

    def _note_lock(self) -> None:
        self.last_frame = max(self.last_frame, self.frame)
        if not self.world.input_locked:
            self.locked_since = None
        elif self.locked_since is None or self.locked_since > self.frame:
            self.locked_since = self.frame

    def follow(self, line: Line) -> Iterator[None]:
        """Play a line from here, and pause now and then. The game must be put back as it was before this goes on."""
        for each in (*line.given, None):
            until = line.end if each is None else each.order.frame or 0
            while self.is_running and self.frame < until:
                self.run(min(until - self.frame, GLANCE))
                yield
            if each and self.is_running:
                self.give(each.order, each.words, each.gist)

    def play(self, line: Line) -> None:
        for _ in self.follow(line):
            pass

    def line_since(self, checkpoint: Checkpoint) -> Line:
        return Line(self.given[len(checkpoint.given) :], self.frame)

    # Asking the solver. Its fights are free, so it tests the logic alone. The game is put back afterwards.

    def solve(self) -> Plan:
        """Look for a way to win from here."""
        with self._solving() as tick:
            return self._planner.plan(Fights.FREE, work=_SOLVE_WORK, tick=tick)

    def plan(self, deed: Callable[[Briefing], object]) -> Line | None:
        """Return a line on which the solver's player does one thing, with as little fighting as that takes."""
        for care in Care:
            try:
                return self._attempt(deed, care)
            except StuckError as failure:
                _log.debug("%s it can't be done: %s", game_time(self.frame), failure)
                if not failure.by_force:
                    break
            except CutOffError:
                break
        return None

    def _attempt(self, deed: Callable[[Briefing], object], care: Care) -> Line:
        pilot, most_work = self.pilot, self.pilot.work + _DEED_WORK

        with self._solving() as tick, ExitStack() as stack:

            def count_work() -> None:
                tick()
                if pilot.work > most_work:
                    raise CutOffError

            stack.callback(self.game.subscribe(pilot.hear))
            stack.callback(setattr, pilot, "tick", never)
            pilot.begin(Style(Fights.FREE, care))
            pilot.tick, pilot.care, pilot.charges = count_work, care, []
            pilot.duties = [guard_for_free] if care > Care.NONE else []
            with suppress(GameOverError):
                pilot.await_control()
                deed(Briefing(pilot, self._sources, Outcome.WIN))
            return Line(pilot.given, self.frame)

    @contextmanager
    def _solving(self) -> Iterator[Callable[[], None]]:
        """Give the solver a tick that looks out for long locks."""
        start, has_told = self.here(), False

        def tick() -> None:
            nonlocal has_told
            self._tick()
            self._note_lock()
            if self.locked_for > SUSPICIOUS_LOCK and not has_told:
                self.incidents.append(Line(self.pilot.given, self.frame))
            has_told = self.locked_for > SUSPICIOUS_LOCK

        self._is_solving = True
        try:
            yield tick
        finally:
            self._is_solving = False
            self.game.restore(start.snapshot)
            self.locked_since = start.locked_since


def line_of(plan: Plan) -> Line:
    return Line(plan.given, plan.frame)
