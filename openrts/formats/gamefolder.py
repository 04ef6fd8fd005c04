"""A game or mod folder: finding one, and finding files in it as the game would, in any letter case."""

import os
from collections import deque
from functools import cached_property, lru_cache
from pathlib import Path

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.mix import Archive, Extent

RULES = "rules.ini"
_SUBFOLDERS = ("INI", "MIX")

_NUMBERED = [f"{stem}{number:02}.mix" for stem in ("expand", "ecache") for number in range(99, -1, -1)]
_SHIPPED = "tibsun cache local conquer temperat isotemp tem snow isosnow sno".split()  # noqa: SIM905
# In the order that they are searched. An archive holds no names, so only these can be found inside another.
_ARCHIVES = ("patch.mix", "pcache.mix", *_NUMBERED, *(f"{stem}.mix" for stem in _SHIPPED))
_RANKS = {name: rank for rank, name in enumerate(_ARCHIVES)}


@lru_cache(maxsize=64)
def _open_archive(extent: Extent) -> tuple[Archive, list[str]]:
    """An archive and the names of the archives inside it, worked out once for a whole batch of maps."""
    archive = Archive(extent)
    return archive, [name for name in _ARCHIVES if name in archive]


def _listing(folder: Path) -> dict[str, tuple[Path, str]]:
    """A folder's entries by lower-case name. They are not made paths: a folder of maps is listed once for each map."""
    try:
        return {name.lower(): (folder, name) for name in sorted(os.listdir(folder))}  # noqa: PTH208
    except (OSError, ValueError):
        return {}


def child_named(folder: Path, name: str) -> Path | None:
    """The entry of `folder` that Windows would open for `name`."""
    try:
        exact = folder / name
        if exact.exists():
            return exact
        entry = _listing(folder).get(name.lower())
        return Path(*entry) if entry else None
    except (OSError, ValueError):
        return None


def path_named(folder: Path, path: Path) -> Path:
    """`folder / path`, in the letter case of what is there."""
    for part in path.parts:
        folder = child_named(folder, part) or folder / part
    return folder


class GameFolder:
    """A loose file wins over an archive's member, and an earlier archive over a later one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.unreadable: list[InputError] = []
        top = _listing(path)
        self._loose: dict[str, tuple[Path, str]] = {}
        for name in reversed(_SUBFOLDERS):
            if subfolder := top.get(name.lower()):
                self._loose |= _listing(Path(*subfolder))
        self._loose |= top

    def find(self, name: str) -> Extent | None:
        if loose := self._find_loose(name):
            return loose
        return next((archive.find(name) for archive in self._archives if name in archive), None)

    def holds_any(self, names: frozenset[str]) -> bool:
        """Whether it has any of these lower-case names, without the cost of finding each."""
        return not names.isdisjoint(self._loose) or any(archive.holds_any(names) for archive in self._archives)

    def looks_like_a_game(self) -> bool:
        """Whether it has rules. Archives are opened only if one has a name that the game uses."""
        if RULES not in self._loose and _RANKS.keys().isdisjoint(self._loose):
            return False
        return self.find(RULES) is not None

    def _find_loose(self, name: str) -> Extent | None:
        entry = self._loose.get(name.lower())
        try:
            return Extent.whole(path) if entry and (path := Path(*entry)).is_file() else None
        except OSError:
            return None

    @cached_property
    def _archives(self) -> list[Archive]:
        """Every archive on disk, and those of known names inside them. A damaged one is set aside."""
        names = sorted(name for name in self._loose if name.endswith(".mix"))
        waiting = deque((extent, 1) for extent in map(self._find_loose, names) if extent and extent.size)
        mounted: list[Archive] = []
        while waiting:
            extent, depth = waiting.popleft()
            if depth > limits.ARCHIVE_NESTING:
                raise InputError(extent.path, f"is nested more than {limits.ARCHIVE_NESTING} archives deep")
            if len(mounted) + len(waiting) >= limits.ARCHIVES:
                raise InputError(self.path, f"holds more than {limits.ARCHIVES} archives, which is the limit")
            try:
                archive, nested = _open_archive(extent)
                mounted.append(archive)
                inner = (archive.find(name) for name in nested if name not in self._loose)
                waiting += [(member, depth + 1) for member in inner if member]
            except InputError as error:
                self.unreadable.append(error)
        return sorted(mounted, key=lambda archive: _RANKS.get(archive.extent.path.name.lower(), len(_RANKS)))


def open_game_folder(path: Path) -> GameFolder:
    """The folder that a user named."""
    if not path.is_dir():
        raise InputError(path, "is not a folder" if path.exists() else "no such folder")
    return GameFolder(path)


def find_game_folder(map_path: Path) -> GameFolder | None:
    """The nearest folder above a map that has rules."""
    for parent in map_path.resolve().parents:
        folder = GameFolder(parent)
        if folder.looks_like_a_game():
            # A map kept beside the rules in INI/ belongs to the folder above.
            above = GameFolder(parent.parent) if parent.name.upper() in _SUBFOLDERS else None
            return above if above and above.looks_like_a_game() else folder
    return None
