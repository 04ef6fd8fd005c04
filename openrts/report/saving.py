"""Writing a report beside a map, and never over it."""

from collections.abc import Iterable
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.mapfile import is_map_file
from openrts.formats.output import write_whole
from openrts.scenario import Scenario


def save(out: Path, text: str, scenario: Scenario, *other_inputs: Path | None) -> None:
    save_beside(out, text, [*(file.path for file in scenario.rules.ini.parts), *filter(None, other_inputs)])


def save_beside(out: Path, text: str, inputs: Iterable[Path]) -> None:
    if out.is_file() and (is_map_file(out) or any(path.exists() and out.samefile(path) for path in inputs)):
        raise InputError(out, "is a map or one of this command's inputs, and will not be overwritten")
    write_whole(out, text)
