"""Searching for a way to win a mission, to lose it, or to fire a trigger."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import Any

from openrts.analysis.campaign import Start, starts_of_all
from openrts.analysis.causes import Flow, Outcome
from openrts.analysis.solve import witness
from openrts.analysis.solve.answer import Answer, Line, Verdict
from openrts.analysis.solve.attempts import Attempts, Progress, Task
from openrts.analysis.solve.starts import LOADING, answers_from, best_of
from openrts.batch import Failure, run_batch
from openrts.formats.errors import InputError
from openrts.formats.play import Play
from openrts.formats.settings import Settings
from openrts.scenario import Scenario, load_scenario
from openrts.scenario.mapless import settings_in
from openrts.triggers.words import label

__all__ = ["Answer", "Line", "Progress", "Verdict", "solve", "solve_all", "write_all"]

DEFAULT_SECONDS = 60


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
    jobs: int | None = 1,
) -> Answer:
    """Search for a way to the goal, which is "win", "lose", or a trigger's ID or name.

    `path` is a map, which is read with `game`, `rules`, `engine` and `encoding`, or a `Scenario` that has been read
    already. With `strict`, a witness may hold no stand-ins. The answer depends on nothing but the arguments, unless
    `seconds` cuts the search off. `jobs` is the number of processes that may try at once, and None is one for each
    core. Raises `InputError` if the map can't be read or has no such trigger.
    """
    started = monotonic()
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
    scenario = scenario.launched(difficulty, play.players)
    target = witness.target_of(scenario, goal)
    words = str(target) if isinstance(target, str) else f"fire trigger {label(target)}"
    answer = Answer(scenario.path, words, play.difficulty, Verdict.UNKNOWN, notices=scenario.all_notices)
    flow = Flow(scenario, play.difficulty)
    if flow.may(target):
        task = Task(answer, play, goal, started, seconds)
        answer = Attempts(task, flow.graph, progress).run(strict=strict, jobs=jobs)
    else:
        answer = replace(answer, verdict=Verdict.IMPOSSIBLE, reasons=tuple(each.text for each in flow.why_not(target)))
    return replace(answer, seconds=monotonic() - started)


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


def solve_folder(
    paths: Sequence[Path], maps: Path, out: Path | None, *, jobs: int | None = None, **options: Any
) -> list[Answer | Failure[Path]]:
    """Do as `solve_all` and `write_all` do, but write each witness as it is found, so that an interruption keeps it.

    Unless `globals` are given, a mission of a campaign is solved from each start that its routes can give it.
    """
    given = Settings(**{name: options[name] for name in LOADING if name in options})
    starts = {} if "globals" in options else starts_of_all(paths, settings_in(maps, given))
    work = partial(_solve_and_write, _places(paths, maps, out) if out else {}, starts, options)
    return run_batch(work, paths, jobs=jobs, progress="Solving")


def _solve_and_write(
    places: dict[Path, Path], starts: dict[Path, tuple[Start, ...]], options: dict[str, Any], path: Path
) -> Answer:
    """The first witness has the map's name, and any other has its globals too, as in gdi9d.9-11.play.toml."""
    answers: list[Answer] = []
    for answer in answers_from(solve, path, starts[path], options) if path in starts else [solve(path, **options)]:
        if answer.play and (file := places.get(path)):
            numbers = "-".join(map(str, answer.play.globals))
            is_first = not any(each.play for each in answers)
            _write(answer, file if is_first else file.with_suffix("").with_suffix(f".{numbers}.play.toml"))
        answers.append(answer)
    return best_of(answers)


def write_all(answers: Iterable[Answer], maps: Path, out: Path) -> None:
    """Write each witness into the folder `out`, at the place that its map has in the folder `maps`."""
    witnessed = [each for each in answers if each.play]
    places = _places((each.path for each in witnessed), maps, out)
    for answer in witnessed:
        _write(answer, places[answer.path])


def _places(paths: Iterable[Path], maps: Path, out: Path) -> dict[Path, Path]:
    """The second of two maps such as a.map and a.mpr keeps its suffix in its witness's name."""
    places: dict[Path, Path] = {}
    for path in paths:
        place = out / path.relative_to(maps)
        file = place.with_suffix(".play.toml")
        places[path] = place.with_name(f"{place.name}.play.toml") if file in places.values() else file
    return places


def _write(answer: Answer, file: Path) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(file.parent, f"can't be made a folder: {error.strerror}") from None
    answer.write(file)
