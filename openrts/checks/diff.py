"""The findings that come and go between two versions of a map."""

import re
from collections.abc import Sequence
from pathlib import Path

from openrts.analysis.diff import Change, Detail, compare, unmatched
from openrts.checks.findings import Finding
from openrts.checks.project import check_in_project
from openrts.scenario import Scenario

_ID_OR_CELL = re.compile(r'(?<=") \([^()]*\)|\d+,\d+')


def differences(old: Scenario, new: Scenario, path: Path | None = None) -> list[Change]:
    """List what has changed in meaning, then the findings that have gone and come with it.

    Both versions have the settings, waivers and baseline of `path`, or else of the new one.
    """
    before, after = (check_in_project(each, path or new.path) for each in (old, new))
    return [*compare(old, new), *finding_changes(*gone_and_new(before, after))]


def gone_and_new(before: Sequence[Finding], after: Sequence[Finding]) -> tuple[list[Finding], list[Finding]]:
    return unmatched(before, after, lambda found: found.identity, lambda found: (found.rule, found.message), _gist)


def _gist(finding: Finding) -> tuple[str, str]:
    """This stays the same when things get new IDs, or when a resize moves them."""
    return finding.rule, _ID_OR_CELL.sub("", finding.message)


def finding_changes(gone: Sequence[Finding], new: Sequence[Finding], *, with_fixes: bool = False) -> list[Change]:
    changes = [Change("-", f"finding gone: {finding_title(each)}", [Detail("-", each.message)]) for each in gone]
    for each in new:
        texts = [each.message, f"Fix: {each.fix}"] if with_fixes else [each.message]
        changes.append(Change("+", f"new finding: {finding_title(each)}", [Detail("+", text) for text in texts]))
    return changes


def finding_title(finding: Finding) -> str:
    return f"{finding.severity} {finding.rule}" + (f" at line {finding.line}" if finding.line else "")
