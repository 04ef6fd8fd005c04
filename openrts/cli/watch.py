"""`openrts watch`."""

import os
import threading
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from openrts.cli.options import PATH, say_once, scenario_options
from openrts.cli.playing import COMPILING, given
from openrts.cli.view import open_in_browser
from openrts.formats.errors import InputError
from openrts.terminal import inert


@click.command("watch")
@click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True)
@scenario_options
@click.option("--play", type=PATH, metavar="FILE", help="The play file that the page replays. By default none.")
@click.option("--playtest", is_flag=True, help="After each save, also try to break the mission.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default any that is free.")
@click.option("--no-open", is_flag=True, help="Print the page's address, and don't start the browser.")
def command(
    paths: tuple[Path, ...], play: Path | None, playtest: bool, port: int, no_open: bool, **options: Any
) -> None:
    """Check, test and show a map each time that it is saved.

    A PATH is a map, or a folder of maps or play files. The page is served to this machine alone. Ctrl-C stops it.

    \b
    Example:
      openrts watch mission.map --play win.play.toml
    """
    from openrts.watch import stages
    from openrts.watch.server import PageServer
    from openrts.watch.session import Session
    from openrts.watch.worker import Job, Worker

    if missing := next((path for path in paths if not os.path.exists(path)), None):  # noqa: PTH110
        raise InputError(missing, "no such file")
    try:
        server = PageServer(port)
    except OSError as error:
        raise click.BadParameter(f"can't serve on port {port}: {error.strerror}", param_hint="--port") from error
    with server, closing(Worker()) as worker:
        session = Session(
            paths, given(options), play, server=server, worker=worker, tell=_tell, note=say_once, playtest=playtest
        )
        worker.add(Job(None, stages.must_compile, lambda must: say_once([COMPILING] * must), lambda _: None))
        worker.advance()
        click.echo(f"The page is at {server.url}. Press Ctrl-C to stop.")
        if not no_open:  # Some browsers don't return until they are closed.
            threading.Thread(target=open_in_browser, args=(server.url,), daemon=True).start()
        session.run()


def _tell(title: str, text: str) -> None:
    click.secho(f"\n{time.strftime('%H:%M:%S')} {inert(title)}", bold=True)
    click.echo(text)
