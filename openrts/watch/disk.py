"""Noticing which files have changed. The system's notices say when to look, and the files' stamps say what differs."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from openrts.formats.mapfile import MAP_SUFFIXES, is_map_file
from openrts.formats.play import PLAY_SUFFIX

Stamp = tuple[int, int, int]

_GAME_SUFFIXES = (".ini", ".mix", ".csf")
_TICK_SECONDS = 0.1
_TICKS_BETWEEN_LOOKS = 10  # a network drive, or a folder that was made anew, sends no notices


@dataclass(frozen=True, slots=True)
class Inputs:
    """These are the files that a map is read with, and the folders in which the game's files may appear."""

    files: frozenset[Path] = frozenset()
    game_folders: frozenset[Path] = frozenset()

    def __or__(self, other: "Inputs") -> "Inputs":
        return Inputs(self.files | other.files, self.game_folders | other.game_folders)

    def include(self, path: Path) -> bool:
        return path in self.files or (path.parent in self.game_folders and not is_map_file(path))

    def listed(self) -> Iterator[Path]:
        yield from self.files
        for folder in self.game_folders:
            yield from _files_in(folder, _GAME_SUFFIXES)


def stamp_of(path: Path) -> Stamp | None:
    """A save by rename may keep the time and the size of a file, but not its number."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def is_play_file(path: Path) -> bool:
    return path.name.lower().endswith(PLAY_SUFFIX)


def _files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    try:
        return [path for path in sorted(folder.iterdir()) if path.name.lower().endswith(suffixes)]
    except OSError:
        return []


def _stamps(paths: Iterable[Path]) -> dict[Path, Stamp]:
    return {path: stamp for path in paths if (stamp := stamp_of(path))}


class Disk:
    """It watches the files named and what lies beside them, the folders named, and any inputs that are added."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._trees = [path for path in paths if path.is_dir()]
        self._named = [path for path in paths if path not in self._trees]
        self._inputs = Inputs()
        self._known: dict[Path, Stamp] = {}
        self._folders: set[Path] = set()

    def add_inputs(self, inputs: Inputs) -> None:
        """Watch these too. They count as unchanged so far."""
        new = Inputs(inputs.files - self._inputs.files, inputs.game_folders - self._inputs.game_folders)
        self._inputs |= new
        self._known = _stamps(new.listed()) | self._known

    def is_own_map(self, path: Path) -> bool:
        """Tell a map that is to be followed from one that only serves as an input."""
        if path in self._named:
            return not is_play_file(path)
        return any(path.is_relative_to(tree) for tree in self._trees) and is_map_file(path)

    def changes(self) -> list[Path]:
        """List the files that have come, gone or changed since the last call."""
        folders = dict.fromkeys((*(path.parent for path in self._named), *self._subfolders()))
        found = (file for folder in folders for file in _files_in(folder, (*MAP_SUFFIXES, PLAY_SUFFIX)))
        before, self._known = self._known, _stamps((*self._named, *found, *self._inputs.listed()))
        self._folders = set(filter(Path.is_dir, {*folders, *(path.parent for path in self._known)}))
        return [path for path in self._known | before if self._known.get(path) != before.get(path)]

    def changes_again(self, path: Path, seconds: float) -> bool:
        """Wait up to so long for a file to differ from what `changes` last saw."""
        deadline = time.monotonic() + seconds
        while stamp_of(path) == self._known.get(path):
            if time.monotonic() >= deadline:
                return False
            time.sleep(_TICK_SECONDS)
        return True

    def ticks(self) -> Iterator[bool]:
        """Yield several times a second, for ever, whether it is time to ask for `changes`."""
        import watchfiles

        while True:
            folders = self._folders
            # A folder may vanish as it is being listed, and the system may refuse to watch any more of them.
            with suppress(OSError, RuntimeError):
                notices = watchfiles.watch(
                    *folders,
                    watch_filter=None,
                    debounce=400,
                    rust_timeout=round(1000 * _TICK_SECONDS),
                    yield_on_timeout=True,
                    recursive=False,
                )
                for count, events in enumerate(notices):
                    yield bool(events) or count % _TICKS_BETWEEN_LOOKS == 0
                    if self._folders != folders:
                        break
            time.sleep(_TICK_SECONDS)
            yield True

    def _subfolders(self) -> Iterator[Path]:
        for tree in self._trees:
            for folder, children, _ in os.walk(tree):
                children[:] = sorted(name for name in children if not name.startswith("."))
                yield Path(folder)
