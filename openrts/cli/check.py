"""`openrts check`."""

import atexit
import gc
import os
from pathlib import Path
from typing import Any

import click

from openrts.cli.findings import findings_options, print_findings
from openrts.cli.options import PATH, scenario_options
from openrts.formats.settings import Settings
from openrts.garbage import made_to_last


@click.command("check")
@click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True)
@scenario_options
@findings_options
@click.option("--notes/--no-notes", default=None, help="Show the notes. By default, only for one map or with --select.")
def command(
    paths: tuple[Path, ...],
    form: str,
    config: Path | None,
    record: Path | None,
    jobs: int | None,
    notes: bool | None,
    **options: Any,
) -> None:
    """Find the mistakes in maps, in folders of them, or in a whole mod.

    Given a game folder, it also checks the campaigns, the AI and the rules. It exits with 1 if a file has an error,
    and with 2 if one can't be read. `openrts rule` explains the rules.

    \b
    Examples:
      openrts check Maps/Missions --fail-on warning
      openrts check MyMod --notes
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's threads would only take cores from the workers
    atexit.register(gc.freeze)  # Python would look through every module for garbage as it exits
    with made_to_last():
        from openrts.checks.catalog import check_rules
        from openrts.checks.files import check_paths

        check_rules()

    reports = check_paths(paths, Settings(**options), config=config, use_baseline=not record, jobs=jobs)
    if notes is None:
        notes = len(reports) == 1 or bool(options["select"]) or any(each.fail_on == "note" for each in reports)
    raise SystemExit(print_findings(reports, form, record, "check", notes=notes))
