"""The string table holds the texts that a map shows to the player."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from openrts.formats.csf import ANY_LANGUAGE, Csf, read_csf, text_of
from openrts.formats.errors import InputError
from openrts.formats.ini import Ini, IniFile
from openrts.formats.values import atoi

if TYPE_CHECKING:
    from openrts.scenario.gamedata import GameData


@dataclass(frozen=True, slots=True)
class StringTable:
    texts: Mapping[str, str | bytes]  # by label, in lower case. Those of a CSF file are decoded when asked for
    is_whole: bool  # the game's own file was found, so a label that is not here names nothing
    literal_prefix: str = ""  # a label that begins with this is its own text
    faults: tuple[InputError, ...] = ()  # of the files that could not be read, or not to their end

    def get(self, label: str | int) -> str | None:
        label = str(label)
        if self.literal_prefix and label.startswith(self.literal_prefix):
            return label.removeprefix(self.literal_prefix)
        text = self.texts.get(label.lower())
        return " ".join(text_of(text).split()) if isinstance(text, bytes) else text


def read_strings(data: GameData, map_ini: Ini) -> StringTable:
    return _READERS[data.profile.string_format](data, map_ini)


def _read_numbered_lines(data: GameData, map_ini: Ini) -> StringTable:
    """Read the game's `[Tutorial]`, with the map's own lines over it."""
    own = data.file("Strings")
    texts = dict(_shared_lines(own)) if own else {}
    for file in map_ini.files:
        texts |= _lines_of(file)
    return StringTable(texts, is_whole=own is not None)


def _lines_of(file: IniFile) -> dict[str, str]:
    return {str(atoi(row.key)): row.value for row in file.section("Tutorial") if row.key.removeprefix("-").isdecimal()}


_shared_lines = lru_cache(maxsize=8)(_lines_of)  # the game's own file serves all the maps of a batch


def _read_csf(data: GameData, map_ini: Ini) -> StringTable:
    """Read the game's table, and over it those of the engine's further tables that are in its language."""
    faults: list[InputError] = []

    def read(name: str) -> Csf | None:
        try:
            table = read_csf(file.path, file.read()) if (file := data.find(name)) else None
        except InputError as error:
            faults.append(error)
            return None
        if file and table and table.damaged_at is not None:
            cause = f"is damaged at byte {table.damaged_at:,}, so only its first {len(table.texts):,} labels are read"
            faults.append(InputError(file.path, cause))
        return table

    own = read(data.profile.files["Strings"])
    texts = dict(own.texts) if own else {}
    for table in filter(None, map(read, data.engine.more_strings)):
        if own is None or table.language in (own.language, ANY_LANGUAGE):
            texts |= table.texts
    return StringTable(texts, own is not None and not faults, data.engine.literal_prefix, tuple(faults))


_READERS: dict[str, Callable[[GameData, Ini], StringTable]] = {
    "numbered_lines": _read_numbered_lines,
    "csf": _read_csf,
}
