"""A map is read among its game's rules, art, AI and other files. Each is parsed once for a whole batch."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import cached_property, lru_cache
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.ini import Dialect, Ini, IniFile, parse_once
from openrts.formats.mix import Extent
from openrts.formats.text import read_bytes
from openrts.scenario.engines import Engine
from openrts.scenario.mod import Mod, with_includes
from openrts.scenario.profile import FileRole
from openrts.scenario.teams import Roster, TeamDefaults


@lru_cache(maxsize=8)
def _roster(layers: tuple[IniFile, ...], defaults: TeamDefaults) -> Roster:
    return Roster(Ini(layers), defaults=defaults)


def _no_rules(mod: Mod) -> InputError:
    """Only a damaged archive that has one of the game's own names is likely to hold the rules."""
    folder, cause = mod.folder, f"has no {mod.file_name('Rules')}, loose or in a MIX archive"
    damaged = (error for error in folder.unreadable if Path(error.path).name.lower() in folder.layout.ranks)
    return InputError(mod.path, f"{cause} that can be read ({error})" if (error := next(damaged, None)) else cause)


def read_rules(path: Path, encoding: str | None, dialect: Dialect) -> IniFile:
    file = parse_once(path, read_bytes(path), encoding, dialect)
    if not file.blocks:
        raise InputError(path, "is not a rules file: it has no INI sections")
    return file


class GameData:
    """This is what one map sees of its game. With `expansion`, the expansion's files lie over the game's."""

    def __init__(
        self, engine: Engine, mod: Mod | None, rules: Sequence[Path], encoding: str | None, expansion: bool
    ) -> None:
        self.engine = engine
        self.profile = engine.profile
        self.mod = mod
        self._dialect = engine.dialect
        self._expansion = expansion
        own = self._layers("Rules")
        given = [with_includes(read_rules(path, encoding, engine.dialect), mod, encoding) for path in rules]
        if mod and not given and not self.file("Rules"):
            raise _no_rules(mod)
        self._own_count = len(own)
        self.stand_in = not own and not given
        self.rules = [self.profile.stand_in_rules] if self.stand_in else own + given

    def with_rules_swapped_in(self) -> GameData:
        """Let the first rules file that was given take the place of the game's, or of the expansion's if so named.

        Laid on top, as rules files otherwise are, it could only add to the end of each list, and no index would move.
        """
        own, (given, *later) = self.rules[: self._own_count], self.rules[self._own_count :]
        expansion = self.mod.file_name("Rules", expansion=True) if self.mod else None
        place = 1 if expansion and Path(expansion).stem.lower() in given.path.name.lower() else 0
        swapped = copy(self)
        swapped.rules = [*own[:place], given, *own[place + 1 :], *later]
        return swapped

    def find(self, name: str) -> Extent | None:
        return self.mod.find(name) if self.mod else None

    def ini(self, name: str) -> IniFile | None:
        return self.mod.ini(name, self._dialect) if self.mod else None

    def file(self, role: FileRole, *, expansion: bool = False) -> IniFile | None:
        """Return one of the game's files, under whatever name its folder gives it."""
        name = self.mod.file_name(role, expansion=expansion) if self.mod else None
        return self.ini(name) if name else None

    @cached_property
    def art(self) -> Ini:
        return Ini(self._layers("Art"))

    @cached_property
    def ai(self) -> Roster:
        return _roster(tuple(self._layers("AI")), self.profile.team_defaults)

    def _layers(self, role: FileRole) -> list[IniFile]:
        files = self.file(role), self.file(role, expansion=True) if self._expansion else None
        return list(filter(None, files))
