"""Checking files and folders as a project has set it up: its settings, waivers and baseline."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

from openrts.batch import Failure, run_batch
from openrts.checks.catalog import all_rules, rules_matching
from openrts.checks.findings import Finding, Report, Severity
from openrts.checks.running import examine
from openrts.formats.baseline import Baseline
from openrts.formats.errors import InputError
from openrts.formats.mapfile import find_maps
from openrts.formats.settings import Settings, find_settings
from openrts.scenario import load_scenario
from openrts.scenario.loading import load_settings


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

    Each map has the settings of `config`, or else of the nearest `openrts.toml` above it, with `overrides` on top.
    Raises `InputError` if a settings file or a baseline can't be used.
    """
    return review_paths(
        _check_file, paths, overrides, config=config, use_baseline=use_baseline, jobs=jobs, executor=executor
    )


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
    overrides = overrides or Settings()
    rules_matching((*overrides.select, *overrides.ignore))  # a mistyped rule is refused before any work is done
    settings_in, baseline_in, nearest = cache(_checked_settings), cache(Baseline.read), cache(find_settings)
    work = []
    for path in _maps(map(Path, paths)):
        file = config or nearest(path.parent)
        work.append((path, (settings_in(file) if file else Settings()).overridden_by(overrides)))
    baselines = [baseline_in(each.baseline) if each.baseline and use_baseline else None for _, each in work]
    all_rules()  # workers that are forked then have them already
    results = run_batch(review, work, jobs=jobs, executor=executor, progress=progress)
    reports = []
    for (path, settings), baseline, result in zip(work, baselines, results, strict=True):
        report = _refused(path, result) if isinstance(result, Failure) else result
        fail_on = None if settings.fail_on == "never" else Severity(settings.fail_on or Severity.ERROR)
        kept = tuple(_accounted_for(report, settings, baseline))
        waived = report.waived + len(report.findings) - len(kept)
        reports.append(replace(report, findings=kept, waived=waived, fail_on=fail_on))
    return reports


def write_baseline(path: Path, reports: Sequence[Report]) -> int:
    """Record the findings as known, and say how many. What the file has on other maps stays."""
    baseline = Baseline.read(path) if path.exists() else Baseline(path)
    readable = [report for report in reports if not report.refusal]
    for report in readable:
        baseline.record(report.path, [finding.identity for finding in report.findings])
    baseline.write()
    return sum(len(report.findings) for report in readable)


def _maps(paths: Iterable[Path]) -> list[Path]:
    """A folder with no maps stands for itself, to be refused."""
    found: list[Path] = []
    for path in paths:
        found += (find_maps(path) or [path]) if path.is_dir() else [path]
    return list(dict.fromkeys(found))


def _checked_settings(path: Path) -> Settings:
    settings = load_settings(path)
    try:
        rules_matching(
            (*settings.select, *settings.ignore, *(name for each in settings.waivers for name in each.rules))
        )
    except ValueError as error:
        raise InputError(path, str(error)) from None
    return settings


def _check_file(work: tuple[Path, Settings]) -> Report:
    path, settings = work
    if path.is_dir():
        raise InputError(path, "is a folder with no maps in it")
    with _collecting_afterwards():
        # The rule `unreadable` verifies the packs, so that the other findings are still made.
        scenario = load_scenario(path, settings=settings, verify_packs=False)
        return examine(scenario, select=settings.select, ignore=settings.ignore)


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


def _refused(path: Path, failure: Failure[tuple[Path, Settings]]) -> Report:
    error = failure.error
    if not isinstance(error, InputError):
        error = InputError(path, f"could not be checked: {failure.reason}")
    return Report(path, (Finding.of_unreadable(error),), refusal=str(error))


def _accounted_for(report: Report, settings: Settings, baseline: Baseline | None) -> Iterator[Finding]:
    """Return the findings that no waiver covers and that the baseline doesn't know."""
    waivers = [(each.id.lower(), rules_matching(each.rules)) for each in settings.waivers if each.covers(report.path)]
    known = baseline.known(report.path) if baseline else {}
    for finding in report.findings:
        ids = {"", finding.key.lower(), finding.section.lower(), (finding.trigger or "").lower()}
        if finding.section and any(key in ids and (not names or finding.rule in names) for key, names in waivers):
            continue
        if known.get(finding.identity, 0) > 0:
            known[finding.identity] -= 1
        else:
            yield finding
