"""A project keeps its settings in `openrts.toml`, so that nobody has to repeat them on the command line."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from openrts.formats.errors import InputError
from openrts.formats.tomltext import entry_lines, read_toml, written_path

__all__ = ["FAIL_ON", "Settings", "Waiver", "find_settings", "read_settings"]

FILE_NAME = "openrts.toml"
FAIL_ON = ("error", "warning", "note", "never")


@dataclass(frozen=True, slots=True)
class Waiver:
    """What is left empty stands for all: every map, every row, every rule."""

    folder: Path  # that of the settings file
    map: str = ""
    id: str = ""  # of a trigger, or of a tag, team or script
    rules: tuple[str, ...] = ()

    def covers(self, path: Path) -> bool:
        """`map` may have wildcards. With no folder in it, it goes by the file's name."""
        pattern = self.map.replace("\\", "/").lower()
        return fnmatchcase((relative_name(path, self.folder) if "/" in pattern else path.name).lower(), pattern or "*")


@dataclass(frozen=True, slots=True)
class Settings:
    game: Path | None = None
    rules: tuple[Path, ...] = ()
    engine: str | None = None
    encoding: str | None = None
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    fail_on: str | None = None
    baseline: Path | None = None
    waivers: tuple[Waiver, ...] = ()

    def overridden_by(self, other: "Settings") -> "Settings":
        """Ignored rules add up, unless `other` makes its own selection."""
        given: dict[str, Any] = {field.name: value for field in fields(other) if (value := getattr(other, field.name))}
        given["ignore"] = other.ignore if other.select else self.ignore + other.ignore
        return replace(self, **given)


def relative_name(path: Path, folder: Path) -> str:
    """Return a path from `folder` that is the same on every system, and wherever the project is checked out."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # it is on another drive
        return path.resolve().as_posix()


def find_settings(folder: Path) -> Path | None:
    """Return the nearest settings file in a folder or above it."""
    folder = folder.resolve()
    candidates = (each / FILE_NAME for each in (folder, *folder.parents))
    return next(filter(os.path.isfile, candidates), None)


def read_settings(path: Path) -> Settings:
    """Paths in the file are relative to it."""
    from openrts.formats.gamefolder import path_named

    document, text = read_toml(path)

    def file(value: object) -> Path:
        return path_named(path.parent, written_path(_text(value)))

    readers: dict[str, Callable[[Any], object]] = {
        "game": file,
        "rules": lambda value: tuple(map(file, _texts(value))),
        "engine": lambda value: _text(value).lower(),
        "encoding": _text,
        "select": _texts,
        "ignore": _texts,
        "fail-on": _threshold,
        "baseline": file,
        "waive": lambda value: tuple(_waiver(path.parent, table) for table in _listed(value)),
    }
    values: dict[str, Any] = {}
    for key, value in document.items():
        try:
            values[{"fail-on": "fail_on", "waive": "waivers"}.get(key, key)] = _read(readers, key, value)
        except ValueError as error:
            raise InputError(path, str(error), entry_lines(text).get(key, [None])[0]) from None
    return Settings(**values)


def _read(readers: Mapping[str, Callable[[Any], object]], key: str, value: object) -> Any:
    if key not in readers:
        raise ValueError(f"there is no setting {key!r}; there are {', '.join(readers)}")
    try:
        return readers[key](value)
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from None


def _text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise ValueError(f"{value!r} should be text, in quotes")
    return value


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(_text, _listed(value)))


def _threshold(value: object) -> str:
    if value not in FAIL_ON:
        raise ValueError(f"{value!r} should be one of {', '.join(FAIL_ON)}")
    return str(value)


def _waiver(folder: Path, table: object) -> Waiver:
    if not isinstance(table, dict):
        raise ValueError("each should be a [[waive]] table")
    readers: dict[str, Callable[[Any], object]] = {"map": _text, "trigger": _text, "rules": _texts, "reason": _text}
    given = {key: _read(readers, key, value) for key, value in table.items()}
    waiver = Waiver(folder, given.get("map", ""), given.get("trigger", ""), given.get("rules", ()))
    if waiver == Waiver(folder):
        raise ValueError("one with no map, trigger or rules would waive everything")
    return waiver
