"""A map's INI files: telling a map from other files, and following `[INISystem] BasedOn`."""

import re
from pathlib import Path, PureWindowsPath

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.gamefolder import child_named
from openrts.formats.ini import BLANKS, Dialect, Ini, IniFile, Row

MAP_SUFFIXES = (".map", ".mpr", ".ini")
_MAP_HEADER = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*\[(Map|Basic|INISystem)\]", re.MULTILINE | re.IGNORECASE)


def is_map_file(path: Path) -> bool:
    """Whether a file met in a folder is meant as a map. An `.ini` is one only if it has a map's sections."""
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
    """The maps in a folder and below it, in the same order on every system."""
    found = (path for path in folder.rglob("*") if is_map_file(path) and not path.is_dir())
    return sorted(found, key=lambda path: path.parts)


def read_map(path: Path, game: Path | None, encoding: str | None, dialect: Dialect) -> Ini:
    """A map laid over the maps that it is based on. They must lie in its own folder or in `game`."""
    top = IniFile.read(path, encoding, dialect)
    if not top.blocks:
        raise InputError(path, "is not a map: it has no INI sections" if top.text.strip(BLANKS) else "is empty")
    allowed = [folder.resolve() for folder in (path.parent, game) if folder is not None]
    opened = 0

    def with_bases(file: IniFile, chain: tuple[Path, ...]) -> list[IniFile]:
        nonlocal opened
        row = file.section("INISystem").row("BasedOn")
        if row is None:
            return [file]
        layers = []
        for name in row.fields:
            base = _find_base(row, name.strip(), game, allowed)
            if base.resolve() in chain:
                raise InputError(row.file, f"BasedOn makes a loop: {name} is itself based on this file", row.line)
            opened += 1
            if opened > limits.BASE_MAPS:
                raise InputError(row.file, f"BasedOn brings in more than {limits.BASE_MAPS} files", row.line)
            layers += with_bases(IniFile.read(base, encoding, dialect), (*chain, base.resolve()))
        return [*layers, file]

    return Ini(with_bases(top, (path.resolve(),)))


def _find_base(row: Row, name: str, game: Path | None, allowed: list[Path]) -> Path:
    outside = InputError(row.file, f"BasedOn={name} is outside the map's folder and the game folder", row.line)
    written = PureWindowsPath(name)
    if written.anchor:
        raise outside
    left_the_folders = False
    for start in filter(None, (row.file.parent, game)):
        found: Path | None = start
        for part in written.parts:
            found = found and (found / part if part == ".." else child_named(found, part))
            # Checked at every step, so that the answer tells nothing of what lies outside.
            if found and not any(found.resolve().is_relative_to(folder) for folder in allowed):
                left_the_folders, found = True, None
        if found and found.is_file():
            return found
    if left_the_folders:
        raise outside
    raise InputError(row.file, f"BasedOn names {name}, which is not in the map's folder or the game folder", row.line)
