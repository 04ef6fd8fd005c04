"""A project's settings, waivers and baseline, as they apply to each of its files."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from openrts.checks.catalog import RULE_PACKAGES, all_rules, chosen_names, rules_matching, rules_of
from openrts.checks.findings import RULE_FAILED, Finding, Report, Severity
from openrts.checks.running import examine
from openrts.checks.waivers import unaccounted_for
from openrts.formats.baseline import Baseline
from openrts.formats.errors import InputError
from openrts.formats.settings import Settings, find_settings
from openrts.scenario import Scenario
from openrts.scenario.loading import load_settings


class Project:
    """Each file has the settings of `config`, or else of the nearest `openrts.toml`, with `overrides` on top."""

    def __init__(self, overrides: Settings | None, config: Path | None, *, use_baseline: bool) -> None:
        self._overrides = overrides or Settings()
        self._config = config
        self._use_baseline = use_baseline
        self._settings_in, self._baseline_in = cache(_checked_settings), cache(Baseline.read)
        self._nearest = cache(find_settings)
        rules_matching((*self._overrides.select, *self._overrides.ignore))

    def settings_for(self, path: Path) -> Settings:
        """Raises `InputError` if the settings or their baseline can't be used, so that no work is done in vain."""
        file = self._config or self._nearest(path.parent)
        settings = (self._settings_in(file) if file else Settings()).overridden_by(self._overrides)
        self._baseline(settings)
        return settings

    def _baseline(self, settings: Settings) -> Baseline | None:
        return self._baseline_in(settings.baseline) if settings.baseline and self._use_baseline else None

    def settle(self, report: Report) -> Report:
        """Leave out what is waived or known, and say which findings make the file fail."""
        settings = self.settings_for(report.path)
        fail_on = None if settings.fail_on == "never" else Severity(settings.fail_on or Severity.ERROR)
        kept = tuple(unaccounted_for(report, settings, self._baseline(settings)))
        waived = report.waived + len(report.findings) - len(kept)
        unselected = _unselected(settings.select, settings.ignore)
        return replace(report, findings=kept, waived=waived, fail_on=fail_on, unselected=unselected)


@cache
def _unselected(select: tuple[str, ...], ignore: tuple[str, ...]) -> frozenset[str]:
    return frozenset(all_rules()).difference(*(chosen_names(command, select, ignore) for command in RULE_PACKAGES))


def check_in_project(scenario: Scenario, path: Path | None = None) -> list[Finding]:
    """Return what `openrts check` would find in a loaded map, were it saved at `path` or else where it is."""
    project, path = Project(None, None, use_baseline=True), path or scenario.path
    settings = project.settings_for(path)
    report = examine(scenario, select=settings.select, ignore=settings.ignore)
    return list(project.settle(replace(report, path=path)).findings)


def write_baseline(path: Path, reports: Sequence[Report], command: str = "check") -> int:
    """Record the findings as known, and say how many. What the file has on other maps and other rules stays."""
    baseline, count = Baseline.read(path) if path.exists() else Baseline(path), 0
    for report in (each for each in reports if not each.refusal):
        not_run = (all_rules().keys() - rules_of(command).keys()) | report.unselected
        kept = [each for each in Counter(baseline.known(report.path)).elements() if each[0] in not_run]
        found = [finding.identity for finding in report.findings if finding.rule != RULE_FAILED]
        baseline.record(report.path, kept + found)
        count += len(found)
    baseline.write()
    return count


def _checked_settings(path: Path) -> Settings:
    settings = load_settings(path)
    try:
        rules_matching(
            (*settings.select, *settings.ignore, *(name for each in settings.waivers for name in each.rules))
        )
    except ValueError as error:
        raise InputError(path, str(error)) from None
    return settings
