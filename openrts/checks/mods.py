"""Finding the game folders among the paths to check, and joining the reports on them to those on their maps."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path

from openrts.checks.catalog import check_rules
from openrts.checks.findings import Report
from openrts.checks.project import Project
from openrts.checks.running import chosen_rules, in_order
from openrts.formats.errors import InputError
from openrts.scenario.mapless import mods_around
from openrts.scenario.mod import Mod


class GivenPaths:
    """These are the paths that were asked about. Nothing outside them is reported."""

    def __init__(self, paths: Iterable[str | PathLike[str]]) -> None:
        self.paths = list(map(Path, paths))
        self._resolved = [(path, path.resolve()) for path in self.paths]

    def name_of(self, file: Path) -> Path | None:
        """Return a file's path as it follows from one of them, or None if it is outside them all."""
        file = file.resolve()
        return next((path / file.relative_to(full) for path, full in self._resolved if file.is_relative_to(full)), None)


def mods_among(given: GivenPaths, maps: list[Path], project: Project) -> list[Mod]:
    """Return the game folders that have files of their own among the paths. One file of each folder is asked."""
    folders = [path / "any.map" for path in given.paths if path.is_dir()]
    may_be_own = [path for path in given.paths if path.suffix.lower() == ".ini"]
    within = [path for path in maps if any(path.is_relative_to(each.parent) for each in folders) and not path.is_dir()]
    mods = {}
    for path in {each.parent: each for each in (*folders, *may_be_own, *within)}.values():
        settings = project.settings_for(path)
        with suppress(InputError):  # each map tells of that
            for mod in mods_around(path, settings):
                if any(map(given.name_of, mod.own_files)):
                    mods[mod.path.resolve(), mod.profile] = mod
    return list(mods.values())


def joined(reports: list[Report], more: Iterable[Report], given: GivenPaths, project: Project) -> list[Report]:
    """Add the reports on a mod's own files, and what its campaigns show to the reports of its missions."""
    reports, places = list(reports), {report.path.resolve(): place for place, report in enumerate(reports)}
    for report in more:
        if path := given.name_of(report.path):
            settings = project.settings_for(path)
            chosen = {rule.name for rule in chosen_rules(settings.select, settings.ignore)}
            wanted = (each for each in report.findings if each.rule in chosen or each.rule not in check_rules())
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
