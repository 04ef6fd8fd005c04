"""The differences between two versions of a map, as text."""

from collections.abc import Iterator, Sequence

import click

from openrts.analysis.diff import Change, Detail, Sign, compare, unmatched
from openrts.checks import Finding, check
from openrts.formats.output import inert
from openrts.scenario import Scenario

_COLORS = {"+": "green", "-": "red", "~": "yellow"}


def differences(old: Scenario, new: Scenario) -> list[Change]:
    """What has changed, then the findings that have come and gone with it."""
    gone, come = unmatched(
        check(old), check(new), lambda found: found.identity, lambda found: (found.rule, found.message)
    )
    return [*compare(old, new), *_findings("-", "finding gone", gone), *_findings("+", "new finding", come)]


def diff_text(changes: Sequence[Change]) -> str:
    """With colours, which `click.echo` takes out again unless it writes to a terminal."""
    lines = []
    for change in changes:
        lines.append(click.style(f"{change.sign} {inert(change.title)}", fg=_COLORS[change.sign], bold=True))
        lines += (click.style(f"    {sign} {inert(text)}", fg=_COLORS[sign]) for sign, text in change.details)
    return "\n".join(lines) or "No differences in meaning."


def _findings(sign: Sign, words: str, findings: Sequence[Finding]) -> Iterator[Change]:
    for finding in findings:
        where = f" at line {finding.line}" if finding.line else ""
        yield Change(sign, f"{words}: {finding.severity} {finding.rule}{where}", [Detail(sign, finding.message)])
