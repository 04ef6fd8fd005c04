"""Playtesting maps and folders, with the settings, waivers and baseline that `check` has."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import count
from os import PathLike
from pathlib import Path
from time import monotonic

from openrts.checks.catalog import chosen_names, rules_of
from openrts.checks.files import review_paths
from openrts.checks.findings import Finding, Report
from openrts.checks.running import finding_of, in_order
from openrts.checks.waivers import unwaived
from openrts.formats.errors import InputError
from openrts.formats.play import PLAY_SUFFIX, Play
from openrts.formats.settings import Settings
from openrts.playtesting.coverage import Coverage
from openrts.scenario import Scenario, load_scenario

DEFAULT_SECONDS = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayedFinding(Finding):
    """A finding with the play that shows it. `comments` has one for each of its orders."""

    replay: Play = field(compare=False)
    comments: tuple[str, ...] = field(compare=False)

    def write(self, path: Path) -> None:
        """Write the play that shows the fault as a play file."""
        from openrts.formats.playwriter import write_play  # tomlkit is slow to import

        write_play(path, self.replay, f"Found by openrts playtest [{self.rule}]: {self.message}", self.comments)


@dataclass(frozen=True, slots=True, kw_only=True)
class PlaytestReport(Report):
    coverage: Coverage

    def as_dict(self) -> dict[str, object]:
        return {**Report.as_dict(self), "coverage": self.coverage.as_dict()}


def playtest(
    scenario: Scenario,
    *,
    seconds: float = DEFAULT_SECONDS,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    progress: Callable[[float], object] | None = None,
) -> PlaytestReport:
    """Try to break a mission for at most about `seconds`, and report what broke and how much was explored.

    Each finding has `proved`, and `write(path)` saves the play file that shows it. `select` and `ignore` are as for
    `check`. `progress` hears the seconds spent, often. The report depends only on the map, unless time runs out.
    """
    from openrts.playtesting.session import explore  # it brings in numba, which the parent of a batch can do without

    rules, chosen = rules_of("playtest"), frozenset(chosen_names("playtest", select, ignore))
    cases, coverage = explore(scenario, chosen, seconds, progress)
    found: list[Finding] = []
    for case in cases:
        finding = finding_of(rules[case.fault.rule], case.fault.problem, scenario)
        plain = asdict(replace(finding, proved=case.fault.proved))
        found.append(PlayedFinding(**plain, replay=case.play, comments=case.comments))
    kept = in_order(unwaived(scenario.ini.parts, found), scenario.path)
    return PlaytestReport(
        scenario.path,
        kept,
        notices=scenario.all_notices,
        engine=scenario.engine.name,
        waived=len(found) - len(kept),
        coverage=coverage,
    )


def playtest_paths(
    paths: Iterable[str | PathLike[str]],
    overrides: Settings | None = None,
    *,
    seconds: float = DEFAULT_SECONDS,
    out: str | PathLike[str] | None = None,
    config: Path | None = None,
    use_baseline: bool = True,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[float], object] | None = None,
) -> list[Report]:
    """Playtest each map, named or in a folder, as `check_paths` checks it. Each map has its own `seconds`.

    The report of a map that can be read is a `PlaytestReport`. With `out`, a folder, each finding's play file is
    written there, and its `play` is that file. `progress` is for a single map, which is played in this process.
    """
    if out is not None:
        _make_folder(Path(out))
    reports = review_paths(
        partial(_playtest_file, seconds, progress),
        paths,
        overrides,
        config=config,
        use_baseline=use_baseline,
        jobs=jobs,
        executor=executor,
        progress="Playtesting",
    )
    return reports if out is None else list(_with_play_files(reports, Path(out)))


def _playtest_file(seconds: float, progress: Callable[[float], object] | None, work: tuple[Path, Settings]) -> Report:
    path, settings = work
    if path.is_dir():
        raise InputError(path, "is a folder with no maps in it")
    started = monotonic()
    scenario = load_scenario(path, settings=settings)
    left = seconds - min(monotonic() - started, seconds / 2)
    try:
        return playtest(scenario, seconds=left, select=settings.select, ignore=settings.ignore, progress=progress)
    finally:
        gc.collect()  # The games are large and full of cycles, and a worker goes on to the next map.


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(folder, f"can't be made a folder: {error.strerror}") from None


def _with_play_files(reports: Sequence[Report], folder: Path) -> Iterator[Report]:
    """The numbers run on where two maps have one name."""
    taken: set[str] = set()

    def written(report: Report, finding: Finding) -> Finding:
        if not isinstance(finding, PlayedFinding):
            return finding
        names = (f"{report.path.stem}-{finding.rule}-{number}{PLAY_SUFFIX}" for number in count(1))
        name = next(name for name in names if name.lower() not in taken)
        taken.add(name.lower())
        finding.write(folder / name)
        return replace(finding, play=folder / name)

    for report in reports:
        yield replace(report, findings=tuple(written(report, each) for each in report.findings))
