"""A project's settings, waivers and baseline, as they apply to each of its files."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from openrts.checks.catalog import rules_matching
from openrts.checks.findings import Finding, Report, Severity
from openrts.formats.baseline import Baseline
from openrts.formats.errors import InputError
from openrts.formats.settings import Settings, find_settings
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
        kept = tuple(_unaccounted_for(report, settings, self._baseline(settings)))
        return replace(report, findings=kept, waived=report.waived + len(report.findings) - len(kept), fail_on=fail_on)


def _checked_settings(path: Path) -> Settings:
    settings = load_settings(path)
    try:
        rules_matching(
            (*settings.select, *settings.ignore, *(name for each in settings.waivers for name in each.rules))
        )
    except ValueError as error:
        raise InputError(path, str(error)) from None
    return settings


def _unaccounted_for(report: Report, settings: Settings, baseline: Baseline | None) -> Iterator[Finding]:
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
