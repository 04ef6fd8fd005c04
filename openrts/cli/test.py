"""`openrts test`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from openrts.cli.options import PATH, say_once, scenario_options
from openrts.cli.playing import announce_compile, given, players_option, seed_option
from openrts.formats.output import write_whole
from openrts.formats.values import DIFFICULTIES
from openrts.terminal import inert

if TYPE_CHECKING:
    from openrts.analysis.trials import Trial


@click.command("test")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
@click.option("--seeds", type=click.IntRange(1, 100_000), metavar="N", help="Run each with N seeds, from --seed or 0.")
@seed_option
@click.option("--difficulty", type=click.Choice((*DIFFICULTIES, "all")), help="In place of each file's own.")
@players_option
@click.option("--junit", type=PATH, metavar="FILE", help="Also write the results as JUnit XML.")
@click.option("--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="Processes. By default one a core.")
@scenario_options
def command(
    paths: tuple[Path, ...],
    seeds: int | None,
    difficulty: str | None,
    junit: Path | None,
    jobs: int | None,
    **flags: Any,
) -> None:
    """Run play files, or folders of them, and judge their expectations.

    \b
    Example:
      openrts test tests/ --seeds 20 --difficulty all --junit report.xml
    """
    from openrts.analysis.trials import Trial, find_plays

    first = flags["seed"] or 0
    variants = [
        given(flags | {"difficulty": level, "seed": seed})
        for level in (DIFFICULTIES if difficulty == "all" else [difficulty])
        for seed in (range(first, first + seeds) if seeds else [flags["seed"]])
    ]
    judge([Trial(path, variant) for path in find_plays(paths) for variant in variants], jobs=jobs, junit=junit)


def judge(trials: Sequence[Trial], *, jobs: int | None = None, junit: Path | None = None) -> None:
    """Run the trials, print their verdicts, and exit with the status that they call for."""
    from openrts.analysis.trials import run_trials
    from openrts.report.trials import trials_junit, trials_text

    announce_compile()
    verdicts = run_trials(trials, jobs=jobs)
    say_once(notice for verdict in verdicts for notice in verdict.notices)
    if any(verdict.result for verdict in verdicts):
        click.echo(trials_text(verdicts))
    errors = dict.fromkeys(verdict.error for verdict in verdicts if verdict.error)
    for error in errors:
        click.echo(f"Error: {inert(error)}", err=True)
    if junit:
        write_whole(junit, trials_junit(verdicts))
    sys.exit(2 if errors else 0 if all(verdict.passed for verdict in verdicts) else 1)
