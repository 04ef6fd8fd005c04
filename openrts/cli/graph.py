"""`openrts graph`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from openrts.cli.options import PATH, open_scenario, say_once, scenario_options
from openrts.formats.errors import InputError
from openrts.formats.settings import Settings

if TYPE_CHECKING:
    from openrts.report.picture import Picture


@click.command("graph")
@click.argument("path", metavar="MAP|GAME", type=PATH)
@click.argument("name", metavar="[TRIGGER|CAMPAIGN]", required=False)
@scenario_options
@click.option(
    "--format", "form", type=click.Choice(("dot", "mermaid")), default="dot", help="For Graphviz, or for Markdown."
)
@click.option("--depth", type=click.IntRange(min=0), metavar="N", help="Go at most N edges from TRIGGER.")
@click.option("--out", type=PATH, metavar="FILE", help="Write to a file instead of printing.")
def command(path: Path, name: str | None, form: str, depth: int | None, out: Path | None, **options: Any) -> None:
    """Write a map's logic or a game folder's campaigns as a graph, in DOT or Mermaid.

    With TRIGGER, or anything else that `show` takes, only what leads to it and follows from it is drawn. A campaign
    is drawn with the globals that its missions hand on.

    \b
    Examples:
      openrts graph mission.map | dot -Tsvg -o logic.svg
      openrts graph mission.map win --format mermaid
      openrts graph MyMod GDI1 | dot -Tsvg -o campaign.svg
    """
    from openrts.report.picture import dot_of, mermaid_of
    from openrts.report.saving import save_beside

    if depth is not None and (name is None or path.is_dir()):
        raise click.UsageError("--depth needs a TRIGGER to count from.")
    picture, inputs = _campaigns(path, name, options) if path.is_dir() else _logic(path, name, depth, options)
    text = dot_of(picture) if form == "dot" else mermaid_of(picture)
    if out:
        save_beside(out, text, inputs)
    else:
        click.echo(text.encode(errors="replace"), nl=False)  # Graphviz reads UTF-8, whatever the console's code page


def _logic(path: Path, name: str | None, depth: int | None, options: dict[str, Any]) -> tuple[Picture, list[Path]]:
    from openrts.analysis.causes import CauseGraph
    from openrts.report.cards import find_nodes
    from openrts.report.graph import draw, picture_of

    graph = CauseGraph(open_scenario(path, **options))
    drawing = draw(graph, () if name is None else find_nodes(graph, name), depth)
    return picture_of(drawing), [file.path for file in graph.scenario.rules.ini.parts]


def _campaigns(folder: Path, name: str | None, options: dict[str, Any]) -> tuple[Picture, list[Path]]:
    from openrts.analysis.campaign import read_routes
    from openrts.report.campaign import draw_campaigns
    from openrts.scenario.mapless import game_data, mod_of_folder, settings_in

    settings = settings_in(folder, Settings(**options))
    if (mod := mod_of_folder(folder, settings)) is None:
        raise InputError(folder, "is not a game folder or in one, so it has no campaign to draw")
    picture = draw_campaigns(read_routes(mod, settings), game_data(mod, settings), name)
    say_once(f"A list of maps was passed over: {error}." for error in mod.unreadable)
    return picture, [*mod.own_files, *settings.rules]
