"""Findings for people, for scripts and for GitHub's annotations."""

import json
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

import click

from openrts.checks import Finding, Report, Severity
from openrts.checks.findings import UNREADABLE
from openrts.english import counted
from openrts.terminal import inert

_COLORS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}
_WIDTH = 116
_LONGEST_ROW = 100
_MOST_FOLLOWERS = 8


def findings_text(reports: Sequence[Report]) -> str:
    """Findings with one cause stand together, under the gravest. `click.echo` drops the colours off a terminal."""
    blocks = ["\n".join(_group_lines(group)) for report in reports for group in _groups(report)]
    return "\n\n".join([*blocks, findings_summary(reports)])


def _groups(report: Report) -> list[list[Finding]]:
    groups: dict[str, list[Finding]] = {}
    for finding in report.findings:
        if finding.rule != UNREADABLE:  # it is told on stderr, as all bad input is
            groups.setdefault(finding.cause, []).append(finding)
    ordered = [sorted(group, key=_precedence) for group in groups.values()]
    return sorted(ordered, key=lambda group: (group[0].severity.rank, group[0].line))


def _precedence(finding: Finding) -> tuple[int, bool]:
    return finding.severity.rank, finding.rule == "never-fires"


def _group_lines(group: list[Finding]) -> Iterator[str]:
    lead, *followers = group
    severity = click.style(lead.severity, fg=_COLORS[lead.severity], bold=True)
    yield f"{click.style(inert(f'{lead.path}:{lead.line}'), bold=True)}: {severity} [{lead.rule}]"
    yield _wrapped(lead.message)
    if lead.text:
        yield _quoted(lead)
    told = {lead.message}
    for finding in followers[:_MOST_FOLLOWERS]:
        if finding.message not in told:
            told.add(finding.message)
            yield _wrapped(finding.message + ("" if finding.rule == lead.rule else f" [{finding.rule}]"))
        yield _quoted(finding, "" if finding.path == lead.path else f"{finding.path.name}:")
    if len(followers) > _MOST_FOLLOWERS:
        yield f"  ... and {len(followers) - _MOST_FOLLOWERS} more with this cause, which --format json lists."
    yield _wrapped(f"Fix: {lead.fix}")


def _wrapped(text: str) -> str:
    text = f"  {inert(text)}"
    return text if len(text) <= _WIDTH else textwrap.fill(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _quoted(finding: Finding, file: str = "") -> str:
    text = finding.text.strip()
    text = text if len(text) <= _LONGEST_ROW else f"{text[: _LONGEST_ROW - 3]}..."
    section = f"[{finding.section}] " if finding.key else ""
    return click.style(inert(f"  {file}{finding.line:>6} | {section}{text}"), dim=True)


def findings_summary(reports: Sequence[Report]) -> str:
    counts = Counter(finding.severity for report in reports for finding in report.findings)
    found = ", ".join(counted(counts[severity], severity) for severity in Severity) if counts else "nothing found"
    waived = sum(report.waived for report in reports)
    return f"Checked {counted(len(reports), 'map')}: {found}{f' ({waived} more waived or known)' if waived else ''}."


def skip_notices(reports: Sequence[Report]) -> Iterator[str]:
    """One line for each thing that some rules had to do without."""
    for lack in sorted({lack for report in reports for lack in report.skipped.values()}):
        rules = sorted({rule for report in reports for rule, own in report.skipped.items() if own == lack})
        maps = sum(lack in report.skipped.values() for report in reports)
        where = f" on {counted(maps, 'map')}" if len(reports) > 1 else ""
        yield f"Skipped in whole or in part{where}, for lack of {lack}: {', '.join(rules)}."


def findings_json(reports: Sequence[Report]) -> str:
    files = [
        {
            "path": str(report.path),
            "engine": report.engine,
            "findings": [finding.as_dict() for finding in report.findings],
            "skipped": [{"rule": rule, "needs": lack} for rule, lack in report.skipped.items()],
            "waived": report.waived,
        }
        for report in reports
    ]
    return json.dumps({"files": files}, indent=2)


def findings_github(reports: Sequence[Report]) -> str:
    """Workflow commands, which a run of GitHub Actions shows on the lines of a pull request."""
    lines = []
    for finding in (finding for report in reports for finding in report.findings):
        level = "notice" if finding.severity is Severity.NOTE else finding.severity
        file = _command_text(finding.path.as_posix()).replace(":", "%3A").replace(",", "%2C")
        message = f"{_command_text(finding.message)}%0AFix: {_command_text(finding.fix)}"
        lines.append(f"::{level} file={file},line={finding.line},title={finding.rule}::{message}")
    return "\n".join([*lines, findings_summary(reports)])


def _command_text(text: str) -> str:
    return inert(text).replace("%", "%25")
