"""The play files that are in sight, and the maps that they belong to."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.play import Play
from openrts.formats.playfile import read_play
from openrts.watch.disk import is_play_file


class PlayFiles:
    """`replayed` is the one whose orders the page is to show."""

    def __init__(self, replayed: Path | None) -> None:
        self.replayed = replayed
        self._plays: dict[Path, Play] = {}

    @property
    def inputs(self) -> frozenset[Path]:
        return frozenset(path for file, play in self._plays.items() for path in (file, *play.rules))

    def read_again(self, changed: Iterable[Path]) -> Iterator[InputError]:
        """Read those of the files that are play files, and yield what is wrong with each."""
        for file in (file for file in changed if is_play_file(file) or file == self.replayed):
            self._plays.pop(file, None)
            try:
                if file.exists():
                    self._plays[file] = read_play(file)
            except InputError as error:
                yield error

    def of(self, path: Path) -> list[Path]:
        """List the play files that name a map. One that is known by two paths is listed once."""
        files = (file for file, play in self._plays.items() if play.map and play.map.resolve() == path.resolve())
        return sorted({file.resolve(): file for file in files}.values())

    def replayed_on(self, path: Path) -> Path | None:
        """A play file that names no map serves for any."""
        named = self._plays[self.replayed].map if self.replayed in self._plays else None
        return self.replayed if named is None or named.resolve() == path.resolve() else None

    def are_touched(self, files: Sequence[Path], changed: Iterable[Path]) -> bool:
        """Tell whether any of some play files has changed, or a rules file that it names."""
        rules = (path for file in files if file in self._plays for path in self._plays[file].rules)
        return not {path.resolve() for path in changed}.isdisjoint(path.resolve() for path in (*files, *rules))
