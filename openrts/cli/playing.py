"""What the commands that play a map have in common."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from openrts.cli.options import PATH, open_scenario, say_once, scenario_options, together
from openrts.formats.play import DEFAULT_FRAMES, Play
from openrts.formats.values import DIFFICULTIES

if TYPE_CHECKING:
    from openrts.scenario import Scenario

COMPILING = "Compiling the simulator. This takes about 15 seconds, once."


def _read_players(_context: click.Context, _option: click.Parameter, text: str | None) -> int | tuple[str, ...] | None:
    if text is None:
        return None
    return int(text) if text.isdecimal() and len(text) < 9 else tuple(name.strip() for name in text.split(","))


seed_option = click.option("--seed", type=int, help="For the random numbers. By default 0.")
difficulty_option = click.option("--difficulty", type=click.Choice(DIFFICULTIES), help="By default normal.")
players_option = click.option(
    "--players",
    metavar="N|SIDES",
    callback=_read_players,
    help="On a multiplayer map, how many humans take the first starts, or their sides, as GDI,Nod.",
)
globals_option = click.option(
    "--global",
    "globals",
    type=click.IntRange(min=0),
    metavar="N",
    multiple=True,
    help="A global that an earlier mission left set. Repeat it for more.",
)
# These are the flags of `run`, to be handed on to `open_play`.
play_options = together(
    click.option("--play", type=PATH, metavar="FILE", help="A play file of orders. Flags override its settings."),
    click.option("--frames", type=click.IntRange(0, 2**31), metavar="N", help=f"By default {DEFAULT_FRAMES:,}."),
    *(seed_option, difficulty_option, players_option, globals_option, scenario_options),
)


def given(flags: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value is not None and value != ()}


def open_play(path: Path, play: Path | None = None, **flags: Any) -> tuple[Scenario, Play]:
    """Load a map as the game gets it, and a play file with the flags laid over its settings."""
    from openrts.formats.playfile import read_play

    settled = replace(read_play(play) if play else Play(), map=path, **given(flags))
    scenario = open_scenario(path, settled.game, settled.rules, settled.engine, settled.encoding)
    scenario = scenario.launched(settled.difficulty, settled.players)
    say_once(scenario.notices)
    announce_compile()
    return scenario, settled


def announce_compile() -> None:
    from openrts.sim.play.game import must_compile

    if must_compile():
        say_once([COMPILING])
