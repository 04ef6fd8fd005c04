"""`openrts show`."""

from pathlib import Path
from typing import Any

import click

from openrts.cli.options import PATH, open_scenario, scenario_options


@click.command("show")
@click.argument("path", metavar="MAP", type=PATH)
@click.argument("name", metavar="[TRIGGER]", required=False)
@scenario_options
def command(path: Path, name: str | None, **options: Any) -> None:
    """List a map's logic in words.

    TRIGGER is an ID or a name. A team, script, tag or variable (local:2) will also do, as will win and lose.

    \b
    Examples:
      openrts show mission.map
      openrts show mission.map "Nod ambush"
      openrts show mission.map win
    """
    from openrts.analysis.causes import CauseGraph
    from openrts.report.show import show_all, show_one

    graph = CauseGraph(open_scenario(path, **options))
    click.echo(show_all(graph) if name is None else show_one(graph, name))
