"""`openrts diff`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from openrts.cli.options import PATH, say_once, scenario_options
from openrts.formats.errors import InputError
from openrts.terminal import inert

if TYPE_CHECKING:
    from openrts.scenario import Scenario

_GIT_NO_FILE = Path()  # git's dot in place of the hash of a file that was added or deleted
_GIT_ARGUMENT_COUNTS = (1, 7, 9)  # for a file in conflict, a changed one and a renamed one


@click.command("diff")
@click.argument("paths", metavar="OLD [NEW]", type=PATH, nargs=-1, required=True)
@scenario_options
@click.option("--old-rules", type=PATH, metavar="FILE", help="Read OLD with this in place of the game's Rules.ini.")
@click.option("--new-rules", type=PATH, metavar="FILE", help="The same for NEW, which may then be left out.")
@click.option("--exit-code", is_flag=True, help="Exit with 1 if there are differences.")
@click.option("--git", is_flag=True, help="Take the arguments that git gives a diff driver.")
def command(
    paths: tuple[Path, ...],
    old_rules: Path | None,
    new_rules: Path | None,
    exit_code: bool,
    git: bool,
    **options: Any,
) -> None:
    """Compare two versions of a map by meaning.

    The order of rows and the packing of terrain are ignored. With one map and two rules files, it shows which numbers
    in the map now name something else.

    \b
    Examples:
      openrts diff before.map after.map
      openrts diff mission.map --old-rules old/Rules.ini --new-rules INI/Rules.ini
      git config diff.openrts.command "openrts diff --git"
    """
    from openrts.analysis.diff_sides import load_side

    if git:
        _drive_git(paths, options)
    elif len(paths) == 2 or (len(paths) == 1 and (old_rules or new_rules)):
        old, new = paths[0], paths[-1]
        differ = _compare(load_side(old, new, old_rules, **options), load_side(new, old, new_rules, **options))
        sys.exit(1 if exit_code and differ else 0)
    else:
        raise click.UsageError("Give two maps, or one map with --old-rules or --new-rules.")


def _compare(old: Scenario, new: Scenario) -> bool:
    from openrts.checks.diff import differences
    from openrts.report.diff import diff_text

    say_once((*old.notices, *new.notices))
    changes = differences(old, new)
    click.echo(diff_text(changes))
    return bool(changes)


def _drive_git(arguments: tuple[Path, ...], options: dict[str, Any]) -> None:
    """It never fails on a map, since git would then drop the rest of the diff."""
    from openrts.analysis.diff_sides import load_revision

    if len(arguments) not in _GIT_ARGUMENT_COUNTS:
        raise click.UsageError("--git is for git to call, with its seven arguments.")
    name = arguments[0]
    click.secho(inert(f"map {name.as_posix()}"), bold=True)
    if len(arguments) == 1:
        click.echo("Not merged yet.")
        return
    old, old_hash, _, new, new_hash = arguments[1:6]
    if _GIT_NO_FILE in (old_hash, new_hash):
        click.echo("Added." if old_hash == _GIT_NO_FILE else "Deleted.")
    else:
        try:
            _compare(load_revision(old, name, **options), load_revision(new, name, **options))
        except InputError as error:
            click.echo(inert(f"Not compared: {error}"))
