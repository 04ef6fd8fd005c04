"""The files around a map: rules, art, AI, tutorial text and theaters. Each is parsed once for a whole batch."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import cached_property, lru_cache
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.gamefolder import GameFolder
from openrts.formats.ini import Dialect, Ini, IniFile
from openrts.formats.mix import Extent
from openrts.formats.text import decode, read_bytes
from openrts.scenario.engines import Engine
from openrts.scenario.profile import FileRole
from openrts.scenario.teams import Roster


@lru_cache(maxsize=32)
def _parse(path: Path, data: bytes, encoding: str | None, dialect: Dialect) -> IniFile:
    """Keyed on the bytes, so that a file edited between two loads is never stale."""
    return IniFile(path, decode(data, path, encoding), dialect)


@lru_cache(maxsize=8)
def _roster(layers: tuple[IniFile, ...]) -> Roster:
    return Roster(Ini(layers))


class GameData:
    """This is what one map sees of its game. With `expansion`, the expansion's files lie over the game's."""

    def __init__(
        self, engine: Engine, folder: GameFolder | None, rules: Sequence[Path], encoding: str | None, expansion: bool
    ) -> None:
        self.profile = engine.profile
        self.folder = folder
        self._encoding = encoding
        self._dialect = engine.dialect
        self._expansion = expansion
        own = self._layers("Rules")
        given = [self._read_rules(path) for path in rules]
        if folder and not given and not folder.find(name := self.profile.files["Rules"]):
            raise next(iter(folder.unreadable), InputError(folder.path, f"has no {name}, loose or in a MIX archive"))
        self._own_count = len(own)
        self.stand_in = not own and not given
        self.rules = [self.profile.stand_in_rules] if self.stand_in else own + given

    def with_rules_swapped_in(self) -> GameData:
        """Let the first rules file that was given take the place of the game's, or of the expansion's if so named.

        Laid on top, as rules files otherwise are, it could only add to the end of each list, and no index would move.
        """
        own, (given, *later) = self.rules[: self._own_count], self.rules[self._own_count :]
        expansion = self.profile.expansion_files.get("Rules")
        place = 1 if expansion and Path(expansion).stem.lower() in given.path.name.lower() else 0
        swapped = copy(self)
        swapped.rules = [*own[:place], given, *own[place + 1 :], *later]
        return swapped

    def find(self, name: str) -> Extent | None:
        return self.folder.find(name.lower()) if self.folder else None

    def ini(self, name: str) -> IniFile | None:
        extent = self.find(name)
        return _parse(extent.path, extent.read(), self._encoding, self._dialect) if extent else None

    @cached_property
    def art(self) -> Ini:
        return Ini(self._layers("Art"))

    @cached_property
    def ai(self) -> Roster:
        return _roster(tuple(self._layers("AI")))

    def _layers(self, role: FileRole) -> list[IniFile]:
        names = self.profile.files[role], self.profile.expansion_files.get(role) if self._expansion else None
        return [file for name in names if name and (file := self.ini(name))]

    def _read_rules(self, path: Path) -> IniFile:
        file = _parse(path, read_bytes(path), self._encoding, self._dialect)
        if not file.blocks:
            raise InputError(path, "is not a rules file: it has no INI sections")
        return file
