"""`openrts check`."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from openrts.cli.options import PATH, say_once, scenario_options
from openrts.formats.settings import FAIL_ON, Settings
from openrts.terminal import inert

if TYPE_CHECKING:
    from openrts.checks import Report


def _rule_names(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(name for value in values for name in value.replace(",", " ").split())
    if not names:
        return ()
    from openrts.checks.catalog import rules_matching

    try:
        rules_matching(names)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return names


@click.command("check")
@click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True)
@scenario_options
@click.option(
    "--format", "form", type=click.Choice(("text", "json", "sarif", "github")), default="text", help="By default text."
)
@click.option(
    "--select", metavar="RULES", multiple=True, callback=_rule_names, help="Only these, as in no-tag,missing-*."
)
@click.option("--ignore", metavar="RULES", multiple=True, callback=_rule_names, help="Not these.")
@click.option("--notes/--no-notes", default=None, help="Show the notes. By default, only for one map or with --select.")
@click.option("--fail-on", type=click.Choice(FAIL_ON), help="The mildest finding that exits with 1. By default error.")
@click.option("--config", type=PATH, metavar="FILE", help="Settings. By default the nearest openrts.toml above a map.")
@click.option("--baseline", type=PATH, metavar="FILE", help="Leave out the findings that this file records.")
@click.option("--write-baseline", "record", type=PATH, metavar="FILE", help="Record the findings as known instead.")
@click.option("--jobs", "-j", type=click.IntRange(1), metavar="N", help="How many processes. By default one a core.")
def command(
    paths: tuple[Path, ...],
    form: str,
    config: Path | None,
    record: Path | None,
    jobs: int | None,
    notes: bool | None,
    **options: Any,
) -> None:
    """Find the mistakes in maps, in folders of them, or in a whole mod.

    Given a game folder, it also checks the campaigns, the AI and the rules. It exits with 1 if a file has an error,
    and with 2 if one can't be read. `openrts rule` explains the rules.

    \b
    Examples:
      openrts check Maps/Missions --fail-on warning
      openrts check MyMod --notes
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's threads would only take cores from the workers
    from openrts.checks.files import check_paths, write_baseline
    from openrts.report import findings, sarif

    reports = check_paths(paths, Settings(**options), config=config, use_baseline=not record, jobs=jobs)
    say_once(notice for report in reports for notice in report.notices)
    say_once(findings.skip_notices(reports))
    if record:
        click.echo(f"Findings recorded in {inert(str(record))}: {write_baseline(record, reports)}.")
    else:
        if notes is None:
            notes = len(reports) == 1 or bool(options["select"]) or any(each.fail_on == "note" for each in reports)
        forms: dict[str, Callable[[list[Report]], str]] = {
            "text": partial(findings.findings_text, notes=notes),
            "json": findings.findings_json,
            "sarif": sarif.findings_sarif,
            "github": findings.findings_github,
        }
        click.echo(forms[form](reports))
    refusals = dict.fromkeys(report.refusal for report in reports if report.refusal)
    for refusal in refusals:
        click.echo(f"Error: {inert(refusal)}", err=True)
    raise SystemExit(2 if refusals else int(not record and any(report.failed for report in reports)))
