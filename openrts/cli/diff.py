"""`openrts diff`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from openrts.cli.options import PATH, open_scenario, scenario_options
from openrts.formats.errors import InputError
from openrts.formats.output import inert

if TYPE_CHECKING:
    from openrts.scenario import Scenario

_GIT_NO_FILE = "."  # in place of the hash of a file that was added or deleted
_GIT_ARGUMENT_COUNTS = (1, 7, 9)  # for a file in conflict, a changed one and a renamed one


@click.command("diff")
@click.argument("paths", metavar="OLD [NEW]", type=PATH, nargs=-1, required=True)
@scenario_options
@click.option("--old-rules", type=PATH, metavar="FILE", help="Read OLD with this in place of the game's Rules.ini.")
@click.option("--new-rules", type=PATH, metavar="FILE", help="The same for NEW, which may then be left out.")
@click.option("--exit-code", is_flag=True, help="Exit with 1 if there are differences.")
@click.option("--git", is_flag=True, help="Take the arguments that git gives a diff driver.")
@click.pass_context
def command(
    context: click.Context,
    /,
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
    from openrts.report.diff import diff_text, differences

    if git:
        return _drive_git(paths, options)
    if len(paths) > 2 or (len(paths) == 1 and not (old_rules or new_rules)):
        raise click.UsageError("Give two maps, or one map with --old-rules or --new-rules.")
    old = _open(paths[0], old_rules, paths[-1], options)
    changes = differences(old, _open(paths[-1], new_rules, paths[0], options))
    click.echo(diff_text(changes))
    context.exit(1 if exit_code and changes else 0)


def _open(path: Path, rules: Path | None, twin: Path, options: dict[str, Any]) -> Scenario:
    """A copy kept outside the game folder is read with the game of its twin, or every type would seem to differ."""
    from openrts.analysis.diff import swap_in_rules
    from openrts.formats.gamefolder import find_game_folder

    if options["game"] is None and (folder := find_game_folder(path) or find_game_folder(twin)):
        options = options | {"game": folder.path}
    if rules is None:
        return open_scenario(path, **options)
    given = (rules, *options["rules"])
    scenario = open_scenario(path, **options | {"rules": given})
    return swap_in_rules(scenario, len(scenario.rules.base.files) - len(given))


def _drive_git(arguments: tuple[Path, ...], options: dict[str, Any]) -> None:
    """It never fails on a map, since git would then drop the rest of the diff."""
    from openrts.report.diff import diff_text, differences

    if len(arguments) not in _GIT_ARGUMENT_COUNTS:
        raise click.UsageError("--git is for git to call, with its seven arguments.")
    name = arguments[0]
    click.secho(inert(f"map {name.as_posix()}"), bold=True)
    if len(arguments) == 1:
        return click.echo("Not merged yet.")
    old, old_hash, _, new, new_hash = arguments[1:6]
    if Path(_GIT_NO_FILE) in (old_hash, new_hash):
        return click.echo("Added." if old_hash == Path(_GIT_NO_FILE) else "Deleted.")
    try:
        return click.echo(diff_text(differences(_open(old, None, name, options), _open(new, None, name, options))))
    except InputError as error:
        return click.echo(inert(f"Not compared: {error}"))
