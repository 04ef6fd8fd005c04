"""`openrts objects`."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from openrts.cli.options import PATH, format_option
from openrts.cli.playing import open_play, play_options


@click.command("objects")
@click.argument("path", metavar="MAP", type=PATH)
@click.argument("house", required=False)
@click.option("--after", metavar="TRIGGER", help="Stop as soon as this trigger has fired. Give its ID or its name.")
@play_options
@format_option
def command(path: Path, house: str | None, after: str | None, form: str, **flags: Any) -> None:
    """List what a house has at a given time, with names and cells.

    The time is the end of the run. With none of --frames, --after and --play, it is the start of the game. Without
    HOUSE, every house is listed. The exit status is 1 if the trigger of --after never fires.

    \b
    Examples:
      openrts objects mission.map GDI --after "Unlock input"
      openrts objects mission.map --play win.play.toml --frames 9000
    """
    from openrts.analysis.inventory import take_inventory
    from openrts.report.inventory import inventory_text

    if after is None and flags["play"] is None and flags["frames"] is None:
        flags["frames"] = 0
    inventory = take_inventory(*open_play(path, **flags), house=house, after=after)
    click.echo(inventory_text(inventory) if form == "text" else json.dumps(inventory.as_dict(), indent=2))
    sys.exit(1 if inventory.unfired else 0)
