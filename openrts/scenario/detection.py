"""These functions work out which game a map is for, and then which of that game's engines."""

from collections.abc import Iterable
from pathlib import Path

from openrts.formats import gamefolder
from openrts.formats.errors import InputError
from openrts.formats.gamefolder import GameFolder
from openrts.formats.ini import Ini
from openrts.scenario.engines import Engine, earliest_engine
from openrts.scenario.profile import GameProfile, all_profiles
from openrts.scenario.records import Kind
from openrts.scenario.scripting import Action, Event, Trigger
from openrts.scenario.specs import Category, all_specs


def find_game(
    map_path: Path, game: Path | None = None, engine: Engine | None = None
) -> tuple[GameProfile, GameFolder | None]:
    """Return the game of the engine named, or else of the folder named or found above the map, or else the default."""
    profiles = {each.layout: each for each in ((engine.profile,) if engine else all_profiles())}
    layouts = tuple(profiles)
    folder = gamefolder.open_game_folder(game, layouts) if game else gamefolder.find_game_folder(map_path, layouts)
    return profiles[folder.layout if folder else layouts[0]], folder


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


def engine_needed(profile: GameProfile, ini: Ini, triggers: dict[str, Trigger]) -> Engine:
    """Return the game's earliest engine that has all that the map uses."""
    events = [event for trigger in triggers.values() for event in trigger.events]
    actions = [action for trigger in triggers.values() for action in trigger.actions]
    spawn_houses = (
        has_spawn_owner(profile, ini)
        or _numbers_a_spawn_house(profile, "event", events)
        or _numbers_a_spawn_house(profile, "action", actions)
    )
    return earliest_engine(profile, {e.number for e in events}, {a.number for a in actions}, spawn_houses=spawn_houses)


def has_spawn_owner(profile: GameProfile, ini: Ini) -> bool:
    """Tell whether a start position owns anything. A mission may give such a name to an ordinary house of its own."""
    owners = {row.value.partition(",")[0] for name in (*Kind, "Triggers") for row in ini.section(name)}
    owners |= {ini.section(row.value).get_str("House") for row in ini.section("TeamTypes")}
    is_mission = "Player" in ini.section("Basic") and not ini.section("Basic").get_bool("MultiplayerOnly")
    declared = {row.value.lower() for row in ini.section("Houses")} if is_mission else set()
    return any(profile.starts.position(owner) is not None and owner.lower() not in declared for owner in owners)


def _numbers_a_spawn_house(profile: GameProfile, category: Category, items: Iterable[Event | Action]) -> bool:
    suspects = {item.number for item in items if profile.starts.name_at(item.value)}
    return any(
        spec.number in suspects and any(p.kind in ("house", "any_house") and p.field == "1" for p in spec.parameters)
        for spec in all_specs(category, profile.name)
    )
