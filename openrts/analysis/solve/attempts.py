"""Sharing out the time and the cores: the logic is sketched first, then played for real, and last with stand-ins."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import NamedTuple

from openrts.analysis.causes import CauseGraph
from openrts.analysis.solve import obstacles, witness
from openrts.analysis.solve.answer import Answer
from openrts.analysis.solve.planner import CutOffError, Fights, Plan, Planner, is_in_vain, styles
from openrts.analysis.solve.player import forces
from openrts.analysis.solve.player.flood import flood
from openrts.analysis.solve.player.lookout import find_threats
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.style import Style
from openrts.analysis.solve.subgoals import Subgoal
from openrts.batch import Failure, cores, run_batch
from openrts.formats.play import Play
from openrts.generic.jit import needs_compiling
from openrts.sim.play.game import Game, must_compile

# No attempt of a stage starts once its share of the time has gone. One that is under way goes on with stand-ins.
_SKETCH_SHARE, PLAYED_SHARE = 0.25, 0.4
_STAGES = ((Fights.PLAYED, PLAYED_SHARE), (Fights.ASSUMED, 1.0))
_STRICT_STAGES = ((Fights.PLAYED, 1.0),)
_SKETCH_WORK, _LIKELY_WORK = 150_000, 70_000
_SMALL_WORK = 20_000  # A mission that takes no more than this is not worth starting processes for.
_STYLES_AGAINST_HOPE = 2  # Only so many are tried where even free fights find no way.
_REPLAYS = 1.3  # Writing a witness and replaying it takes about as long as so many replays.
_GRACE_SHARE, _GRACE_SECONDS = 0.05, 0.5  # The last replay may run so far past the limit.


class Progress(NamedTuple):
    seconds: float
    steps_tried: int


@dataclass(frozen=True, slots=True)
class Task:
    """What another process needs to make an attempt. `answer` is what is known before any."""

    answer: Answer
    play: Play
    goal: str
    started: float
    seconds: float
    guide: tuple[Subgoal, ...] = ()
    share: float = 1  # This is the share of the time by which the stage is to end.


class _Result(NamedTuple):
    plan: Plan
    answer: Answer  # It is witnessed if the plan reached the goal, and its replay did too.
    was_cut_off: bool


class Attempts:
    """The attempts at one goal that one process makes."""

    def __init__(self, task: Task, graph: CauseGraph, progress: Callable[[Progress], object] | None = None) -> None:
        self._graph = graph
        self._progress = progress
        self._goal = witness.target_of(graph.scenario, task.goal)
        game = Game.from_play(graph.scenario, task.play)
        self._planner = Planner(game, self._goal, graph)
        self._task = replace(task, started=task.started + compile_kernels(self._planner.pilot))
        self._moves = 0

    def run(self, *, strict: bool, jobs: int | None) -> Answer:
        self._task, tick = replace(self._task, share=_SKETCH_SHARE), self._tick_of_sketch
        sketch = self._planner.plan(Fights.FREE, work=_SKETCH_WORK, tick=tick)
        likely = self._planner.plan(Fights.LIKELY, work=_LIKELY_WORK, tick=tick) if sketch.reached else sketch
        steps = likely.steps if likely.reached else sketch.steps if sketch.reached else ()
        guide = tuple(step.subgoal.detached() for step in steps if step.trigger)
        results: list[_Result] = []
        for fights, share in _STRICT_STAGES if strict else _STAGES:
            self._task = replace(self._task, guide=guide, share=share)
            chosen = styles(fights)[: _STYLES_AGAINST_HOPE if sketch.is_exhausted else None]
            results += self._try_each(chosen, jobs or cores())
            if results[-1].answer.play:
                return results[-1].answer
        if refuted := next((each.answer for each in results if each.plan.reached), None):
            return refuted
        task, plans = self._task, [each.plan for each in results]
        ran_out_of = task.seconds if results[-1].was_cut_off or self._is_late() else None
        return obstacles.explain(task.answer, task.play, self._graph, sketch, plans, ran_out_of)

    def _try_each(self, chosen: Sequence[Style], jobs: int) -> list[_Result]:
        """The first style to win gives the answer, however many run at once."""
        results: list[_Result] = []
        for index, style in enumerate(chosen):
            result = self.attempt(style, None if jobs == 1 else _SMALL_WORK)
            if result.was_cut_off and jobs > 1 and not self._is_out_of_time():
                return results + self._try_in_parallel(chosen[index:], jobs)
            results.append(result)
            if _is_last(results) or self._is_late():
                break
        return results

    def _try_in_parallel(self, chosen: Sequence[Style], jobs: int) -> list[_Result]:
        results: list[_Result] = []

        def hear(result: _Result | Failure[Style]) -> bool:
            if isinstance(result, Failure):
                raise result.error
            results.append(result)
            self._moves += result.plan.moves_tried
            self._report()
            return _is_last(results) and not result.was_cut_off

        run_batch(partial(_attempt_afresh, self._task), chosen, jobs=jobs, until=hear)
        return [each for each in results if each.answer.play][:1] or results

    def attempt(self, style: Style, most_work: int | None = None) -> _Result:
        pilot, task = self._planner.pilot, self._task
        if monotonic() - task.started >= task.seconds:
            return _Result(Plan(), task.answer, was_cut_off=True)
        end = pilot.work + most_work if most_work else None

        def tick() -> None:
            self._report()
            if self._is_out_of_time():
                raise CutOffError
            if task.share < 1 and not pilot.may_stand_in and self._is_late():
                pilot.allow_stand_ins()
            if end and pilot.work > end:
                raise CutOffError

        plan = self._planner.attempt(style, tick, task.guide)
        self._moves += plan.moves_tried
        answer = (
            witness.vouch(task.answer, task.play, self._graph.scenario, self._goal, plan)
            if plan.reached
            else task.answer
        )
        return _Result(replace(plan, steps=()), answer, plan.was_cut_off)

    def _is_late(self) -> bool:
        """Say whether the stage has had its share of the time."""
        return monotonic() - self._task.started >= self._task.share * self._task.seconds

    def _is_out_of_time(self) -> bool:
        """Say whether what is left of all the time would only just do to replay the game so far."""
        task, replay = self._task, _REPLAYS * self._planner.pilot.replay_seconds
        overrun = max(replay - _GRACE_SHARE * task.seconds - _GRACE_SECONDS, 0)
        return monotonic() - task.started >= task.seconds - overrun

    def _tick_of_sketch(self) -> None:
        self._report()
        if self._is_late():
            raise CutOffError

    def _report(self) -> None:
        if self._progress:
            self._progress(Progress(monotonic() - self._task.started, self._moves))


def _is_last(results: Sequence[_Result]) -> bool:
    last = results[-1]
    return bool(last.answer.play) or last.was_cut_off or is_in_vain([each.plan for each in results])


def _attempt_afresh(task: Task, style: Style) -> _Result:
    if monotonic() - task.started >= task.share * task.seconds:
        return _Result(Plan(), task.answer, was_cut_off=True)
    return Attempts(
        task, CauseGraph(witness.load(task.play).launched(task.play.difficulty, task.play.players))
    ).attempt(style)


def compile_kernels(pilot: Pilot) -> float:
    """Compile the kernels if this is their first use, and return the seconds that took, which are not counted."""
    if not (must_compile() or needs_compiling(find_threats) or needs_compiling(flood)):
        return 0
    started, start = monotonic(), pilot.game.snapshot()
    pilot.begin(Style())
    forces.threats(pilot, [])
    pilot.world.ground.nearest_open(0, 1)
    pilot.reach.route(0, pilot.reach.open_ground(0), 1, 1, 0)
    pilot.reach.flood(0, [1])
    pilot.game.step()
    pilot.game.restore(start)
    return monotonic() - started
