"""`openrts solve`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

import click

from openrts.cli.options import PATH, format_option, jobs_option, say_once, scenario_options, status_line
from openrts.cli.playing import (
    announce_compile,
    difficulty_option,
    given,
    globals_option,
    players_option,
    seed_option,
)
from openrts.formats.errors import InputError
from openrts.formats.output import check_output
from openrts.terminal import inert


@click.command("solve")
@click.argument("path", metavar="MAP", type=PATH)
@click.option("--goal", metavar="win|lose|TRIGGER", default="win", help="What to bring about. By default win.")
@click.option("--out", type=PATH, metavar="FILE", help="Write the witness here. For a folder of maps, a folder.")
@click.option("--strict", is_flag=True, help="Allow no stand-ins: play every fight.")
@click.option(
    "--seconds", type=click.FloatRange(0), metavar="N", help="How long to search each map for. By default 60."
)
@difficulty_option
@seed_option
@players_option
@globals_option
@scenario_options
@format_option
@click.option("--verbose", "-v", is_flag=True, help="In the text, list every order.")
@jobs_option
def command(path: Path, out: Path | None, form: str, verbose: bool, jobs: int | None, **flags: Any) -> None:
    """Search for a way to win, to lose, or to fire a trigger. MAP may be a folder.

    The verdict is witnessed, impossible or unknown. The exit status is 0 only if every map's is witnessed. In a
    folder, each mission of a campaign is solved with every set of globals that the missions before it can leave.

    \b
    Example:
      openrts solve mission.map --difficulty hard --out win.play.toml
    """
    if path.exists():
        announce_compile()
    if path.is_dir():
        sys.exit(_solve_folder(path, out, form, jobs, given(flags)))
    sys.exit(_solve_map(path, out, form, verbose, given(flags) | {"jobs": jobs}))


def _solve_map(path: Path, out: Path | None, form: str, verbose: bool, options: dict[str, Any]) -> int:
    from openrts.analysis.solve import solve
    from openrts.report.solve import answer_text

    if out:
        check_output(out, is_play_file=True)
    with status_line("Searching") as show:
        progress = (lambda now: show(now.seconds, f", {now.steps_tried} steps tried")) if show else None
        answer = solve(path, progress=progress, **options)
    say_once(answer.notices)
    if answer.play and out:
        answer.write(out)
    click.echo(json.dumps(answer.as_dict(), indent=2) if form == "json" else answer_text(answer, verbose=verbose))
    if answer.play and form == "text":
        click.echo(f"Wrote {inert(str(out))}." if out else "Add --out FILE to keep it as a play file.", err=True)
    return 0 if answer.play else 1


def _solve_folder(folder: Path, out: Path | None, form: str, jobs: int | None, options: dict[str, Any]) -> int:
    from openrts.analysis.solve import Answer, solve_folder
    from openrts.formats.mapfile import find_maps
    from openrts.report.solve import table_text

    if not (paths := find_maps(folder)):
        raise InputError(folder, "holds no maps")
    results = solve_folder(paths, folder, out, jobs=jobs, **options)
    answers = [each for each in results if isinstance(each, Answer)]
    errors = {str(each.item): each.message(each.item) for each in results if not isinstance(each, Answer)}
    say_once(notice for answer in answers for notice in answer.notices)
    for error in dict.fromkeys(errors.values()):  # A fault in the rules is the same for every map.
        click.echo(f"Error: {inert(error)}", err=True)
    if form == "json":
        unread = [{"path": path, "error": error} for path, error in errors.items()]
        click.echo(json.dumps({"files": [answer.as_dict() for answer in answers], "errors": unread}, indent=2))
    elif answers:
        click.echo(table_text(answers, [str(answer.path.relative_to(folder)) for answer in answers]))
    return 2 if errors else int(not all(each.play for answer in answers for each in (answer, *answer.others)))
