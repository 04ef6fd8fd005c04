"""`openrts run`."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from openrts.cli.options import PATH
from openrts.cli.playing import open_play, play_options


@click.command("run")
@click.argument("path", metavar="MAP", type=PATH)
@play_options
@click.option("--format", "form", type=click.Choice(("text", "jsonl")), default="text", help="For people or scripts.")
@click.option("--verbose", "-v", is_flag=True, help="In the text, also show teams, casualties and every repeat.")
@click.option("--no-skipping", is_flag=True, help="Examine every tag on every frame: slower, with the same trace.")
def command(path: Path, form: str, verbose: bool, no_skipping: bool, **flags: Any) -> None:
    """Replay a map, and tell which triggers fire, when and why.

    The exit status is 1 if the game would crash. Use `test` to judge a play file's expectations.

    \b
    Example:
      openrts run mission.map --play win.play.toml --frames 9000
    """
    from openrts.analysis.playing import start_game
    from openrts.report.timeline import Timeline

    scenario, play = open_play(path, **flags)
    game = start_game(scenario, play, skipping=not no_skipping)
    if form == "text":
        game.subscribe(Timeline(scenario, click.echo, verbose=verbose))
    else:
        write = sys.stdout.buffer.write  # the same bytes on Windows
        game.subscribe(lambda record: write(json.dumps(record.as_dict()).encode() + b"\n"))
    game.step(play.frames)
    game.finish()
    sys.stdout.flush()
    sys.exit(1 if game.outcome == "crash" else 0)
