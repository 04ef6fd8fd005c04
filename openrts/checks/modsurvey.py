"""What the rules share about a whole mod. Each part is worked out once, when a rule first asks for it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from openrts.analysis.campaign import Mission, Routes, read_routes
from openrts.checks.definitions import Definitions
from openrts.checks.findings import Gap, Problem
from openrts.checks.survey import Survey
from openrts.formats.ini import Ini, IniFile
from openrts.formats.mapfile import find_maps
from openrts.formats.settings import Settings
from openrts.scenario.gamedata import GameData
from openrts.scenario.mapless import engine_for, game_data, global_names, read_as_map
from openrts.scenario.mod import Mod
from openrts.scenario.profile import FileRole
from openrts.scenario.records import Variable
from openrts.scenario.rules import Rules
from openrts.scenario.strings import StringTable, read_strings


class ModSurvey:
    """`missions` are those that have been read already, by their resolved paths. One that can't be read is None."""

    def __init__(self, mod: Mod, settings: Settings, missions: Mapping[Path, Mission | None] | None = None) -> None:
        self.mod = mod
        self.engine = engine_for(mod, settings)
        self._settings = settings
        self._missions = missions

    @cached_property
    def routes(self) -> Routes:
        return read_routes(self.mod, self._settings, self._missions)

    @cached_property
    def _data(self) -> GameData:
        return game_data(self.mod, self._settings)

    def _layers(self, role: FileRole) -> Iterator[tuple[GameData, list[IniFile]]]:
        """Yield the game's file among the game's others, and then the expansion's, which lies over it."""
        own = list(filter(None, [self._data.file(role)]))
        if own:
            yield self._data, own
        if over := self._data.file(role, expansion=True):
            yield game_data(self.mod, self._settings, expansion=True), [*own, over]

    @cached_property
    def strings(self) -> StringTable:
        return read_strings(self._data, Ini(()))

    def global_words(self, number: int) -> str:
        variable = self._globals.get(number)
        return f'global {number} "{variable.name}"' if variable and variable.name else f"global {number}"

    @cached_property
    def _globals(self) -> dict[int, Variable]:
        return global_names(self._data)

    @cached_property
    def ai(self) -> list[Survey]:
        """These are the AI files, each read as a map that has only their teams, scripts and AI triggers."""
        return [Survey(read_as_map(files, data, self.engine)) for data, files in self._layers("AI")]

    @cached_property
    def rules(self) -> list[Rules]:
        """These are the game's rules, and then those with the expansion's laid over them."""
        return [Rules(data, Ini(())) for data, _ in self._layers("Rules")]

    def broken(self, kind: str) -> list[Problem | Gap]:
        return [problem for found, problem in self._broken if found == kind]

    @cached_property
    def _broken(self) -> list[tuple[str, Problem | Gap]]:
        """What the expansion's rules mend is still broken without them, so each is judged. A row is told of once."""
        found: dict[tuple[str, object], Problem | Gap] = {}
        for rules in self.rules:
            for kind, problem in Definitions(rules, self.engine.quirks).of_game():
                found.setdefault((kind, problem if isinstance(problem, Gap) else (problem.row, problem.cause)), problem)
        return [(kind, problem) for (kind, _), problem in found.items()]

    def has_map_named(self, stem: str) -> bool:
        """Say whether a map of that name, less its suffix, is anywhere in the folder or in its archives."""
        return stem.strip().lower() in self._stems or self.mod.find_lobby_map(stem.strip()) is not None

    @cached_property
    def _stems(self) -> set[str]:
        return {path.stem.lower() for path in find_maps(self.mod.path)}
