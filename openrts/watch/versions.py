"""One reading of a map, as it was saved."""

from dataclasses import dataclass
from pathlib import Path

from openrts.checks import Finding, Report
from openrts.checks.files import check_paths
from openrts.formats.errors import InputError
from openrts.formats.gamefolder import child_named
from openrts.formats.settings import FILE_NAME, Settings, find_settings
from openrts.scenario import Scenario, load_scenario
from openrts.scenario.loading import load_settings
from openrts.watch.disk import Inputs


@dataclass(frozen=True, slots=True)
class Version:
    """It has no `scenario` if the map can't be read, and its report's `refusal` then says why."""

    report: Report
    inputs: Inputs
    scenario: Scenario | None = None

    def looks_cut_short(self, previous: "Version") -> bool:
        """Tell whether an editor may still be writing it. Many maps that are cut short can be read all the same."""
        if self.scenario is None or previous.scenario is None:
            return True
        before, now = previous.scenario.ini.files[-1].text, self.scenario.ini.files[-1].text
        last_header = before[before.rfind("\n[") + 1 :].partition("]")[0]
        return last_header not in now or (before.endswith("\n") and not now.endswith("\n"))


def read_version(path: Path, overrides: Settings) -> Version:
    """Check a map as `check` would, with its project's settings, waivers and baseline."""
    settings, scenario = overrides, None
    try:
        if file := find_settings(path.parent):
            settings = load_settings(file).overridden_by(overrides)
        report = check_paths([path], overrides, jobs=1)[0]
        if not report.refusal:
            scenario = load_scenario(path, settings=settings)
    except InputError as error:
        report = Report(path, (Finding.of_unreadable(error),), refusal=str(error))
    return Version(report, _inputs(report, settings, scenario), scenario)


def _inputs(report: Report, settings: Settings, scenario: Scenario | None) -> Inputs:
    folder = report.path.parent.resolve()
    files = [*settings.rules, settings.baseline, *(each / FILE_NAME for each in (folder, *folder.parents))]
    files += (finding.path for finding in report.findings)  # One of them names any file that can't be read.
    game_folders = [settings.game]
    if scenario:
        files += (file.path for file in scenario.ini.parts)
        files += (part.path for file in scenario.data.rules for part in file.parts[1:])
        if game := scenario.data.mod and scenario.data.mod.folder:
            game_folders += [game.path, *(child_named(game.path, name) for name in game.layout.subfolders)]
    return Inputs(frozenset(filter(None, files)), frozenset(filter(None, game_folders)))
