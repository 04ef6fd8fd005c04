"""Planning from a game in progress. This is the solver as the rest of openrts calls it: one core, and no clock."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count, cycle, islice, pairwise

from openrts.analysis.causes import CauseGraph, Outcome
from openrts.analysis.solve.briefing import Briefing
from openrts.analysis.solve.estimate import Target
from openrts.analysis.solve.moves import Stage
from openrts.analysis.solve.player.pilot import Fired, GivenOrder, Pilot, never
from openrts.analysis.solve.player.style import Care, Fights, Help, Style
from openrts.analysis.solve.search import Search
from openrts.analysis.solve.sources import Sources
from openrts.analysis.solve.subgoals import BEGIN, Subgoal
from openrts.formats.play import Order
from openrts.scenario import Trigger
from openrts.sim.play.game import Game, Snapshot

__all__ = ["CutOffError", "Fights", "Plan", "Planner", "Step", "styles"]

_log = logging.getLogger(__name__)

_SKETCH_PATIENCE = 40_000
_STYLES = (
    Style(is_guided=True),
    Style(odds=3.5, help=Help.ALWAYS, infantry=True, harvesters=5),
    Style(care=Care.NONE, odds=1, help=Help.LAST, harvesters=2, infantry=True, is_guided=True),
    Style(odds=1.2, infantry=True, harvesters=3),
    Style(odds=3.5, help=Help.LAST, harvesters=6, is_guided=True),
    Style(care=Care.NONE, odds=0.8, builds=False),
)
_SAME_ENDS = 3
_MOST_ROUNDS = 6  # Each round of the styles has a new seed.


def styles(fights: Fights) -> list[Style]:
    """Return the styles in which a mission is attempted, one after another."""
    if fights is Fights.LIKELY:
        return [Style(fights, patience=_SKETCH_PATIENCE)]
    if fights is Fights.FREE:
        return [Style(fights, care, help=Help.LAST, is_guided=True, patience=_SKETCH_PATIENCE) for care in Care]
    numbered = zip(islice(cycle(_STYLES), _MOST_ROUNDS * len(_STYLES)), count())
    return [replace(style, fights=fights, seed=number) for style, number in numbered]


class CutOffError(Exception):
    """A `tick` raises this to end an attempt, which then returns as much as it has found."""


@dataclass(frozen=True, slots=True)
class Step:
    """One stage of a plan. The frame and the snapshot are those of its end."""

    subgoal: Subgoal
    words: str
    frame: int
    snapshot: Snapshot
    orders: tuple[Order, ...]

    @property
    def trigger(self) -> Trigger | None:
        return self.subgoal.trigger


@dataclass(frozen=True, slots=True)
class Plan:
    """A way to the goal or, if none was `reached`, the way to the nearest point that was."""

    reached: bool = False
    frame: int = 0
    outcome: str = "running"
    distance: float = math.inf
    given: tuple[GivenOrder, ...] = ()
    fired: dict[str, Fired] = field(default_factory=dict)  # It holds only the triggers on a way to the goal.
    steps: tuple[Step, ...] = ()
    obstacles: tuple[str, ...] = ()  # These say why each thing that the goal needs came to nothing there.
    lacking_globals: frozenset[int] = frozenset()
    is_exhausted: bool = False  # Nothing was left to try.
    was_cut_off: bool = False
    has_met_force: bool = False  # A stronger or luckier player might have got further.
    work: int = 0
    moves_tried: int = 0

    @property
    def orders(self) -> tuple[Order, ...]:
        return tuple(each.order for each in self.given)

    def or_better(self, other: Plan) -> Plan:
        """Return the plan that got further, with the effort of both."""
        best = min(self, other, key=lambda each: (not each.reached, not each.obstacles, each.distance))
        return replace(
            best,
            work=self.work + other.work,
            moves_tried=self.moves_tried + other.moves_tried,
            is_exhausted=self.is_exhausted and other.is_exhausted,
            was_cut_off=self.was_cut_off or other.was_cut_off,
        )


def is_in_vain(plans: Sequence[Plan]) -> bool:
    """Say whether no other style is worth trying: the enemy is not to blame, or several have met the same end."""
    if plans[-1].is_exhausted and not plans[-1].has_met_force:
        return True
    ends = [each.distance if each.is_exhausted else None for each in plans[-_SAME_ENDS:]]
    return ends.count(ends[0]) == _SAME_ENDS and ends[0] is not None


class Planner:
    """It reads the map's logic once, and can then plan from wherever its game stands."""

    def __init__(self, game: Game, goal: Target | str, graph: CauseGraph | None = None) -> None:
        self._game = game
        self._goal: Target = Outcome(goal) if isinstance(goal, str) else goal
        self._sources = Sources(graph or CauseGraph(game.scenario))
        self.pilot = Pilot(game, self._goal)

    def plan(
        self, fights: Fights, *, work: int, tick: Callable[[], object] | None = None, guide: Sequence[Step] = ()
    ) -> Plan:
        """Try one style after another, for about as long as it takes to simulate `work` frames."""
        end = self.pilot.work + work

        def count_work() -> None:
            if tick:
                tick()
            if self.pilot.work > end:
                raise CutOffError

        subgoals, plans = [step.subgoal for step in guide], []
        for style in styles(fights):
            plans.append(last := self.attempt(style, count_work, subgoals))
            if last.reached or last.was_cut_off or is_in_vain(plans):
                break
        return reduce(Plan.or_better, plans)

    def attempt(self, style: Style, tick: Callable[[], object] = never, guide: Sequence[Subgoal] = ()) -> Plan:
        """Search in one style, and put the game back where it was."""
        pilot, start, work = self.pilot, self._game.snapshot(), self.pilot.work
        pilot.begin(style)
        _log.debug("%s", style)
        stop_hearing = self._game.subscribe(pilot.hear)
        try:
            subgoals = [each.attached(self._sources.wiring) for each in guide if style.is_guided and each != BEGIN]
            search = Search(Briefing(pilot, self._sources, self._goal), subgoals)
            pilot.tick = tick
            try:
                search.run(style.patience)
            except CutOffError:
                return replace(self._plan_of(search, pilot.work - work), is_exhausted=False, was_cut_off=True)
            return self._plan_of(search, pilot.work - work)
        finally:
            pilot.tick = never
            stop_hearing()
            self._game.restore(start)

    def _plan_of(self, search: Search, work: int) -> Plan:
        stage, scenario, start = search.best, self._game.scenario, search.at_the_start
        position = stage.position
        return Plan(
            reached=stage.has_arrived,
            frame=position.snapshot.frame,
            outcome=stage.outcome,
            distance=stage.distance if stage.before else math.inf,
            given=tuple(replace(each, order=replace(each.order, line=None)) for each in position.given),
            fired={key: fired for key, fired in position.fired.items() if key in start.triggers},
            steps=tuple(self._steps(stage)),
            obstacles=tuple(f"{subgoal.words(scenario)}: {why}" for subgoal, why in search.obstacles()),
            lacking_globals=frozenset(start.lacking_globals),
            is_exhausted=search.is_exhausted,
            has_met_force=search.has_met_force,
            work=work,
            moves_tried=search.moves_tried,
        )

    def _steps(self, end: Stage) -> Iterator[Step]:
        for before, stage in pairwise(end.path()):
            subgoal, position = stage.move.subgoal if stage.move else BEGIN, stage.position
            orders = tuple(replace(each.order, line=None) for each in position.given[len(before.position.given) :])
            yield Step(subgoal, subgoal.words(self._game.scenario), position.snapshot.frame, position.snapshot, orders)
