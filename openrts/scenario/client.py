"""These functions do what CnCNet's client does as it starts a game: they seat the players and choose the map code."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from openrts.formats.errors import InputError
from openrts.formats.ini import IniFile
from openrts.scenario.lobby import Lobby, Seat, free_starts, take_seats

if TYPE_CHECKING:
    from openrts.scenario.scenario import Scenario


class MapCode(NamedTuple):
    """The client lays `files` over the map, in order. `notices` tell the user so."""

    files: tuple[IniFile, ...] = ()
    notices: tuple[str, ...] = ()


def map_code(scenario: Scenario, difficulty: str) -> MapCode:
    mod, lobby, client = scenario.data.mod, scenario.lobby, scenario.profile.client
    if mod is None:
        return MapCode()
    notices = []
    if lobby is None:
        names, promised = [client.difficulty_code[difficulty]], []
    else:
        mode, extra = lobby.mode(difficulty), lobby.section.get_str("ExtraININame")
        humans = sum(seat.human for seat in scenario.seats)
        names = [extra, mode.code, client.global_code, client.network_code if humans > 1 else ""]
        promised = [extra, mode.section.get_str("MapCodeININame")]
        if "CoopDifficultyLevel" in mode.section and not mode.is_for(difficulty):
            notices.append(f"The client has no mode of this map for {difficulty}, so it is played as {mode.name}.")
    files = {name: mod.map_code(name) for name in names if name}
    for name, file in files.items():
        if file:
            notices.append(f"{client.code_folder}/{name} is laid over the map, as the client does.")
        elif name in promised:
            notices.append(f"The client lays {client.code_folder}/{name} over this map, but that file is missing.")
    return MapCode(tuple(filter(None, files.values())), tuple(notices))


def seat_players(scenario: Scenario, lobby: Lobby) -> tuple[Seat, ...]:
    """Return a seat for each start position that is in play. An engine without such houses has none."""
    starts = _start_positions(scenario)
    if not starts:
        return ()
    usual = min(open_countries(scenario, lobby), default=None) if lobby.barred_countries() else None
    unchosen = [usual] * _count_humans(scenario, lobby, len(free_starts(lobby, starts)))
    seats = take_seats(lobby, starts, chosen_countries(scenario) or unchosen)
    return tuple(seat for seat in seats if 0 <= seat.position < len(scenario.profile.starts.names))


def _count_humans(scenario: Scenario, lobby: Lobby, room: int) -> int:
    """Unless a number is asked for, a co-op map is full, and any other has as few humans as it can take."""
    if isinstance(scenario.players, int):
        return scenario.players
    if lobby.is_coop:
        return lobby.most_humans if 0 < lobby.most_humans < room else room
    return min(max(scenario.basic.section.get_int("MinPlayer", 1), 1), max(room - 1, 1))


def check_players(scenario: Scenario) -> None:
    """Raise `InputError` if the map has no room for the players that were asked for."""
    players, lobby = scenario.players, scenario.lobby
    if players is None:
        return
    count = players if isinstance(players, int) else len(players)
    room = len(free_starts(lobby, _start_positions(scenario))) if lobby else 0
    if not 1 <= count <= max(room, 1):
        cause = f"has {room} start positions for engine {scenario.engine.name}, so it can't take {count} players"
        raise InputError(scenario.path, cause)
    chosen_countries(scenario)


def seating_notices(scenario: Scenario) -> Iterator[str]:
    """Yield what the user should know where the players are not those that the map asks for."""
    if scenario.lobby:
        for number in sorted(scenario.lobby.barred_countries().intersection(chosen_countries(scenario))):
            yield f"The lobby does not let a human play {scenario.rules.countries.at(number)} on this map."
    elif scenario.basic.player and scenario.player and not scenario.house(scenario.basic.player):
        yield f"Player={scenario.basic.player} is not a house in play, so {scenario.player.name} is the player."


def chosen_countries(scenario: Scenario) -> list[int]:
    """Return the number of each human's country, if the players were given so."""
    names = () if scenario.players is None or isinstance(scenario.players, int) else scenario.players
    numbers = []
    for name in names:
        if (number := scenario.rules.countries.index(name)) is None:
            raise InputError(scenario.path, f"its rules have no house {name!r} for a player to play")
        numbers.append(number)
    return numbers


def open_countries(scenario: Scenario, lobby: Lobby) -> set[int]:
    """Return the numbers of the countries that a human can choose in the lobby."""
    rules = scenario.rules
    offered = {number for number, name in enumerate(rules.countries) if rules.section(name).get_bool("Multiplay")}
    return (offered or set(range(len(rules.countries)))) - lobby.barred_countries()


def _start_positions(scenario: Scenario) -> list[int]:
    """A start position counts if its waypoint is placed, or if it owns something."""
    if not scenario.engine.quirks.spawn_houses:
        return []
    starts = scenario.profile.starts
    owners = {item.owner for item in scenario.objects} | {trigger.owner for trigger in scenario.triggers.values()}
    named = {starts.position(owner) for owner in owners | {team.house or "" for team in scenario.teams.values()}}
    return [position for position in range(len(starts.names)) if position in named or position in scenario.waypoints]
