"""What the commands that read a map have in common."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from openrts.terminal import inert

if TYPE_CHECKING:
    from openrts.scenario import Scenario

_Command = TypeVar("_Command", bound=Callable[..., object])

# Paths are not checked here: the reader says in one line what is wrong with one.
PATH = click.Path(path_type=Path, readable=False)

game_option = click.option(
    "--game", type=PATH, metavar="DIR", help="The game or mod folder. By default, the nearest one above the map."
)
rules_option = click.option(
    "--rules", type=PATH, metavar="FILE", multiple=True, help="A rules file. Repeat it to lay later over earlier."
)
ENGINE = click.Choice(("ts", "cncnet", "vinifera", "opents", "ra2", "yr", "ares", "phobos"), case_sensitive=False)
engine_option = click.option(
    "--engine",
    type=ENGINE,
    help="The engine to follow. By default the earliest of the map's game that has what the map uses.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The code page of text that is not UTF-8, such as cp1251. By default cp1252."
)


format_option = click.option(
    "--format", "form", type=click.Choice(("text", "json")), default="text", help="For people or scripts."
)
jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1), metavar="N", help="How many processes. By default one a core."
)


def together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    """Make one decorator of several options. The help lists them in this order."""

    def add(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


scenario_options = together(game_option, rules_option, engine_option, encoding_option)


def say_once(notices: Iterable[str]) -> None:
    """Print on stderr each notice that this command has not printed yet."""
    context = click.get_current_context(silent=True)
    said: set[str] = context.meta.setdefault(__name__, set()) if context else set()
    for notice in notices:
        if notice not in said:
            said.add(notice)
            click.echo(f"note: {inert(notice)}", err=True)


@contextmanager
def status_line(title: str, *, wanted: bool = True) -> Iterator[Callable[..., None] | None]:
    """Show a spinner on stderr, and yield what tells it the seconds and any detail. With no terminal, yield None."""
    if not (wanted and sys.stderr.isatty()):
        yield None
        return
    from rich.console import Console

    with Console(stderr=True).status(title) as status:
        shown = -1

        def show(seconds: float, detail: str = "") -> None:
            nonlocal shown
            if shown != (shown := int(seconds)):
                status.update(f"{title}: {shown} s{detail}")

        yield show


def open_scenario(
    path: Path,
    game: Path | None = None,
    rules: Sequence[Path] = (),
    engine: str | None = None,
    encoding: str | None = None,
) -> Scenario:
    """Load a map, and say what had to be assumed and which sections the game will miss."""
    from openrts.scenario import load_scenario

    scenario = load_scenario(path, game=game, rules=rules, engine=engine, encoding=encoding)
    say_once(scenario.all_notices)
    return scenario
