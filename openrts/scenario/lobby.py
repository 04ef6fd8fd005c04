"""A lobby decides who plays a multiplayer map. It follows the map's entry in the client's list, or else the map."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, takewhile
from typing import NamedTuple

from openrts.formats.inheritance import ProcessedFile
from openrts.formats.ini import Ini, IniFile, Row, Section
from openrts.formats.values import atoi

Players = int | Sequence[str] | None
"""The humans are given by their number, or by the country that each plays. None leaves it to the map."""

_COOP_LEVELS = {"hard": 0, "normal": 1, "easy": 2}  # the handicap of the computer, and not of the players


class Seat(NamedTuple):
    """A seat is one party's place in a multiplayer game."""

    position: int  # the start position, from 0
    country: int | None  # None where nobody chose one
    human: bool
    friendly: bool  # it is on the humans' team, and all the others are on another
    row: Row | None = None  # the one that seats a computer house


class GameMode(NamedTuple):
    name: str
    section: Section

    @property
    def code(self) -> str:
        """This is the file of map code that the client lays over a map in this mode."""
        return self.section.get_str("MapCodeININame", f"{self.name}.ini")

    def is_for(self, difficulty: str) -> bool:
        return self.section.get_int("CoopDifficultyLevel", -1) == _COOP_LEVELS[difficulty]


class Lobby(NamedTuple):
    """These are the terms on which the client offers one map. Any other key is in `section`."""

    modes: tuple[GameMode, ...]
    most_humans: int  # 0 where nothing is said
    computers: tuple[Seat, ...]  # the allied and enemy houses of a co-op map
    forced_options: Section
    section: Section
    row: Row | None  # the one that lists the map, whose value is the map's path without its suffix

    @property
    def is_coop(self) -> bool:
        return self.section.get_bool("IsCoopMission")

    @property
    def credits(self) -> int | None:
        credits = self.section.get_int("Credits", -1)
        return credits if credits >= 0 else None

    @property
    def gives_base_units(self) -> bool:
        return self.section.get_bool("Bases", True)

    def mode(self, difficulty: str) -> GameMode:
        """Return the map's mode for that difficulty, or else its first."""
        return next((mode for mode in self.modes if mode.is_for(difficulty)), self.modes[0])

    def barred_countries(self) -> set[int]:
        """Return the countries that a human may not choose, in any of the map's modes."""
        keys = ("DisallowedPlayerSides", "DisallowedHumanPlayerSides")
        by_mode = ({side for key in keys for side in mode.section.get_ints(key)} for mode in self.modes)
        return set.intersection(*by_mode).union(self.section.get_ints(keys[0]) if self.is_coop else ())


@lru_cache(maxsize=4)
def read_lobbies(file: IniFile) -> tuple[Lobby, ...]:
    """Return the lobby of each map in `[MultiMaps]`. A row whose section offers no game is a heading in the menu."""
    listing = ProcessedFile([file])
    entries = ((row, listing.section(row.value)) for row in listing.section("MultiMaps"))
    return tuple(
        _read_lobby(section, listing, section.get_list("GameModes"), section.get_int("MaxPlayers"), forced, row)
        for row, section in entries
        if section.get_str("MaxPlayers") != "0"
        for forced in [_joined(listing, section.get_list("ForcedOptions"))]
    )


def read_own_lobby(map_ini: Ini, listing: IniFile | None) -> Lobby:
    """A map that the client's list lacks gives its terms in `[Basic]`."""
    basic, source = map_ini.section("Basic"), Ini(filter(None, [listing]))
    aliases = source.section("GameModeAliases")
    written = basic.get_list("GameModes") or basic.get_list("GameMode")
    modes = [mode for name in written for mode in aliases.get_list(name) or [name]]
    most_humans = basic.get_int("ClientMaxPlayer", basic.get_int("MaxPlayer"))
    return _read_lobby(basic, source, modes, most_humans, map_ini.section("ForcedOptions"), None)


def _joined(listing: IniFile, names: Sequence[str]) -> Section:
    return Section("ForcedOptions", {row.key: row for name in names for row in listing.section(name)})


def _read_lobby(
    section: Section, listing: Ini | IniFile, modes: Sequence[str], most_humans: int, forced: Section, row: Row | None
) -> Lobby:
    computers = (*_read_seats(section, "AllyHouse", friendly=True), *_read_seats(section, "EnemyHouse", friendly=False))
    return Lobby(
        modes=tuple(GameMode(name, listing.section(name)) for name in modes or ["Default"]),
        most_humans=most_humans,
        computers=computers if section.get_bool("IsCoopMission") else (),
        forced_options=forced,
        section=section,
        row=row,
    )


def _read_seats(section: Section, stem: str, *, friendly: bool) -> list[Seat]:
    """Each row gives a country, a color and a start position."""
    rows = takewhile(bool, (section.row(f"{stem}{number}") for number in count()))
    return [
        Seat(atoi(row.fields[2]), atoi(row.fields[0]), human=False, friendly=friendly, row=row)
        for row in rows
        if row and len(row.fields) > 2
    ]


def take_seats(lobby: Lobby, starts: Sequence[int], countries: Sequence[int | None]) -> tuple[Seat, ...]:
    """Seat a human for each of `countries` at the first free starts, and then the computer.

    A co-op map says where the computer sits, and its other starts stay empty. Elsewhere the computer takes them all.
    """
    free = free_starts(lobby, starts)
    seats = [Seat(start, country, human=True, friendly=True) for start, country in zip(free, countries, strict=False)]
    seats += lobby.computers or [Seat(start, None, human=False, friendly=False) for start in free[len(seats) :]]
    return tuple(sorted({seat.position: seat for seat in seats}.values(), key=lambda seat: seat.position))


def free_starts(lobby: Lobby, starts: Sequence[int]) -> list[int]:
    """Return the start positions that are open to humans."""
    taken = {seat.position for seat in lobby.computers}
    return [start for start in starts if start not in taken]
