"""Checking files and folders: the maps in them, and the game folder that they are or hold."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import lru_cache
from os import PathLike, urandom
from pathlib import Path
from typing import Any, NamedTuple

from openrts.analysis.campaign import Mission, read_mission
from openrts.batch import Failure, run_batch
from openrts.checks.catalog import check_rules
from openrts.checks.findings import Finding, Report
from openrts.checks.mods import GivenPaths, joined, mods_among
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.project import Project
from openrts.checks.running import chosen_rules, examine_mod, examine_survey
from openrts.checks.survey import Survey
from openrts.formats.errors import InputError
from openrts.formats.mapfile import find_maps
from openrts.formats.settings import Settings
from openrts.garbage import collecting_afterwards, dismantle
from openrts.scenario import load_scenario
from openrts.scenario.mapless import mods_around
from openrts.scenario.mod import Mod


class _Work(NamedTuple):
    path: Path
    settings: Settings
    for_campaign: bool
    batch: bytes  # it tells one call of `check_paths` from the next


def check_paths(
    paths: Iterable[str | PathLike[str]],
    overrides: Settings | None = None,
    *,
    config: Path | None = None,
    use_baseline: bool = True,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> list[Report]:
    """Return a report for each map, named or in a folder, in order. The report of an unreadable map says so.

    The rules, AI files and lists of a game folder have reports too, after the maps', if they are among the paths.
    Each file has the settings of `config`, or else of the nearest `openrts.toml` above it, with `overrides` on top.
    Raises `InputError` if a settings file or a baseline can't be used.
    """
    project, given = Project(overrides, config, use_baseline=use_baseline), GivenPaths(paths)
    maps = _maps(given.paths)
    mods = mods_among(given, maps, project)
    others = {file.resolve() for mod in mods for file in mod.own_files}
    maps = [path for path in maps if not any(file.is_relative_to(path.resolve()) for file in others)]
    batch = urandom(16)
    work = [_Work(path, project.settings_for(path), bool(mods), batch) for path in maps]
    check_rules()  # workers that are forked then have them already
    results = run_batch(_check_file, work, jobs=jobs, executor=executor, progress="Checking")
    pairs = [(_refused(each), None) if isinstance(each, Failure) else each for each in results]
    reports = [report for report, _ in pairs]
    missions = {report.path.resolve(): mission for report, mission in pairs if mods and (mission or report.refusal)}
    for mod in mods:
        settings = project.settings_for(mod.own_files[0])
        with collecting_afterwards():
            reports = joined(reports, examine_mod(ModSurvey(mod, settings, missions), settings), given, project)
    return list(map(project.settle, reports))


def review_paths(
    review: Callable[[tuple[Path, Settings]], Report],
    paths: Iterable[str | PathLike[str]],
    overrides: Settings | None = None,
    *,
    config: Path | None = None,
    use_baseline: bool = True,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: str = "Checking",
) -> list[Report]:
    """Do as `check_paths` does for its maps, with `review` to make each one's report from its path and settings."""
    project = Project(overrides, config, use_baseline=use_baseline)
    work = [(path, project.settings_for(path)) for path in _maps(map(Path, paths))]
    results = run_batch(review, work, jobs=jobs, executor=executor, progress=progress)
    return [project.settle(_refused(each) if isinstance(each, Failure) else each) for each in results]


def _maps(paths: Iterable[Path]) -> list[Path]:
    """A folder with no maps stands for itself, to be refused."""
    found: list[Path] = []
    for path in paths:
        found += (find_maps(path) or [path]) if path.is_dir() else [path]
    return list(dict.fromkeys(found))


@collecting_afterwards()
def _check_file(work: _Work) -> tuple[Report, Mission | None]:
    """While a mission is at hand, it costs little to take from it what its campaign needs."""
    path, settings, for_campaign, batch = work
    if path.is_dir():
        raise InputError(path, "is a folder with no maps in it")
    mods = _opened(path.resolve().parent, settings, batch)
    # The rule `unreadable` verifies the packs, so that the other findings are still made.
    survey = Survey(load_scenario(path, settings=settings, verify_packs=False, mods=mods))
    report = examine_survey(survey, chosen_rules(settings.select, settings.ignore))
    mission = read_mission(survey.flow) if for_campaign and survey.is_mission and not report.refusal else None
    dismantle(survey.scenario, survey)
    return report, mission


@lru_cache(maxsize=4)
def _opened(folder: Path, settings: Settings, _batch: bytes) -> list[Mod] | None:
    """Open the game of a folder of maps once in each process. The next batch opens it anew, and so sees any edits."""
    try:
        return mods_around(folder / "any.map", settings)
    except InputError:
        return None  # each map then tells of that under its own name


def _refused(failure: Failure[Any]) -> Report:
    path = failure.item[0]
    if isinstance(failure.error, InputError):
        return Report(path, (Finding.of_unreadable(failure.error),), refusal=str(failure.error))
    refusal = InputError(path, f"could not be checked: {failure.reason}")
    return Report(path, (Finding.of_breakdown(path, failure.reason),), refusal=str(refusal))
