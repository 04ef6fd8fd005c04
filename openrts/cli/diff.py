"""`openrts diff`."""

from __future__ import annotations

import re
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
_GIT_MODE = re.compile(r"[0-7]{6}|\.")
_UNMERGED, _CHANGED, _RENAMED = 1, 7, 9  # how many arguments git gives for such a file


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Git's arguments come last and are never options, even if a map's name starts with a dash."""
        if "--git" in args[:-1] and "--" not in args and args[-1] not in ctx.help_option_names:
            count = _UNMERGED
            if len(args) > _CHANGED and _GIT_MODE.fullmatch(args[-1]):
                count = _CHANGED
            elif len(args) > _RENAMED and _GIT_MODE.fullmatch(args[-3]):
                count = _RENAMED
            args = [*args[:-count], "--", *args[-count:]]
        return super().parse_args(ctx, args)


@click.command("diff", cls=_Command)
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
    from openrts.analysis.diff.sides import load_side

    if git:
        _drive_git(paths, options)
    elif len(paths) == 2 or (len(paths) == 1 and (old_rules or new_rules)):
        old, new = paths[0], paths[-1]
        differ = _compare(load_side(old, new, old_rules, **options), load_side(new, old, new_rules, **options))
        sys.exit(1 if exit_code and differ else 0)
    else:
        raise click.UsageError("Give two maps, or one map with --old-rules or --new-rules.")


def _compare(old: Scenario, new: Scenario, path: Path | None = None) -> bool:
    from openrts.checks.diff import differences
    from openrts.report.diff import diff_text

    say_once((*old.notices, *new.notices))
    changes = differences(old, new, path)
    click.echo(diff_text(changes))
    return bool(changes)


def _drive_git(arguments: tuple[Path, ...], options: dict[str, Any]) -> None:
    """It never fails on a map, since git would then drop the rest of the diff."""
    from openrts.analysis.diff.sides import load_revision

    if len(arguments) not in (_UNMERGED, _CHANGED, _RENAMED):
        raise click.UsageError("--git is for git to call, with its seven arguments.")
    old_name = arguments[0]
    name = arguments[_CHANGED] if len(arguments) == _RENAMED else old_name
    renaming = f"{old_name.as_posix()} -> " if name != old_name else ""
    click.secho(inert(f"map {renaming}{name.as_posix()}"), bold=True)
    if len(arguments) == _UNMERGED:
        click.echo("Not merged yet.")
        return
    old, old_hash, _, new, new_hash = arguments[1:6]
    if _GIT_NO_FILE in (old_hash, new_hash):
        click.echo("Added." if old_hash == _GIT_NO_FILE else "Deleted.")
    else:
        try:
            _compare(load_revision(old, name, **options), load_revision(new, name, **options), name)
        except InputError as error:
            click.echo(inert(f"Not compared: {error}"))
