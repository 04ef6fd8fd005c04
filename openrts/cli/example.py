"""`openrts example`."""

from pathlib import Path

import click

from openrts.cli.options import PATH
from openrts.terminal import inert


@click.command("example")
@click.argument("folder", metavar="DIR", type=PATH)
def command(folder: Path) -> None:
    """Copy the example missions and their play files into a folder.

    \b
    Example:
      openrts example demo
    """
    from openrts.scenario.examples import copy_examples

    for path in copy_examples(folder):
        click.echo(inert(f"Wrote {path}"))
