"""These functions tell a map from other files, and read it together with the files that it is based on."""

import re
from pathlib import Path

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.inheritance import with_bases
from openrts.formats.ini import BLANKS, Dialect, Ini, IniFile

MAP_SUFFIXES = (".map", ".mpr", ".yrm", ".ini")
PACKED_MAP_SUFFIXES = (".mmx", ".yro")
_MAP_HEADER = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*\[(Map|Basic|INISystem)\]", re.MULTILINE | re.IGNORECASE)


def is_map_file(path: Path) -> bool:
    """Tell whether a file in a folder is meant as a map. An `.ini` is one only if it has a map's sections."""
    suffix = path.suffix.lower()
    return has_map_sections(path) if suffix == ".ini" else suffix in MAP_SUFFIXES


def has_map_sections(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            data = file.read(limits.INI_BYTES)
    except OSError:
        return False
    found = {name.lower() for name in _MAP_HEADER.findall(data)}
    return b"basic" in found and len(found) > 1


def find_maps(folder: Path) -> list[Path]:
    """Return the maps in a folder and below it, in the same order on every system."""
    found = (path for path in folder.rglob("*") if is_map_file(path) and not path.is_dir())
    return sorted(found, key=lambda path: path.parts)


def read_map(path: Path, game: Path | None, encoding: str | None, dialect: Dialect) -> Ini:
    """Return a map laid over the maps that it is based on."""
    if path.suffix.lower() in PACKED_MAP_SUFFIXES:
        raise InputError(path, "is named as a MIX archive that holds a map: take the .map out of it first")
    top = IniFile.read(path, encoding, dialect)
    if not top.blocks:
        raise InputError(path, "is not a map: it has no INI sections" if top.text.strip(BLANKS) else "is empty")
    return Ini(with_bases(top, game, lambda base: IniFile.read(base, encoding, dialect)))
