"""These functions work out which game a map is for, which of that game's engines, and how it is played."""

from collections.abc import Iterable
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.gamefolder import FolderLayout, find_game_folder, open_game_folder
from openrts.formats.ini import Ini
from openrts.formats.values import optional_name
from openrts.scenario.engines import (
    DEFAULT_ENGINE,
    ENGINE_NAMES,
    Engine,
    earliest_engine,
    engines_of,
    load_engine,
    profile_of,
)
from openrts.scenario.lobby import Lobby
from openrts.scenario.mod import Mod
from openrts.scenario.profile import GameProfile
from openrts.scenario.records import Kind
from openrts.scenario.scripting import Action, Event, Trigger
from openrts.scenario.specs import Category, all_specs
from openrts.scenario.world import CURRENT_FORMAT, read_waypoints


def open_mod(path: Path, engine: Engine | None = None, encoding: str | None = None) -> Mod:
    """Open a game folder as one of the engine's game, or else of the first game whose rules it has."""
    profiles = _profiles(engine)
    folder = open_game_folder(path, tuple(profiles))
    return Mod(profiles[folder.layout], folder, encoding)


def find_mod(map_path: Path, engine: Engine | None = None, encoding: str | None = None) -> Mod | None:
    """Return the nearest game folder above a map."""
    profiles = _profiles(engine)
    folder = find_game_folder(map_path, tuple(profiles))
    return Mod(profiles[folder.layout], folder, encoding) if folder else None


def _profiles(engine: Engine | None) -> dict[FolderLayout, GameProfile]:
    return {profile.layout: profile for profile in ((engine.profile,) if engine else map(profile_of, ENGINE_NAMES))}


def engine_of(mod: Mod | None) -> Engine:
    """Return the engine that a game folder shows, or else its game's first."""
    if mod is None:
        return load_engine(DEFAULT_ENGINE)
    return load_engine(mod.engine_mark[1]) if mod.engine_mark else next(engines_of(mod.profile))


def refuse_unknown_games(ini: Ini, path: Path) -> None:
    """Raise `InputError` for a map with the marks that only the editors of Red Alert 2 leave."""
    houses = {row.value for row in ini.section("Houses")}
    if (
        "Countries" in ini
        or (
            "NumberStartingPoints" in ini.section("Header")
            and ini.section("Map").get_str("Theater").upper() in ("URBAN", "NEWURBAN", "LUNAR")
        )
        or any("Country" in ini.section(house) for house in houses)
        or {"Americans", "Russians"} <= houses
    ):
        raise InputError(path, "is a Red Alert 2 or Yuri's Revenge map, and openrts reads only Tiberian Sun's")


def engine_needed(least: Engine, ini: Ini, triggers: dict[str, Trigger]) -> Engine:
    """Return the earliest engine that has all that the map uses, among `least` and those that are built on it."""
    profile = least.profile
    events = [event for trigger in triggers.values() for event in trigger.events]
    actions = [action for trigger in triggers.values() for action in trigger.actions]
    spawn_houses = not least.quirks.spawn_houses and (
        bool(_starts_among(profile, ini, _owners(ini) | _first_fields(ini, "Triggers")))
        or _numbers_a_spawn_house(profile, "event", events)
        or _numbers_a_spawn_house(profile, "action", actions)
    )
    return earliest_engine(
        profile,
        {event.number for event in events},
        {action.number for action in actions},
        spawn_houses=spawn_houses,
        waypoints=read_waypoints(ini, CURRENT_FORMAT),
        built_on=least,
    )


def why_multiplayer(profile: GameProfile, ini: Ini, mod: Mod | None) -> str | None:
    """Say what shows that a map is played from a lobby. Return None for a mission.

    Editors leave `GameMode`, `MultiplayerOnly` and stray objects of start positions behind, so a list counts for more.
    """
    basic, path = ini.section("Basic"), ini.files[-1].path
    player = optional_name(basic.get_str("Player"))
    if mod and mod.is_mission(path):
        return None
    if mod and (lobby := mod.lobby_of(path)) and lobby.row:
        return f"{lobby.row.file.name} lists it"
    for key in ("MultiplayerOnly", "IsCoopMission"):
        if basic.get_bool(key):
            return f"it has {key}={basic.get_str(key)}"
    owners = _owners(ini)
    starts = _starts_among(profile, ini, owners)
    if player is None:
        is_unmarked = "MultiplayerOnly" not in basic and "Player" not in basic
        return "it names no player" if is_unmarked or "MaxPlayer" in basic or starts else None
    if _starts_among(profile, ini, {player}):
        return "that is a start position"
    if len(starts) > 1 and player.lower() not in map(str.lower, owners):
        return "that house has no object or team, while several start positions have"
    return None


def uses_expansion(ini: Ini, mod: Mod | None, lobby: Lobby | None) -> bool:
    """Tell whether the map asks for the expansion, or the client starts it with the expansion on."""
    if ini.section("Basic").get_int("RequiredAddOn") == 1:
        return True
    if mod is None:
        return False
    if campaign := mod.campaign_begun_by(ini.files[-1].path):
        return campaign.needs_expansion
    for option in mod.profile.client.expansion_options:
        if lobby and option in lobby.forced_options:
            return lobby.forced_options.get_bool(option)
    return mod.has_own_expansion


def _first_fields(ini: Ini, section: str) -> set[str]:
    return {row.value.partition(",")[0] for row in ini.section(section)}


def _owners(ini: Ini) -> set[str]:
    """Return the houses that have objects or teams, as written."""
    teams = {ini.section(row.value).get_str("House") for row in ini.section("TeamTypes")}
    return teams.union(*(_first_fields(ini, kind) for kind in Kind))


def _starts_among(profile: GameProfile, ini: Ini, names: set[str]) -> set[int]:
    """Return the start positions that these names stand for. A mission may give such a name to a house of its own."""
    basic = ini.section("Basic")
    may_be_mission = "Player" in basic and not basic.get_bool("MultiplayerOnly")
    declared = {row.value.lower() for row in ini.section("Houses")} if may_be_mission else set()
    positions = (profile.starts.position(name) for name in names if name.lower() not in declared)
    return {position for position in positions if position is not None}


def _numbers_a_spawn_house(profile: GameProfile, category: Category, items: Iterable[Event | Action]) -> bool:
    suspects = {item.number for item in items if profile.starts.name_at(item.value)}
    return any(
        spec.number in suspects and any(p.kind in ("house", "any_house") and p.field == "1" for p in spec.parameters)
        for spec in all_specs(category, profile.name)
    )
