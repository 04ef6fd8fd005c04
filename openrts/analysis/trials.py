"""Running play files as tests, alone or swept over seeds and difficulties."""

import time
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from openrts.analysis.playing import plan_for
from openrts.batch import Failure, run_batch
from openrts.formats.errors import InputError
from openrts.formats.playfile import read_play
from openrts.scenario import load_scenario
from openrts.sim.play.expectations import Result, run_play
from openrts.sim.play.game import must_compile

__all__ = ["Trial", "Verdict", "run_trials"]

PLAY_SUFFIX = ".play.toml"


@dataclass(frozen=True, slots=True)
class Trial:
    """One run of a play file. `settings` take the place of the file's own."""

    path: Path
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Verdict:
    trial: Trial
    result: Result | None = None
    error: str | None = None  # why it could not be run
    notices: tuple[str, ...] = ()
    seconds: float = 0

    @property
    def passed(self) -> bool:
        return self.result is not None and self.result.passed


def find_plays(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the play files in and below the folders named."""
    plays = []
    for path in paths:
        found = [path]
        if path.is_dir():
            found = sorted((p for p in path.rglob("*") if p.name.lower().endswith(PLAY_SUFFIX)), key=lambda p: p.parts)
        if not found:
            raise InputError(path, f"holds no *{PLAY_SUFFIX} file")
        plays += found
    return plays


def run_trials(trials: Sequence[Trial], *, jobs: int | None = None, executor: Executor | None = None) -> list[Verdict]:
    """A verdict for each trial, in order. One that can't be run doesn't stop the others."""
    alone = int(must_compile())  # so that the kernels are compiled once, and not in every worker
    outcomes = run_batch(_judge, trials[:alone])
    outcomes += run_batch(_judge, trials[alone:], jobs=jobs, executor=executor, progress="Testing")
    return [_not_run(each) if isinstance(each, Failure) else each for each in outcomes]


def _judge(trial: Trial) -> Verdict:
    began = time.perf_counter()
    play = replace(read_play(trial.path), **trial.settings)
    if play.map is None:
        raise InputError(trial.path, 'names no map: add map = "mission.map"')
    scenario = load_scenario(play.map, game=play.game, rules=play.rules, engine=play.engine, encoding=play.encoding)
    scenario = scenario.launched(play.difficulty, play.players)
    result = run_play(scenario, play, solver=plan_for)
    return Verdict(trial, result, notices=scenario.all_notices, seconds=time.perf_counter() - began)


def _not_run(failure: Failure[Trial]) -> Verdict:
    return Verdict(failure.item, error=failure.message(failure.item.path))
