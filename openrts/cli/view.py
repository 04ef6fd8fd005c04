"""`openrts view`."""

from pathlib import Path
from typing import Any

import click

from openrts.cli.options import PATH, open_scenario, say_once
from openrts.cli.playing import given, open_play, play_options
from openrts.terminal import inert

_READING_OPTIONS = frozenset({"game", "rules", "engine", "encoding"})


@click.command("view")
@click.argument("path", metavar="MAP", type=PATH)
@play_options
@click.option(
    "--out", type=PATH, metavar="FILE", help="Where to write the page. By default MAP's name with .html, here."
)
@click.option("--no-replay", is_flag=True, help="Show the map as it starts, and don't run it.")
@click.option("--open", "opens", is_flag=True, help="Open the page in the browser.")
def command(path: Path, out: Path | None, no_replay: bool, opens: bool, **flags: Any) -> None:
    """Write a page with the map, its logic and a replay.

    The page is one file that works offline. The map is run as `run` would run it.

    \b
    Example:
      openrts view mission.map --play win.play.toml --out mission.html
    """
    from openrts.checks.project import check_in_project
    from openrts.report.saving import save
    from openrts.report.view import render_page
    from openrts.report.view_replay import record_replay
    from openrts.scenario import load_scenario

    if no_replay:
        if given(flags).keys() - _READING_OPTIONS:
            raise click.UsageError("--no-replay can't be used with --play or the other options of a run.")
        scenario, replay = open_scenario(path, **given(flags)), None
    else:
        scenario, play = open_play(path, **flags)
        replay = record_replay(scenario, play)
    out = out or Path(f"{path.stem}.html")
    as_written = load_scenario(path, settings=scenario.loaded_with) if replay else scenario
    save(out, render_page(scenario, check_in_project(as_written), replay), scenario, flags["play"])
    click.echo(inert(f"Wrote {out}"))
    if opens:
        open_in_browser(out.resolve().as_uri())


def open_in_browser(url: str) -> None:
    import webbrowser

    if not webbrowser.open(url):
        say_once([f"No browser could be started. Open {url} in one."])
