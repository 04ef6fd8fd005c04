"""The `openrts` command. Each subcommand is the `command` of the module with its name."""

import importlib
import io
import sys

import click

from openrts import __version__
from openrts.formats.errors import InputError
from openrts.formats.output import inert

COMMANDS = ("check", "run", "test", "why", "solve", "show", "view", "graph", "diff", "info", "manual", "rule")


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for, and turns bad input into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _Refusal(inert(str(error))) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="openrts")
def main() -> None:
    """Validate, replay and explain Tiberian Sun missions without the game."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows console may lack a map's letters
