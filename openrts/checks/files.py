"""Checking files and folders: the maps in them, and the game folder that they are or hold."""

import gc
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path

from openrts.analysis.campaign import Mission, read_mission
from openrts.batch import Failure, run_batch
from openrts.checks.catalog import all_rules, known_rules, rules_of
from openrts.checks.findings import Finding, Report
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.project import Project
from openrts.checks.running import chosen_rules, examine_mod, examine_survey, in_order
from openrts.checks.survey import Survey
from openrts.formats.baseline import Baseline
from openrts.formats.errors import InputError
from openrts.formats.mapfile import find_maps
from openrts.formats.settings import Settings
from openrts.scenario import load_scenario
from openrts.scenario.mapless import mod_around
from openrts.scenario.mod import Mod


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
    project, given = Project(overrides, config, use_baseline=use_baseline), _Given(paths)
    maps = _maps(given.paths)
    mods = _mods_among(given, maps, project)
    others = {file.resolve() for mod in mods for file in mod.own_files}
    maps = [path for path in maps if not any(file.is_relative_to(path.resolve()) for file in others)]
    work = [(path, project.settings_for(path), bool(mods)) for path in maps]
    all_rules()  # workers that are forked then have them already
    results = run_batch(_check_file, work, jobs=jobs, executor=executor, progress="Checking")
    pairs = [
        (_refused(each.item[0], each.error, each.reason), None) if isinstance(each, Failure) else each
        for each in results
    ]
    reports = [report for report, _ in pairs]
    missions = (
        {report.path.resolve(): mission for report, mission in pairs if mission or report.refusal} if mods else {}
    )
    for mod in mods:
        settings = project.settings_for(mod.own_files[0])
        with _collecting_afterwards():
            reports = _joined(reports, examine_mod(ModSurvey(mod, settings, missions), settings), given, project)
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
    reports = (
        _refused(each.item[0], each.error, each.reason) if isinstance(each, Failure) else each for each in results
    )
    return list(map(project.settle, reports))


def write_baseline(path: Path, reports: Sequence[Report], command: str = "check") -> int:
    """Record the findings as known, and say how many. What the file has on other maps or commands stays."""
    others = known_rules().keys() - rules_of(command).keys()
    baseline = Baseline.read(path) if path.exists() else Baseline(path)
    readable = [report for report in reports if not report.refusal]
    for report in readable:
        kept = (each for each in Counter(baseline.known(report.path)).elements() if each[0] in others)
        baseline.record(report.path, [*kept, *(finding.identity for finding in report.findings)])
    baseline.write()
    return sum(len(report.findings) for report in readable)


# Maps


def _maps(paths: Iterable[Path]) -> list[Path]:
    """A folder with no maps stands for itself, to be refused."""
    found: list[Path] = []
    for path in paths:
        found += (find_maps(path) or [path]) if path.is_dir() else [path]
    return list(dict.fromkeys(found))


def _check_file(work: tuple[Path, Settings, bool]) -> tuple[Report, Mission | None]:
    """While a mission is at hand, it costs little to take from it what its campaign needs."""
    path, settings, for_campaign = work
    if path.is_dir():
        raise InputError(path, "is a folder with no maps in it")
    with _collecting_afterwards():
        # The rule `unreadable` verifies the packs, so that the other findings are still made.
        survey = Survey(load_scenario(path, settings=settings, verify_packs=False))
        report = examine_survey(survey, chosen_rules(settings.select, settings.ignore))
        return report, read_mission(survey.flow) if for_campaign and survey.is_mission and not report.refusal else None


@contextmanager
def _collecting_afterwards() -> Iterator[None]:
    """Nearly all that a check makes lives until it ends, so looking for garbage meanwhile is time wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _refused(path: Path, error: Exception, reason: str) -> Report:
    if not isinstance(error, InputError):
        error = InputError(path, f"could not be checked: {reason}")
    return Report(path, (Finding.of_unreadable(error),), refusal=str(error))


# Game folders


class _Given:
    """These are the paths that were asked about. Nothing outside them is reported."""

    def __init__(self, paths: Iterable[str | PathLike[str]]) -> None:
        self.paths = list(map(Path, paths))
        self._resolved = [(path, path.resolve()) for path in self.paths]

    def name_of(self, file: Path) -> Path | None:
        """Return a file's path as it follows from one of them, or None if it is outside them all."""
        file = file.resolve()
        return next((path / file.relative_to(full) for path, full in self._resolved if file.is_relative_to(full)), None)


def _mods_among(given: _Given, maps: list[Path], project: Project) -> list[Mod]:
    """Return the game folders that have files of their own among the paths. One file of each folder is asked."""
    folders = [path / "any.map" for path in given.paths if path.is_dir()]
    may_be_own = [path for path in given.paths if path.suffix.lower() == ".ini"]
    within = [path for path in maps if any(path.is_relative_to(each.parent) for each in folders) and not path.is_dir()]
    mods = {}
    for path in {each.parent: each for each in (*folders, *may_be_own, *within)}.values():
        settings = project.settings_for(path)
        with suppress(InputError):  # each map tells of that
            if (mod := mod_around(path, settings)) and any(map(given.name_of, mod.own_files)):
                mods[mod.path.resolve()] = mod
    return list(mods.values())


def _joined(reports: list[Report], more: Iterable[Report], given: _Given, project: Project) -> list[Report]:
    """Add the reports on a mod's own files, and what its campaigns show to the reports of its missions."""
    reports, places = list(reports), {report.path.resolve(): place for place, report in enumerate(reports)}
    for report in more:
        if path := given.name_of(report.path):
            settings = project.settings_for(path)
            chosen = {rule.name for rule in chosen_rules(settings.select, settings.ignore)}
            wanted = (each for each in report.findings if each.rule in chosen or each.rule not in all_rules())
            findings = tuple(replace(finding, path=path) for finding in wanted)
            if (place := places.get(path.resolve())) is None:
                reports.append(replace(report, path=path, findings=findings))
            else:
                own = reports[place]
                known = {(each.rule, each.path, each.line) for each in own.findings}
                new = (each for each in findings if (each.rule, each.path, each.line) not in known)
                together = in_order((*own.findings, *new), own.path)
                reports[place] = replace(own, findings=together, waived=own.waived + report.waived)
    return reports
