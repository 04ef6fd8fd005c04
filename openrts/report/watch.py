"""What `watch` prints about a save. The news comes last, where a terminal keeps it in sight."""

from collections.abc import Sequence

from openrts.analysis.diff import Change
from openrts.checks import Report
from openrts.checks.diff import finding_changes, finding_title, gone_and_new
from openrts.english import counted
from openrts.report.diff import diff_text
from openrts.report.findings import findings_summary
from openrts.terminal import inert

_MOST_CHANGES = 20
_MOST_STANDING = 8


def save_text(changes: Sequence[Change], before: Report, after: Report) -> str:
    gone, new = gone_and_new(before.findings, after.findings)
    standing = sorted((each for each in after.findings if each not in new), key=lambda each: each.severity.rank)
    lines = [diff_text(changes[:_MOST_CHANGES])]
    if changes[_MOST_CHANGES:]:
        lines.append(f"... and {counted(len(changes) - _MOST_CHANGES, 'more change')}")
    lines += (inert(f"  still there: {finding_title(each)}") for each in standing[:_MOST_STANDING])
    if standing[_MOST_STANDING:]:
        lines.append(f"  ... and {len(standing) - _MOST_STANDING} more, which `openrts check` lists")
    if gone or new:
        lines.append(diff_text(finding_changes(gone, new, with_fixes=True)))
    return "\n".join([*lines, findings_summary([after])])
