"""This module finds a game folder, and finds files in it as the game would, in any letter case."""

import os
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path, PureWindowsPath

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.ini import Dialect, IniFile, parse_once
from openrts.formats.mix import Archive, Extent


@dataclass(frozen=True)
class FolderLayout:
    """A layout says where one game keeps its files."""

    rules: str  # a folder that has this file is a game folder
    subfolders: tuple[str, ...]
    sources: str  # the client makes the files of the folder above this subfolder out of those in it
    settings: tuple[tuple[str, str], ...]  # an engine's own file, and its section that has `SearchPaths`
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
    """Return a folder's entries by lower-case name. Making paths of them would slow down a large batch of maps."""
    try:
        return {name.lower(): (folder, name) for name in sorted(os.listdir(folder))}  # noqa: PTH208
    except (OSError, ValueError):
        return {}


def child_named(folder: Path, name: str) -> Path | None:
    """Return the entry of `folder` that Windows would open for `name`."""
    try:
        exact = folder / name
        if exact.exists():
            return exact
        entry = _listing(folder).get(name.lower())
        return Path(*entry) if entry else None
    except (OSError, ValueError):
        return None


def path_named(folder: Path, path: Path) -> Path:
    """Return `folder / path` in the letter case of what is there."""
    for part in path.parts:
        folder = child_named(folder, part) or folder / part
    return folder


def path_inside(folder: Path, name: str) -> Path | None:
    """Return what a game's file means by a path from `folder`, if that is there and does not lead out of it."""
    written = PureWindowsPath(name.strip())
    path = None if written.anchor or ".." in written.parts else folder
    for part in written.parts:
        path = path and child_named(path, part)
    return path


class GameFolder:
    """A loose file wins over an archive's member, and an earlier archive over a later one."""

    def __init__(self, path: Path, layout: FolderLayout, top: dict[str, tuple[Path, str]] | None = None) -> None:
        """`top` is the folder's listing, where that is already at hand."""
        self.path = path
        self.layout = layout
        self.unreadable: list[InputError] = []
        self.renamed: dict[str, str] = {}  # the `[Files]` of the engine's settings
        self._top = _listing(path) if top is None else top
        self._sources = self._subfolder(layout.sources)
        self._loose = self._list_loose(layout.subfolders)
        for name, section in layout.settings:
            if settings := self._settings(name):
                self.renamed = settings.values("Files")
                self._loose = self._list_loose((*settings.section(section).get_list("SearchPaths"), *layout.subfolders))
                break

    def in_layout(self, layout: FolderLayout) -> "GameFolder":
        """Return the same folder as another game would search it."""
        return self if layout is self.layout else GameFolder(self.path, layout, self._top)

    def _subfolder(self, name: str) -> Path | None:
        first = name.replace("\\", "/").removeprefix("./").partition("/")[0]
        return path_inside(self.path, name) if first.lower() in self._top else None

    def _list_loose(self, subfolders: Sequence[str]) -> dict[str, tuple[Path, str]]:
        loose = dict(self._top)
        for subfolder in filter(None, map(self._subfolder, subfolders[: limits.SEARCH_PATHS])):
            listing = _listing(subfolder)
            if self._sources and subfolder == self._sources.parent:
                listing |= _listing(self._sources)
            loose = listing | loose
        return loose

    def _settings(self, name: str) -> IniFile | None:
        extent = self._find_loose(name)
        return parse_once(extent.path, extent.read(), None, Dialect()) if extent else None

    def has_loose(self, name: str) -> bool:
        """Tell whether a file is on disk, where the game would find it or at that path from the folder."""
        return name.lower() in self._loose or self._subfolder(name) is not None

    def searches(self, subfolder: Path) -> bool:
        return any(folder == subfolder for folder, _ in self._loose.values())

    def is_source(self, extent: Extent) -> bool:
        return extent.path.parent == self._sources

    def find(self, name: str) -> Extent | None:
        if loose := self._find_loose(name):
            return loose
        return next((archive.find(name) for archive in self._archives if name in archive), None)

    def holds_any(self, names: frozenset[str]) -> bool:
        """Tell whether it has any of these lower-case names, without the cost of finding each."""
        return not names.isdisjoint(self._loose) or any(archive.holds_any(names) for archive in self._archives)

    def looks_like_a_game(self) -> bool:
        """Tell whether it has rules. Archives are opened only if one has a name that the game uses."""
        has_archives = not self.layout.ranks.keys().isdisjoint(self._loose)
        find = self.find if has_archives else self._find_loose
        return find(self.renamed.get("Rules", self.layout.rules)) is not None

    def _find_loose(self, name: str) -> Extent | None:
        entry = self._loose.get(name.lower())
        try:
            return Extent.whole(path) if entry and (path := Path(*entry)).is_file() else None
        except OSError:
            return None

    @cached_property
    def _archives(self) -> list[Archive]:
        """Open every archive on disk, and those of known names inside them. A damaged one is set aside."""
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
    for parent in map_path.resolve().parents:
        if folder := next(
            filter(GameFolder.looks_like_a_game, map(GameFolder(parent, layouts[0]).in_layout, layouts)), None
        ):
            # A map that is kept beside the rules, as in INI/, belongs to the folder that searches there.
            above = (GameFolder(path, folder.layout) for path in parent.parents[:2])
            return next((each for each in above if each.searches(parent) and each.looks_like_a_game()), folder)
    return None
