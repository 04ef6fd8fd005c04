"""`openrts graph`."""

from pathlib import Path
from typing import Any

import click

from openrts.cli.options import PATH, open_scenario, scenario_options


@click.command("graph")
@click.argument("path", metavar="MAP", type=PATH)
@click.argument("name", metavar="[TRIGGER]", required=False)
@scenario_options
@click.option(
    "--format", "form", type=click.Choice(("dot", "mermaid")), default="dot", help="For Graphviz, or for Markdown."
)
@click.option("--depth", type=click.IntRange(min=0), metavar="N", help="Go at most N edges from TRIGGER.")
@click.option("--out", type=PATH, metavar="FILE", help="Write to a file instead of printing.")
def command(path: Path, name: str | None, form: str, depth: int | None, out: Path | None, **options: Any) -> None:
    """Write a map's logic as a graph, in DOT or Mermaid.

    With TRIGGER, or anything else that `show` takes, only what leads to it and follows from it is drawn.

    \b
    Examples:
      openrts graph mission.map | dot -Tsvg -o logic.svg
      openrts graph mission.map win --format mermaid
    """
    from openrts.analysis.causes import CauseGraph
    from openrts.report.cards import find_nodes
    from openrts.report.graph import as_dot, as_mermaid, draw
    from openrts.report.saving import save

    if depth is not None and name is None:
        raise click.UsageError("--depth needs a TRIGGER to count from.")
    graph = CauseGraph(open_scenario(path, **options))
    drawing = draw(graph, () if name is None else find_nodes(graph, name), depth)
    text = as_dot(drawing) if form == "dot" else as_mermaid(drawing)
    if out:
        save(out, text, graph.scenario)
    else:
        click.echo(text.encode(errors="replace"), nl=False)  # Graphviz reads UTF-8, whatever the console's code page
