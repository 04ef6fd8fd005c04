"""What the commands that report findings have in common: their options, their formats and their exit status."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from openrts.cli.options import PATH, jobs_option, say_once, together
from openrts.formats.settings import FAIL_ON
from openrts.terminal import inert

if TYPE_CHECKING:
    from openrts.checks import Report


def _rule_names(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(name for value in values for name in value.replace(",", " ").split())
    if not names:
        return ()
    from openrts.checks.catalog import rules_matching, rules_of

    try:
        matching = rules_matching(names)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    if option.name == "select" and matching.isdisjoint(rules_of(command := context.command.name or "")):
        raise click.BadParameter(f"{command} has no such rule: `openrts rule` says which command has each")
    return names


findings_options = together(
    click.option(
        "--format",
        "form",
        type=click.Choice(("text", "json", "sarif", "github")),
        default="text",
        help="By default text.",
    ),
    click.option(
        "--select", metavar="RULES", multiple=True, callback=_rule_names, help="Only these, as in dead-*,no-tag."
    ),
    click.option("--ignore", metavar="RULES", multiple=True, callback=_rule_names, help="Not these."),
    click.option(
        "--fail-on", type=click.Choice(FAIL_ON), help="The mildest finding that exits with 1. By default error."
    ),
    click.option(
        "--config", type=PATH, metavar="FILE", help="Settings. By default the nearest openrts.toml above a map."
    ),
    click.option("--baseline", type=PATH, metavar="FILE", help="Leave out the findings that this file records."),
    click.option("--write-baseline", "record", type=PATH, metavar="FILE", help="Record the findings as known instead."),
    jobs_option,
)


def print_findings(reports: Sequence[Report], form: str, record: Path | None, command: str, *, notes: bool) -> int:
    """Print the findings of a command, or record them as its baseline, and return the exit status."""
    from openrts.checks.project import write_baseline
    from openrts.report import findings, sarif

    say_once(findings.reading_notices(reports))
    say_once(findings.skip_notices(reports))
    if record:
        click.echo(f"Findings recorded in {inert(str(record))}: {write_baseline(record, reports, command)}.")
    else:
        forms: dict[str, Callable[[Sequence[Report]], str]] = {
            "text": partial(findings.findings_text, notes=notes, command=command),
            "json": findings.findings_json,
            "sarif": partial(sarif.findings_sarif, command=command),
            "github": partial(findings.findings_github, command=command),
        }
        click.echo(forms[form](reports))
    refusals = dict.fromkeys(report.refusal for report in reports if report.refusal)
    for refusal in refusals:
        click.echo(f"Error: {inert(refusal)}", err=True)
    return 2 if refusals else int(not record and any(report.failed for report in reports))
