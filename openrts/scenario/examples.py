"""The package comes with an example mission for each family of games."""

import os
from importlib.resources import files
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.output import write_whole


def copy_examples(folder: Path) -> list[Path]:
    """Copy all of the files, or none if one is there already: it may have been edited since."""
    examples = [each for each in files("openrts.maps").iterdir() if each.name.endswith((".map", ".toml"))]
    copies = {folder / each.name: each for each in sorted(examples, key=lambda each: each.name)}
    if taken := next(filter(os.path.lexists, copies), None):
        raise InputError(taken, "is there already, and will not be overwritten")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(folder, f"can't be made a folder: {error.strerror}") from error
    for copy, example in copies.items():
        write_whole(copy, example.read_text(encoding="utf-8"))
    return list(copies)
