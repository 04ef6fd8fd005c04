"""`openrts info`."""

import json
from pathlib import Path
from typing import Any

import click

from openrts.cli.options import PATH, format_option, open_scenario, scenario_options


@click.command("info")
@click.argument("path", metavar="MAP", type=PATH)
@scenario_options
@format_option
def command(path: Path, form: str, **options: Any) -> None:
    """Sum up a map: its houses, counts, terrain and lines.

    \b
    Example:
      openrts info mission.map --format json
    """
    from openrts.report.info import info_text, summarise

    summary = summarise(open_scenario(path, **options))
    click.echo(json.dumps(summary, indent=2) if form == "json" else info_text(summary))
