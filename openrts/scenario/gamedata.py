"""The files around a map: rules, art, AI, tutorial text and theaters. Each is parsed once for a whole batch."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import cached_property, lru_cache
from importlib.resources import files
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.gamefolder import RULES, GameFolder
from openrts.formats.ini import Dialect, Ini, IniFile
from openrts.formats.mix import Extent
from openrts.formats.text import decode, read_bytes
from openrts.scenario.teams import Roster

STAND_IN_RULES = "stand_in_rules.ini"


@lru_cache
def bundled(name: str) -> IniFile:
    """One of our own tables."""
    return IniFile(Path(name), (files("openrts.specs") / "ts" / name).read_text(encoding="utf-8"))


@lru_cache(maxsize=32)
def _parse(path: Path, data: bytes, encoding: str | None, dialect: Dialect) -> IniFile:
    """Keyed on the bytes, so that a file edited between two loads is never stale."""
    return IniFile(path, decode(data, path, encoding), dialect)


@lru_cache(maxsize=8)
def _roster(layers: tuple[IniFile, ...]) -> Roster:
    return Roster(Ini(layers))


class GameData:
    """What one map sees of its game. With `firestorm`, the expansion's files lie over the game's."""

    def __init__(
        self, folder: GameFolder | None, rules: Sequence[Path], encoding: str | None, dialect: Dialect, firestorm: bool
    ) -> None:
        self.folder = folder
        self._encoding = encoding
        self._dialect = dialect
        self._firestorm = firestorm
        own = self._layers(RULES, "firestrm.ini")
        given = [self._read_rules(path) for path in rules]
        if folder and not given and not folder.find(RULES):
            raise next(iter(folder.unreadable), InputError(folder.path, "has no Rules.ini, loose or in a MIX archive"))
        self._own_count = len(own)
        self.stand_in = not own and not given
        self.rules = [bundled(STAND_IN_RULES)] if self.stand_in else own + given

    def with_rules_swapped_in(self) -> GameData:
        """The first rules file that was given takes the place of the game's Rules.ini or Firestrm.ini.

        Laid on top, as rules files otherwise are, it could only add to the end of each list, and no index would move.
        """
        own, (given, *later) = self.rules[: self._own_count], self.rules[self._own_count :]
        place = 1 if "firestrm" in given.path.name.lower() else 0
        swapped = copy(self)
        swapped.rules = [*own[:place], given, *own[place + 1 :], *later]
        return swapped

    def find(self, name: str) -> Extent | None:
        return self.folder.find(name) if self.folder else None

    def ini(self, name: str) -> IniFile | None:
        extent = self.find(name)
        return _parse(extent.path, extent.read(), self._encoding, self._dialect) if extent else None

    @cached_property
    def art(self) -> Ini:
        return Ini(self._layers("art.ini", "artfs.ini"))

    @cached_property
    def ai(self) -> Roster:
        return _roster(tuple(self._layers("ai.ini", "aifs.ini")))

    def _layers(self, name: str, firestorm_name: str) -> list[IniFile]:
        return list(filter(None, map(self.ini, (name, firestorm_name) if self._firestorm else (name,))))

    def _read_rules(self, path: Path) -> IniFile:
        file = _parse(path, read_bytes(path), self._encoding, self._dialect)
        if not file.blocks:
            raise InputError(path, "is not a rules file: it has no INI sections")
        return file
