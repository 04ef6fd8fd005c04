"""Running the rules over one scenario."""

import re
from collections.abc import Iterable, Iterator

from openrts.checks.catalog import Rule, all_rules, rules_matching
from openrts.checks.findings import WAIVER_MARK, Finding, Gap, Problem, Report, Severity
from openrts.checks.survey import Survey
from openrts.formats.errors import InputError
from openrts.formats.ini import Row
from openrts.scenario import Scenario

RULE_FAILED = "rule-failed"
_WAIVER = re.compile(rf";.*?\b{WAIVER_MARK}[ \t]*ignore\b[ \t]*((?:[a-z]+(?:-[a-z]+)*(?:[ \t]*,[ \t]*)?)*)")


def check(scenario: Scenario, *, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> list[Finding]:
    """Return the map's findings, by file and line, less those that a comment on their row waives.

    `select` and `ignore` hold rules' names, or patterns such as `missing-*`. With no `select`, every rule runs.
    """
    return list(examine(scenario, select=select, ignore=ignore).findings)


def examine(scenario: Scenario, *, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> Report:
    """Do as `check` does, and also report what had to be assumed or skipped."""
    chosen = (rules_matching(select) or set(all_rules())) - rules_matching(ignore)
    survey = Survey(scenario)
    found: list[Finding] = []
    skipped: dict[str, str] = {}
    refusal = None
    for rule in (rule for rule in all_rules().values() if rule.name in chosen):
        try:
            for result in rule.find(survey):
                if isinstance(result, Gap):
                    skipped[rule.name] = str(result)
                else:
                    found.append(_finding(scenario, rule, result))
        except InputError as error:
            refusal = str(error)
            found.append(Finding.of_unreadable(error))
        except Exception as error:
            found.append(_failure(scenario, rule, error))
    found = sorted(dict.fromkeys(found), key=lambda each: (each.path != scenario.path, each.path, each.line))
    kept = tuple(_unwaived(scenario, found))
    notices = () if refusal else scenario.notices
    return Report(scenario.path, kept, skipped, notices, scenario.engine.name, len(found) - len(kept), refusal=refusal)


def _finding(scenario: Scenario, rule: Rule, problem: Problem) -> Finding:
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
        trigger=_trigger_of(scenario, row),
        cause=problem.cause or message,
    )


def _trigger_of(scenario: Scenario, row: Row) -> str | None:
    if row.section in ("Triggers", "Events", "Actions"):
        return row.key or None
    tag = scenario.tags.get(row.key) if row.section == "Tags" else None
    return tag.trigger if tag else None


def _failure(scenario: Scenario, rule: Rule, error: Exception) -> Finding:
    message = f"The rule {rule.name} broke down on this map, so it may have missed something: {error!r}."
    fix = f"This is a fault in openrts. Please report it; until then, --ignore {rule.name}."
    return Finding(RULE_FAILED, Severity.WARNING, message, fix, scenario.path, "", "", 1, "", cause=message)


def _unwaived(scenario: Scenario, findings: list[Finding]) -> Iterator[Finding]:
    lines = {file.path: file.text.split("\n") for file in scenario.ini.parts if WAIVER_MARK in file.text}
    for finding in findings:
        has_row = finding.path in lines and finding.section
        if not (has_row and _waives(lines[finding.path][finding.line - 1], finding.rule)):
            yield finding


def _waives(line: str, rule: str) -> bool:
    """A comment that names no rule waives them all."""
    if waiver := _WAIVER.search(line):
        names = waiver[1].replace(",", " ").split()
        return not names or rule in names
    return False
