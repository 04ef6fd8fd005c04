"""The `openrts` command. Each subcommand is the `command` of the module with its name."""

import atexit
import contextlib
import difflib
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Iterator

import click

from openrts import __version__
from openrts.formats.errors import InputError
from openrts.terminal import inert

COMMANDS = (
    "check",
    "playtest",
    "watch",
    "run",
    "test",
    "why",
    "solve",
    "objects",
    "show",
    "view",
    "graph",
    "diff",
    "info",
    "manual",
    "rule",
    "example",
)

# What a shell reports of a program that SIGINT or SIGPIPE ended. Neither can be mistaken for a verdict on a map.
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_COLLECTIONS = 20_000, 4, 4  # Maps and games live long, so at Python's own rate a tenth of a search goes on collecting.


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for, and turns whatever stops it into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
            return command
        if (close := difflib.get_close_matches(cmd_name, COMMANDS, n=1)) and not ctx.resilient_parsing:
            ctx.fail(f"No such command {cmd_name!r}. Did you mean {close[0]!r}?")
        return None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parsing can write too, as `--help` and `--version` do."""
        _prepare_streams()
        with _failing_in_one_line():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _failing_in_one_line():
            return super().invoke(ctx)


def _prepare_streams() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and isinstance(sys.stdout.buffer, io.RawIOBase):
        # With PYTHONUNBUFFERED, Python drops the rest of a write that was cut short. A buffer retries it, and so fails.
        sys.stdout = os.fdopen(sys.stdout.fileno(), "w", buffering=1, encoding=sys.stdout.encoding, closefd=False)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows console may lack a map's letters


@contextlib.contextmanager
def _failing_in_one_line() -> Iterator[None]:
    try:
        yield
    except (click.ClickException, click.Abort, click.exceptions.Exit):
        raise
    except InputError as error:
        raise _Refusal(inert(str(error))) from error
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        sys.exit(_INTERRUPTED)
    except Exception as error:
        if isinstance(error, OSError) and error.filename is None:
            _drop_unwritten_output()
            if _is_closed_pipe(error):
                sys.exit(_PIPE_CLOSED)
        if os.environ.get("OPENRTS_TRACEBACK"):
            raise
        raise _Refusal(inert(_explain(error))) from error


def _is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _drop_unwritten_output() -> None:
    """Python would try to write it once more as it exits, and complain."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"a bug in openrts stopped it ({type(error).__name__}: {error}). Set OPENRTS_TRACEBACK=1 to see where."


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(__version__, prog_name="openrts")
@click.pass_context
def main(context: click.Context) -> None:
    """Validate, replay and explain missions of Tiberian Sun, Red Alert 2 and Yuri's Revenge without the game.

    \b
    Example:
      openrts example demo
      openrts check demo
      openrts test demo
    """
    if os.environ.get("NO_COLOR"):
        context.color = False
    gc.set_threshold(*_COLLECTIONS)
    atexit.register(gc.freeze)  # Collecting all of numba on the way out would take a fifth of a second.
