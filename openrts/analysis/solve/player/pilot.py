"""Playing one game on the player's behalf. Every order goes through here, and so keeps to the rules for a witness."""

from __future__ import annotations

import logging
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from openrts.analysis.causes import Outcome
from openrts.analysis.solve.player.reach import Reach
from openrts.analysis.solve.player.style import Care, Fights, Style
from openrts.analysis.solve.player.techtree import TechTrees
from openrts.analysis.solve.player.words import named, squad_words
from openrts.formats.play import Order, Who
from openrts.scenario import Cell, Kind, Trigger, cell_words
from openrts.sim.play.durable import with_selectors
from openrts.sim.play.game import Game, Snapshot, view_of
from openrts.sim.play.orders import STAND_INS
from openrts.sim.play.view import SEEN, UNDERGROUND, ActorView, GameView, HouseView, Stats
from openrts.triggers.host import NEVER
from openrts.triggers.trace import Record, game_time

_log = logging.getLogger(__name__)

# The player looks at the game once in so many frames: in a fight, when all is calm, and for what changes slowly.
GLANCE, _CALM_GLANCE, _SLOW_GLANCE = 15, 30, 120
LONGEST_LOCK = 9_000
LOCKED_OUT = "the player's input stays locked"
_DEAR_FAILURE = 12_000  # After a try that took this much work, the others like it are not made.
_GRUDGE = 4_500  # What found no site is not built again for so many frames.
_RELOAD_WORK, _ORDER_WORK = 60, 5  # These take about as long as so many frames do.
_ENDINGS: dict[str, str] = {Outcome.WIN: "the mission is won", Outcome.LOSE: "the mission is lost"}

Condition = Callable[[], object]


def never() -> bool:
    return False


class StuckError(Exception):
    """This try has failed, and the text says why. If `by_force`, more care may help."""

    def __init__(self, reason: str, *, by_force: bool = False) -> None:
        super().__init__(reason)
        self.by_force = by_force


class OvertakenError(StuckError):
    """The game has ended during a try, which has no more than that to say for its failure."""


class GameOverError(Exception):
    """The goal has been reached, or the game has ended otherwise."""


@dataclass(frozen=True, slots=True)
class GivenOrder:
    """An order, with what it is in words. For a stand-in, those say what it assumes."""

    order: Order
    words: str
    gist: str = ""  # Only the many routine orders of a fight, a march or a base have one, such as "attack Nod Buggy".
    lasting: Order | None = None  # This is the order with selectors, which outlive an edit of the map, for names.

    @property
    def is_stand_in(self) -> bool:
        return self.order.do in STAND_INS


class Fired(NamedTuple):
    first: int  # This is the frame.
    times: int


class Position(NamedTuple):
    """A saved game, with how it came about."""

    snapshot: Snapshot
    given: tuple[GivenOrder, ...]
    fired: dict[str, Fired]
    mishaps: tuple[Record, ...]
    replay_seconds: float


class Save(NamedTuple):
    """A calm moment in the middle of a step, with how well things stood."""

    merit: float
    position: Position


class Defeat(NamedTuple):
    """How a try ended short of the goal."""

    frame: int
    deadline: str | None  # This is the ID of the trigger that ended it, if no loss of the player's was the cause.
    casualty: str | None  # This is the name of the object whose loss ended it.


def commands(world: GameView, house: HouseView) -> bool:
    """Say whether the player may give orders to a house: his own, and those that the map puts under his control."""
    return house is world.player or house.human


class Pilot:
    def __init__(self, game: Game, goal: Trigger | str) -> None:
        self.game = game
        self.world = view_of(game)
        self.goal = goal
        self.reach = Reach(self.world)
        self.trees = TechTrees(self.world)
        self.style = Style()
        self.tick: Callable[[], object] = never  # It is called often, and may raise to end the search.
        self.work = 0  # This measures the effort of all tries, and is the same on any machine.
        self.news = 0  # This rises with whatever may change what the goal needs.
        self.seen: dict[str, list[ActorView]] = {}  # This holds the lists that were made since the game last moved.
        self.surveys: dict[HouseView, tuple[object, Any]] = {}  # Each house's fields, with when they were surveyed.
        self._last_firing: Record | None = None
        self._decider: Record | None = None  # This is the firing that decided the game.
        self._casualty: tuple[str, str] | None = None  # This is a vital object that was lost, and how in words.
        self.last_defeat: Defeat | None = None

        # These are the lessons of an attempt, which no reload takes away.
        self.strongholds: set[int] = set()  # These are the slots of barriers that the army has failed to break.
        self.graves: list[Cell] = []  # Here somebody was lost on an errand.

        # A position keeps these.
        self.given: tuple[GivenOrder, ...] = ()
        self.fired: dict[str, Fired] = {}  # by trigger ID
        self.mishaps: tuple[Record, ...] = ()  # These are the orders that failed.
        self.replay_seconds = 0.0  # A replay up to here would take about so long.

        # These say how the step in hand is to be played.
        self.care = Care.NONE
        self.hurries = False  # The army waits neither to heal nor to grow.
        self.seed = 0  # Any other than 0 varies the routes and the choice of targets.
        self.saves: list[Save] = []  # The step can be taken up again from these.
        self.duties: list[Callable[[Pilot], object]] = []  # Each is done at every glance.
        self.charges: list[ActorView] = []  # These are to be kept alive.
        self.vital: set[ActorView] = set()  # The loss of one of these loses the game.
        self.spared: set[ActorView] = set()  # These are to be left alone, unless the step is about them.
        self.travellers: set[ActorView] = set()  # These have somewhere to go, so they don't deploy.
        self.shunned: set[Cell] = set()
        self.occupied: set[ActorView] = set()  # These have work, so the duties give them none.
        self.runner: ActorView | None = None  # This one is on an errand, though it may be waiting for the army.
        self.runners_end = ""  # This says by whom the last runner was killed.
        self.quarry: list[ActorView] = []  # The army is out to destroy these.
        self.is_alert = False  # An enemy is near.
        self.is_due = False  # This glance is one of those that take in what changes slowly.
        self.odds_met = ""  # These are the first odds that were against the army, in words.
        self.saving = 0  # These credits are not for the army.

    def begin(self, style: Style) -> None:
        """Start an attempt from where the game stands."""
        self.style, self.given, self.fired, self.mishaps, self.replay_seconds = style, (), {}, (), 0
        self.seen, self.surveys, self.strongholds, self.graves = {}, {}, set(), []
        self.reach.survey(self.forces())

    def allow_stand_ins(self) -> None:
        self.style, self.seen = replace(self.style, fights=Fights.ASSUMED), {}

    def hear(self, record: Record) -> None:
        if record.kind == "fired":
            first, times = self.fired.get(record["trigger"], (record.frame, 0))
            self.fired[record["trigger"]] = Fired(first, times + 1)
            self._last_firing = record
            self.news += not times
        elif record.kind == "flagged":
            last = self._last_firing
            self._decider = last if last and last.frame == record.frame else None
        elif record.kind == "destroyed":
            self._mourn(record)
        elif record.kind == "order_failed":
            self.mishaps += (record,)
        self.news += record.kind in ("variable", "flagged")

    def _mourn(self, record: Record) -> None:
        is_vital = any(each.name == record["object"] for each in self.vital)
        is_runner = self.runner is not None and self.runner.name == record["object"]
        killer = next(iter(self.world.select(record["by"] or ())), None) if is_vital or is_runner else None
        by = f" by {named(killer)}" if killer else ""
        if is_vital:
            self._casualty = record["object"], f", when {record['label']} is destroyed{by}"
        if is_runner:
            self.runners_end = by

    # Saving and reloading

    def position(self) -> Position:
        self.work += _RELOAD_WORK
        return Position(self.game.snapshot(), self.given, self.fired.copy(), self.mishaps, self.replay_seconds)

    def go_back(self, position: Position) -> None:
        self.work += _RELOAD_WORK
        self._decider, self._casualty, self.is_alert = None, None, False
        self.game.restore(position.snapshot)
        self.seen = {}
        _, self.given, fired, self.mishaps, self.replay_seconds = position
        self.fired = fired.copy()
        self.reach.survey(self.forces())

    def first_that_works(self, attempts: Iterable[Callable[[], object]], otherwise: str) -> None:
        """Try each from here. If all fail, tell the first that the enemy foiled, or else the very first."""
        start, failures = self.position(), []
        for attempt in attempts:
            work = self.work
            try:
                attempt()
            except StuckError as failure:
                failures.append(failure)
            except GameOverError:
                if self.has_arrived:
                    raise
                failures.append(StuckError(self.ending(), by_force=True))
            else:
                return
            _log.debug("        %s a try fails: %s", game_time(self.frame), failures[-1])
            self.go_back(start)
            if self.work - work > _DEAR_FAILURE:
                break
        if not failures:
            raise StuckError(otherwise)
        told = next((each for each in failures if each.by_force), failures[0])
        raise StuckError(str(told), by_force=told.by_force)

    @property
    def has_arrived(self) -> bool:
        return self.game.outcome == self.goal if isinstance(self.goal, str) else self.goal.id in self.fired

    def ending(self) -> str:
        """Say how a game that is over came to miss the goal."""
        what = _ENDINGS.get(self.game.outcome, "the game crashes")
        after = f' after trigger "{self._decider["name"]}"' if self._decider else ""
        cause = self._casualty[1] if self._casualty else "" if self.forces() else f", with nothing left{self.odds_met}"
        return f"{what} at {game_time(self.frame)}{after}{cause}"

    # What the player has and sees

    @property
    def frame(self) -> int:
        return self.game.frame

    @property
    def may_stand_in(self) -> bool:
        return self.style.fights is not Fights.PLAYED

    @property
    def fights_are_free(self) -> bool:
        return self.style.fights in (Fights.FREE, Fights.LIKELY)

    def whim(self, about: ActorView) -> float:
        """Return a factor of about 1 that depends only on the object and on the seed."""
        return 2 ** (zlib.crc32(f"{about.name} {self.seed}".encode()) % 5 - 2) if self.seed else 1

    def bodies(self) -> Any:
        return np.asarray(self.world.ground.field.bodies)[: self.world.slots]

    def houses(self) -> list[HouseView]:
        """Return the houses that the player commands, his own first."""
        world = self.world
        others = (house for house in world.houses.values() if house is not world.player and commands(world, house))
        return [world.player, *others]

    def forces(self) -> list[ActorView]:
        """Return all that the player could select."""
        if "forces" not in self.seen:
            owned = (actor for house in self.houses() for actor in house.actors.values())
            self.seen["forces"] = [
                each for each in owned if each.on_map and not (each.loaner or each.berserk or each.stats.roles.spawned)
            ]
        return self.seen["forces"]

    def kinds_of_troops(self) -> frozenset[tuple[HouseView, Stats]]:
        """Return the types of those that have come into the playable area, but for what the player could build."""
        built = {
            each
            for house in self.houses()
            if not self.fights_are_free
            for each in self.trees.of(house).buildable(*Kind)
        }
        return frozenset((each.house, each.stats) for each in self.forces() if each.locked and each.stats not in built)

    def is_hostile(self, actor: ActorView) -> bool:
        return not commands(self.world, actor.house) and not actor.house.is_ally(self.world.player)

    def is_opposed(self, actor: ActorView) -> bool:
        """Say whether it has yet to be dealt with: the player doesn't own it, or is out to destroy it all the same."""
        return not commands(self.world, actor.house) or actor in self.quarry

    def can_see(self, actor: ActorView) -> bool:
        """Say whether the player could click on it: it is out of the shroud, and not cloaked or else is detected."""
        if not actor.on_map or actor.altitude == UNDERGROUND:
            return False
        if commands(self.world, actor.house):
            return True
        if not (actor.discovered and self.has_seen(actor.node)):
            return False
        return not actor.is_cloaked(self.frame) or any(
            each.senses and each.is_within(each.senses + max(actor.half_width, actor.half_height), actor)
            for each in self.forces()
        )

    def has_seen(self, node: int) -> bool:
        return self.world.ground.has_mark(node, SEEN)

    def may_harm(self, actor: ActorView) -> bool:
        """Say whether it may be shot in passing. One that is spared may be, if it shoots and its loss is no defeat."""
        return actor not in self.spared or (bool(actor.target) and actor not in self.vital)

    def may_tread(self, node: int) -> bool:
        return self.reach.is_playable(node) and self.world.ground.cell(node) not in self.shunned

    @contextmanager
    def occupying(self, actors: Iterable[ActorView], *, alone: bool = False) -> Iterator[None]:
        """Keep the duties from giving orders to these. With `alone`, all others are released meanwhile."""
        before, self.occupied = self.occupied, {*actors, *(() if alone else self.occupied)}
        try:
            yield
        finally:
            self.occupied = before

    @contextmanager
    def keeping(self, credits: int) -> Iterator[None]:
        """Keep the base from spending so many credits on the army."""
        before, self.saving = self.saving, max(self.saving, credits)
        try:
            yield
        finally:
            self.saving = before

    @contextmanager
    def blaming(self, reason: Callable[[], str]) -> Iterator[None]:
        """If the game ends meanwhile, and not at the goal, give this reason for it."""
        try:
            yield
        except GameOverError:
            if self.has_arrived:
                raise
            raise StuckError(f"{reason()}: {self.ending()}", by_force=True) from None

    # Orders

    @staticmethod
    def names(actors: Sequence[ActorView]) -> Who:
        return actors[0].name if len(actors) == 1 else tuple(each.name for each in actors)

    def give(self, order: Order, words: str, gist: str = "") -> None:
        """Carry out an order in the next frame, which has no other, so that it finds the game as it is."""
        if self.world.input_locked:
            raise StuckError("the player's input is locked")
        assert self.may_stand_in or order.do not in STAND_INS
        order = replace(order, frame=self.frame, line=-1 - len(self.given))  # No line of a play file is negative.
        lasting = None if self.fights_are_free else with_selectors(self.game, order)
        self.given += (GivenOrder(order, words, gist, lasting),)
        self.work += _ORDER_WORK
        self.game.give(order)
        self.run(1)

    def command(
        self,
        verb: str,
        actors: Sequence[ActorView],
        words: str,
        *,
        target: ActorView | None = None,
        is_routine: bool = True,
        **fields: Any,
    ) -> bool:
        """Give an order to those of the actors that can take it, if a person could, and say whether any did."""
        able = [each for each in actors if each.on_map and commands(self.world, each.house)]
        if not able or self.world.input_locked or (target and not self.can_see(target)):
            return False
        order = Order(verb, who=self.names(able), target=target.name if target else None, **fields)
        self.give(order, words, "" if not is_routine else f"{verb} {target.label}" if target else verb)
        return True

    def move(
        self, actors: Sequence[ActorView], node: int, words: str = "move {} to {}", *, is_routine: bool = True
    ) -> bool:
        cell = self.world.ground.cell(node)
        if not self.world.scenario.on_playfield(cell):
            return False
        words = words.format(squad_words(actors), cell_words(cell))
        return self.command("move", actors, words, to=cell, is_routine=is_routine)

    def failure_of(self, order: Order) -> str | None:
        """Say why an order that was given has failed, if it has."""
        return next((str(each["reason"]) for each in self.mishaps if each["line"] == order.line), None)

    def has_failed_to_build(self, stats: Stats) -> bool:
        failed = (self.given[-1 - each["line"]].order for each in self.mishaps if (each["line"] or 0) < 0)
        return any(each.type == stats.id and self.frame - (each.frame or 0) < _GRUDGE for each in failed)

    # Time

    def run(self, frames: int) -> None:
        self.tick()
        self.work += frames
        started = monotonic()
        self.seen = {}
        self.game.step(frames)
        self.replay_seconds += monotonic() - started
        verdict = self.world.logic.verdict
        while verdict.due < NEVER and self.game.outcome == "running" and not self.has_arrived:
            self.game.step(max(verdict.due - self.frame, 0) + 1)
        if self.has_arrived or self.game.outcome != "running":
            casualty = self._casualty[0] if self._casualty else None
            is_timed = not casualty and self.forces()
            deadline = self._decider["trigger"] if self._decider and is_timed else None
            self.last_defeat = None if self.has_arrived else Defeat(self.frame, deadline, casualty)
            raise GameOverError

    def glance(self, frames: int = GLANCE) -> None:
        """Let a moment pass, and see to the duties. It doesn't end while input is locked."""
        self.run(frames)
        self.is_due = self.frame // _SLOW_GLANCE != (self.frame - frames) // _SLOW_GLANCE
        if self.world.input_locked:
            self.await_control()
        for duty in self.duties:
            duty(self)

    def wait(self, frames: int, until: Condition = never) -> bool:
        """Say whether the condition came true in time."""
        end = self.frame + frames
        while not (met := bool(until())) and self.frame < end:
            self.glance(min(self._attention(), max(end - self.frame, GLANCE)))
        self.await_control()
        return met

    def _attention(self) -> int:
        if self.is_alert or (self.style.fights is Fights.FREE and self.duties):
            return GLANCE
        return _CALM_GLANCE if self.occupied or self.fights_are_free else _SLOW_GLANCE // 2

    def await_control(self) -> None:
        end = self.frame + LONGEST_LOCK
        while self.world.input_locked:
            if self.frame > end:
                raise StuckError(LOCKED_OUT)
            self.run(GLANCE)
        self.reach.survey(self.forces())
