"""Searching for a way to win a mission, to lose it, or to fire a trigger."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from openrts.analysis.causes import Flow, Outcome
from openrts.analysis.solve import witness
from openrts.analysis.solve.answer import Answer, Line, Verdict
from openrts.analysis.solve.estimate import Target
from openrts.analysis.solve.pilot import Pilot
from openrts.analysis.solve.polish import improvements
from openrts.analysis.solve.search import Search
from openrts.analysis.solve.sources import Sources
from openrts.batch import Failure, run_batch
from openrts.formats.errors import InputError
from openrts.formats.play import Play
from openrts.formats.settings import Settings
from openrts.scenario import Scenario, load_scenario
from openrts.sim.play import naming
from openrts.sim.play.game import Game
from openrts.triggers.words import label

__all__ = ["Answer", "Line", "Progress", "Verdict", "solve", "solve_all", "write_all"]

DEFAULT_SECONDS = 60


class Progress(NamedTuple):
    seconds: float
    steps_tried: int


class _OutOfTimeError(Exception):
    pass


def solve(
    path: Scenario | str | PathLike[str],
    goal: str = Outcome.WIN.value,
    *,
    strict: bool = False,
    seconds: float = DEFAULT_SECONDS,
    progress: Callable[[Progress], object] | None = None,
    difficulty: str = "normal",
    seed: int = 0,
    players: int | Sequence[str] | None = None,
    globals: Iterable[int] = (),
    game: str | PathLike[str] | None = None,
    rules: Iterable[str | PathLike[str]] = (),
    engine: str | None = None,
    encoding: str | None = None,
) -> Answer:
    """Search for a way to the goal, which is "win", "lose", or a trigger's ID or name.

    `path` is a map, which is read with `game`, `rules`, `engine` and `encoding`, or a `Scenario` that has been read
    already. With `strict`, a witness may hold no stand-ins. The answer depends on nothing but the arguments, unless
    `seconds` cuts the search off. Raises `InputError` if the map can't be read or has no such trigger.
    """
    started = time.monotonic()
    files = Settings(game=Path(game) if game else None, rules=tuple(map(Path, rules)), engine=engine, encoding=encoding)
    if isinstance(path, Scenario):
        if files != Settings():
            raise ValueError("a Scenario has been read already: give its game, rules and engine to load_scenario")
        scenario, files = path, path.loaded_with
    else:
        scenario = load_scenario(path, game=files.game, rules=files.rules, engine=engine, encoding=encoding)
    play = Play(
        map=scenario.path,
        game=files.game,
        rules=files.rules,
        engine=files.engine,
        encoding=files.encoding,
        difficulty=difficulty,
        seed=seed,
        players=players if players is None or isinstance(players, int) else tuple(players),
        globals=tuple(globals),
    )
    target = _target(scenario, goal)
    words = str(target) if isinstance(target, str) else f"fire trigger {label(target)}"
    answer = Answer(scenario.path, words, play.difficulty, Verdict.UNKNOWN, notices=scenario.all_notices)
    flow = Flow(scenario, play.difficulty)
    if flow.may(target):
        search = _search(Game.from_play(scenario, play), flow, target, strict, seconds, progress)
        answer = (
            witness.vouch(answer, play, search) if search.best.has_arrived else witness.explain(answer, search, seconds)
        )
    else:
        answer = replace(answer, verdict=Verdict.IMPOSSIBLE, reasons=tuple(each.text for each in flow.why_not(target)))
    return replace(answer, seconds=time.monotonic() - started)


def solve_all(
    paths: Iterable[Path],
    goal: str = Outcome.WIN.value,
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> list[Answer | Failure[Path]]:
    """Solve each map, on all cores. The options are those of `solve`, and each map has its own `seconds`."""
    return run_batch(partial(solve, goal=goal, **options), paths, jobs=jobs, executor=executor, progress="Solving")


def write_all(answers: Iterable[Answer], maps: Path, out: Path) -> None:
    """Write each witness into the folder `out`, at the place that its map has in the folder `maps`."""
    written: set[Path] = set()
    for answer in (each for each in answers if each.play):
        place = out / answer.path.relative_to(maps)
        file = place.with_suffix(".play.toml")
        file = place.with_name(f"{place.name}.play.toml") if file in written else file  # a.map beside a.mpr
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(file.parent, f"can't be made a folder: {error.strerror}") from None
        answer.write(file)
        written.add(file)


def _target(scenario: Scenario, goal: str) -> Target:
    if goal in tuple(Outcome):
        return Outcome(goal)
    try:
        return naming.trigger_named(scenario, goal)
    except ValueError as error:
        raise InputError(scenario.path, str(error)) from None


def _search(
    game: Game, flow: Flow, target: Target, strict: bool, seconds: float, progress: Callable[[Progress], object] | None
) -> Search:
    def tick() -> None:
        spent = time.monotonic() - started
        if spent > seconds:
            raise _OutOfTimeError
        if progress:
            progress(Progress(spent, search.moves_tried))

    start = game.snapshot()
    game.step()  # the one-time compile is not to be paid from the budget
    game.restore(start)
    search = Search(Pilot(game, Sources(flow.graph), target, tick), strict=strict)
    started = time.monotonic()
    with suppress(_OutOfTimeError):
        search.run()
        for better in improvements(search.pilot, search.best) if search.best.has_arrived else ():
            search.best = better
    return search
