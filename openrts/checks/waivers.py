"""Leaving out the findings that a comment on their row, a waiver in the settings or a baseline accounts for."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from openrts.checks.catalog import rules_matching
from openrts.checks.findings import WAIVER_MARK, Finding, Report
from openrts.formats.baseline import Baseline
from openrts.formats.ini import IniFile
from openrts.formats.settings import Settings

_COMMENT = re.compile(rf";.*?\b{WAIVER_MARK}[ \t]*ignore\b(.*)")
_PATTERN = re.compile(r"[\w*?-]+")


def unwaived(files: Iterable[IniFile], findings: Iterable[Finding]) -> Iterator[Finding]:
    """Yield the findings that no comment waives. A row carries its comment, but a header's is looked up in `files`."""
    lines = {file.path: file.text.split("\n") for file in files if WAIVER_MARK in file.text}
    for finding in findings:
        is_header = finding.section and not finding.key and finding.path in lines
        if not _waives(lines[finding.path][finding.line - 1] if is_header else finding.text, finding.rule):
            yield finding


def _waives(line: str, rule: str) -> bool:
    """Only a comment that ends with `ignore` waives every rule, so that a mistyped name hides nothing."""
    comment = _COMMENT.search(line)
    if comment is None:
        return False
    rest = comment[1].strip().lower()
    return not rest or any(fnmatchcase(rule, pattern) for pattern in _PATTERN.findall(rest))


def unaccounted_for(report: Report, settings: Settings, baseline: Baseline | None) -> Iterator[Finding]:
    """Yield the findings that no waiver covers and that the baseline doesn't know."""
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
