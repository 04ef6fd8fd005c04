"""A game or mod folder: finding one, and finding files in it as the game would, in any letter case."""

import os
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from pathlib import Path

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.mix import Archive, Extent


@dataclass(frozen=True, eq=False)
class FolderLayout:
    """A layout says where one game keeps its files."""

    rules: tuple[str, ...]  # a folder that has any of these is a game folder
    subfolders: tuple[str, ...]
    # They are searched in this order. An archive holds no names, so only these can be found inside another.
    archives: tuple[str, ...]

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {name.lower(): rank for rank, name in enumerate(self.archives)}


@lru_cache(maxsize=64)
def _open_archive(extent: Extent, layout: FolderLayout) -> tuple[Archive, list[str]]:
    """Return an archive and the names of the archives inside it, worked out once for a whole batch of maps."""
    archive = Archive(extent)
    return archive, [name for name in layout.ranks if name in archive]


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

    def __init__(self, path: Path, layout: FolderLayout) -> None:
        self.path = path
        self.layout = layout
        self.unreadable: list[InputError] = []
        top = _listing(path)
        self._loose: dict[str, tuple[Path, str]] = {}
        for name in reversed(layout.subfolders):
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
        """Tell whether it has rules. Archives are opened only if one has a name that the game uses."""
        has_archives = not self.layout.ranks.keys().isdisjoint(self._loose)
        return any(map(self.find if has_archives else self._find_loose, self.layout.rules))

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
                archive, nested = _open_archive(extent, self.layout)
                mounted.append(archive)
                inner = (archive.find(name) for name in nested if name not in self._loose)
                waiting += [(member, depth + 1) for member in inner if member]
            except InputError as error:
                self.unreadable.append(error)
        ranks = self.layout.ranks
        return sorted(mounted, key=lambda archive: ranks.get(archive.extent.path.name.lower(), len(ranks)))


def open_game_folder(path: Path, layouts: Sequence[FolderLayout]) -> GameFolder:
    """Open the folder that a user named, in the first of the layouts that finds rules there, or else in the first."""
    if not path.is_dir():
        raise InputError(path, "is not a folder" if path.exists() else "no such folder")
    folders = [GameFolder(path, layout) for layout in layouts]
    return next(filter(GameFolder.looks_like_a_game, folders), folders[0])


def find_game_folder(map_path: Path, layouts: Sequence[FolderLayout]) -> GameFolder | None:
    """Return the nearest folder above a map that has rules in one of the layouts."""
    for parent, layout in product(map_path.resolve().parents, layouts):
        folder = GameFolder(parent, layout)
        if folder.looks_like_a_game():
            # A map kept beside the rules in INI/ belongs to the folder above.
            above = GameFolder(parent.parent, layout) if parent.name.upper() in layout.subfolders else None
            return above if above and above.looks_like_a_game() else folder
    return None
