"""`openrts playtest`."""

import sys
from pathlib import Path
from typing import Any

import click

from openrts.cli.findings import findings_options, print_findings
from openrts.cli.options import PATH, scenario_options, status_line
from openrts.cli.playing import announce_compile
from openrts.formats.settings import Settings


@click.command("playtest")
@click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True)
@click.option("--seconds", type=click.FloatRange(0), metavar="N", help="How long to try each map for. By default 30.")
@click.option("--out", type=PATH, metavar="DIR", help="Write a play file for each finding into this folder.")
@scenario_options
@findings_options
def command(
    paths: tuple[Path, ...],
    seconds: float | None,
    out: Path | None,
    form: str,
    config: Path | None,
    record: Path | None,
    jobs: int | None,
    **options: Any,
) -> None:
    """Try to break missions, and report each fault with a play file that shows it.

    It kills what the win depends on, does the objectives in other orders, and lets the clock run out. Exits with 1 if
    a map has an error, and with 2 if one can't be read. `openrts rule` explains the rules.

    \b
    Example:
      openrts playtest mission.map --out findings
    """
    from openrts.playtesting import playtest_paths
    from openrts.playtesting.running import DEFAULT_SECONDS
    from openrts.report.playtest import coverage_github, coverage_text

    if any(path.exists() for path in paths):
        announce_compile()
    is_one_map = len(paths) == 1 and paths[0].is_file()  # Several have a bar instead.
    with status_line("Playtesting", wanted=is_one_map) as progress:
        reports = playtest_paths(
            paths,
            Settings(**options),
            seconds=DEFAULT_SECONDS if seconds is None else seconds,
            out=out,
            config=config,
            use_baseline=not record,
            jobs=jobs,
            progress=progress,
        )
    status = print_findings(reports, form, record, "playtest", notes=True)
    if form != "json" and (coverage := (coverage_github if form == "github" else coverage_text)(reports)):
        click.echo(coverage, err=form == "sarif")
    if form == "text" and out is None and not record and any(each.findings and not each.refusal for each in reports):
        click.echo("Add --out DIR to get a play file that shows each finding.", err=True)
    sys.exit(status)
