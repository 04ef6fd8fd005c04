"""`openrts why`."""

import sys
from pathlib import Path
from typing import Any

import click

from openrts.cli.options import PATH
from openrts.cli.playing import open_play, play_options


@click.command("why")
@click.argument("path", metavar="MAP", type=PATH)
@click.argument("name", metavar="TRIGGER")
@play_options
@click.option("--firing", type=click.IntRange(min=1), metavar="N", help="Explain the Nth firing, and not the first.")
@click.option("--verbose", "-v", is_flag=True, help="Follow every branch to its end, however long the answer.")
def command(path: Path, name: str, firing: int | None, verbose: bool, **flags: Any) -> None:
    """Tell why a trigger fired, or why it didn't.

    TRIGGER is an ID or a name. A team will also do, as will win and lose. The map is replayed as by `run`, and the
    exit status is 1 if the game would crash.

    \b
    Examples:
      openrts why mission.map "Nod ambush" --play win.play.toml
      openrts why mission.map win --frames 9000
    """
    from openrts.analysis.why import Inquiry, subjects_named
    from openrts.report.why import answer_text
    from openrts.scenario import Trigger

    scenario, play = open_play(path, **flags)
    subjects = subjects_named(scenario, name)
    if firing and not isinstance(subjects[0], Trigger):
        raise click.UsageError("--firing is for a trigger, and not for a team or an ending.")
    inquiry = Inquiry(scenario, play, firing or 1)
    click.echo("\n\n".join(answer_text(inquiry.why(subject), verbose=verbose) for subject in subjects))
    sys.exit(1 if inquiry.outcome == "crash" else 0)
