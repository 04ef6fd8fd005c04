"""Running the rules over one scenario, or over a whole mod."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from openrts.checks.catalog import Rule, check_rules, chosen_names, rules_matching
from openrts.checks.findings import UNREADABLE, Finding, Gap, Problem, Report
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey
from openrts.checks.waivers import unwaived
from openrts.formats.errors import InputError
from openrts.formats.ini import IniFile, Row
from openrts.formats.settings import Settings
from openrts.scenario import Scenario

_OF_TRIGGERS = ("Triggers", "Events", "Actions")


def check(scenario: Scenario, *, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> list[Finding]:
    """Return the map's findings, by file and line, less those that a comment on their row waives.

    `select` and `ignore` hold rules' names, or patterns such as `missing-*`. With no `select`, every rule runs.
    """
    return list(examine(scenario, select=select, ignore=ignore).findings)


def examine(scenario: Scenario, *, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> Report:
    """Do as `check` does, and also report what had to be assumed or skipped."""
    return examine_survey(Survey(scenario), chosen_rules(select, ignore))


def chosen_rules(select: Iterable[str], ignore: Iterable[str]) -> list[Rule]:
    """No selection leaves out `unreadable`, since the other rules mean little on a damaged file."""
    names = chosen_names("check", select, ignore) | ({UNREADABLE} - rules_matching(ignore))
    return [rule for rule in check_rules().values() if rule.name in names]


def examine_survey(survey: Survey, rules: Iterable[Rule]) -> Report:
    scenario, tally = survey.scenario, _Tally()
    for rule in rules:
        tally.run(rule, partial(rule.find, survey), scenario.path, scenario)
    found = in_order(tally.found, scenario.path)
    kept = tuple(unwaived(scenario.ini.parts, found))
    refusal = next(reversed(tally.refusals.values()), None)
    notices = () if refusal else scenario.notices
    engine, waived = scenario.engine.name, len(found) - len(kept)
    return Report(scenario.path, kept, tally.skipped, notices, engine, waived, refusal=refusal)


def examine_mod(survey: ModSurvey, settings: Settings) -> Iterator[Report]:
    """Yield a report on each of the mod's own files, and on any other file that has a finding, such as a mission."""
    files, tally = survey.mod.own_files, _Tally()
    for rule in chosen_rules(settings.select, settings.ignore):
        tally.run(rule, partial(rule.find_in_mod, survey), files[0])
        if rule.judges_ai:
            tally.run(rule, partial(_in_ai_files, rule, survey), files[0])
    for error in survey.mod.unreadable:
        tally.refuse(error)
    by_file: dict[Path, list[Finding]] = {path: [] for path in files}
    for finding in tally.found:
        by_file.setdefault(finding.path, []).append(finding)
    for path, own in by_file.items():
        found = in_order(own, path)
        kept = tuple(unwaived(_as_written(path, found, settings), found))
        skipped, waived = tally.skipped if path == files[0] else {}, len(found) - len(kept)
        yield Report(
            path, kept, skipped, (), survey.engine.name, waived, refusal=tally.refusals.get(path), is_map=False
        )


def in_order(findings: Iterable[Finding], path: Path) -> tuple[Finding, ...]:
    """Return each finding once, by file and line, with those in `path` first."""
    return tuple(sorted(dict.fromkeys(findings), key=lambda each: (each.path != path, each.path, each.line)))


def _in_ai_files(rule: Rule, survey: ModSurvey) -> Iterator[Problem | Gap]:
    """The expansion's file is read together with the game's, and adds only what is found on its own rows."""
    judged: set[Path] = set()
    for each in survey.ai:
        yield from (found for found in rule.find(each) if isinstance(found, Gap) or found.row.file not in judged)
        judged |= {file.path for file in each.scenario.ini.files}


class _Tally:
    """This gathers what the rules yield. One that breaks down doesn't stop the others."""

    def __init__(self) -> None:
        self.found: list[Finding] = []
        self.skipped: dict[str, str] = {}
        self.refusals: dict[Path, str] = {}

    def run(
        self, rule: Rule, find: Callable[[], Iterable[Problem | Gap]], path: Path, scenario: Scenario | None = None
    ) -> None:
        try:
            for result in find():
                if isinstance(result, Gap):
                    self.skipped[rule.name] = str(result)
                else:
                    self.found.append(finding_of(rule, result, scenario))
        except InputError as error:
            self.refuse(error)
        except Exception as error:
            self.found.append(Finding.of_breakdown(path, repr(error), rule.name))

    def refuse(self, error: InputError) -> None:
        self.refusals[Path(error.path)] = str(error)
        self.found.append(Finding.of_unreadable(error))


def finding_of(rule: Rule, problem: Problem, scenario: Scenario | None) -> Finding:
    row, message = problem.row, problem.message[:1].upper() + problem.message[1:]
    return Finding(
        rule=rule.name,
        severity=problem.severity or rule.severity,
        message=message,
        fix=problem.fix or rule.fix,
        path=row.file,
        section=row.section,
        key=row.key,
        line=row.line,
        text=row.text,
        trigger=_trigger_of(row, scenario),
        cause=problem.cause or message,
    )


def _trigger_of(row: Row, scenario: Scenario | None) -> str | None:
    if row.section in _OF_TRIGGERS:
        return row.key or None
    tag = scenario.tags.get(row.key) if scenario and row.section == "Tags" else None
    return tag.trigger if tag else None


def _as_written(path: Path, findings: Iterable[Finding], settings: Settings) -> Iterator[IniFile]:
    """A row carries its comment with it, but a header doesn't, so only for that is the file read again."""
    if any(finding.section and not finding.key for finding in findings):
        with suppress(InputError):  # it is inside an archive
            yield IniFile.read(path, settings.encoding)
