"""The string table holds the texts that a map shows to the player."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from openrts.formats.csf import read_csf, text_of
from openrts.formats.ini import Ini
from openrts.formats.values import atoi
from openrts.scenario.gamedata import GameData


@dataclass(frozen=True, slots=True)
class StringTable:
    texts: Mapping[str, str]  # by label, in lower case
    is_whole: bool  # the game's own file was found, so a label that is not here names nothing

    def get(self, label: str | int) -> str | None:
        return self.texts.get(str(label).lower())


def read_strings(data: GameData, map_ini: Ini) -> StringTable:
    return _READERS[data.profile.string_format](data, map_ini)


def _read_numbered_lines(data: GameData, map_ini: Ini) -> StringTable:
    """Read the game's `[Tutorial]`, with the map's own lines over it."""
    own = data.file("Strings")
    rows = (row for file in filter(None, (own, *map_ini.files)) for row in file.section("Tutorial"))
    texts = {str(atoi(row.key)): row.value for row in rows if row.key.removeprefix("-").isdecimal()}
    return StringTable(texts, is_whole=own is not None)


def _read_csf(data: GameData, map_ini: Ini) -> StringTable:
    own = data.find(data.profile.files["Strings"])
    stored = read_csf(own.path, own.read()).texts if own else {}
    return StringTable({label: text_of(text) for label, text in stored.items()}, is_whole=own is not None)


_READERS: dict[str, Callable[[GameData, Ini], StringTable]] = {"numbered_lines": _read_numbered_lines, "csf": _read_csf}
