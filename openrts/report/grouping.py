"""The text report groups all the findings that one mistake gives rise to."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from openrts.checks import Finding, Report, Severity
from openrts.checks.findings import UNREADABLE

# Among the findings of one cause, these name it, and these only follow from it.
_ROOTS = ("house-list",)
_CONSEQUENCES = ("never-fires",)
_NUMBERED_NAME = re.compile(r'("[^"]*?) ?\d+" \([^()]*\)')  # as in "Wave 3" (01000004)


class FindingGroup(NamedTuple):
    findings: tuple[Finding, ...]  # the one that tells it best is first

    @property
    def lead(self) -> Finding:
        return self.findings[0]

    @property
    def severity(self) -> Severity:
        return min((finding.severity for finding in self.findings), key=lambda severity: severity.rank)

    @property
    def is_told(self) -> bool:
        """An unreadable file is only counted here. It is told on stderr, as all bad input is."""
        return self.lead.rule != UNREADABLE

    @property
    def by_rule(self) -> dict[str, list[Finding]]:
        groups: dict[str, list[Finding]] = {}
        for finding in self.findings:
            groups.setdefault(finding.rule, []).append(finding)
        return groups

    @property
    def likeness(self) -> tuple[object, ...]:
        """This is the same for a mistake that was copied into other maps, or into a numbered series of triggers."""
        lead = self.lead
        message, is_numbered = _NUMBERED_NAME.subn(r"\1", lead.message)
        row = "" if is_numbered else lead.text.strip()
        return self.severity, lead.rule, message, lead.section, row, len(self.findings)


def grouped(reports: Sequence[Report]) -> list[FindingGroup]:
    """Return the groups by file and line. One in a file that several maps are based on comes once."""
    seen: set[tuple[Path, int, str, str]] = set()
    return [group for report in reports for group in _groups(report, seen)]


def _groups(report: Report, seen: set[tuple[Path, int, str, str]]) -> Iterator[FindingGroup]:
    groups: dict[str, list[Finding]] = {}
    for finding in report.findings:
        if (key := (finding.path, finding.line, finding.rule, finding.message)) not in seen:
            seen.add(key)
            groups.setdefault(finding.cause or finding.message, []).append(finding)
    found = (FindingGroup(tuple(sorted(group, key=_precedence))) for group in groups.values())
    yield from sorted(found, key=lambda group: (group.lead.path != report.path, group.lead.line))


def _precedence(finding: Finding) -> tuple[bool, int, bool]:
    return finding.rule not in _ROOTS, finding.severity.rank, finding.rule in _CONSEQUENCES
