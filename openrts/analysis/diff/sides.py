"""Loading each side of a comparison so that only what the user changed differs."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from openrts.formats.errors import InputError
from openrts.formats.ini import Dialect
from openrts.formats.mapfile import read_map
from openrts.formats.text import read_bytes
from openrts.scenario import Scenario, load_scenario
from openrts.scenario.detection import find_mod


def load_side(
    path: Path, twin: Path, own_rules: Path | None, *, game: Path | None, rules: Sequence[Path], **options: Any
) -> Scenario:
    """A copy kept outside the game folder is read with the game of its twin, or every type would seem to differ."""
    if game is None and (mod := find_mod(path) or find_mod(twin)):
        game = mod.path
    given = [own_rules, *rules] if own_rules else rules
    scenario = load_scenario(path, game=game, rules=given, **options)
    return scenario.with_data(scenario.data.with_rules_swapped_in()) if own_rules else scenario


def load_revision(revision: Path, working_copy: Path, **options: Any) -> Scenario:
    """Git puts a revision in a folder of its own, where it would miss the maps that it is based on."""
    with TemporaryDirectory() as folder:
        path = Path(folder, working_copy.name)
        for base in _bases_beside(working_copy):
            shutil.copyfile(base, path.with_name(base.name))
        path.write_bytes(read_bytes(revision))
        try:
            return load_side(path, working_copy, None, **options)
        except InputError as error:
            if Path(error.path).parent != path.parent:
                raise
            raise InputError(working_copy.with_name(Path(error.path).name), error.cause, error.line) from None


def _bases_beside(path: Path) -> list[Path]:
    try:
        files = read_map(path, None, None, Dialect()).files
    except InputError:
        return []  # the revision may well be readable, and says for itself if it isn't
    return [file.path for file in files[:-1] if file.path.parent == path.parent]
