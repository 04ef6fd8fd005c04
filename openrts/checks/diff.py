"""The findings that come and go between two versions of a map."""

from collections.abc import Iterator, Sequence

from openrts.analysis.diff import Change, Detail, Sign, compare, unmatched
from openrts.checks.findings import Finding
from openrts.checks.running import check
from openrts.scenario import Scenario


def differences(old: Scenario, new: Scenario) -> list[Change]:
    """List what has changed in meaning, then the findings that have gone and come with it."""
    gone, come = unmatched(
        check(old), check(new), lambda found: found.identity, lambda found: (found.rule, found.message)
    )
    return [*compare(old, new), *_as_changes("-", "finding gone", gone), *_as_changes("+", "new finding", come)]


def _as_changes(sign: Sign, words: str, findings: Sequence[Finding]) -> Iterator[Change]:
    for finding in findings:
        where = f" at line {finding.line}" if finding.line else ""
        yield Change(sign, f"{words}: {finding.severity} {finding.rule}{where}", [Detail(sign, finding.message)])
