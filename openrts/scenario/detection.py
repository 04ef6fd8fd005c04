"""These functions find a map's game folder, and work out which engine the map needs and how it is played."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

from openrts.formats.directives import directives_in
from openrts.formats.gamefolder import GameFolder, find_game_folder, open_game_folder
from openrts.formats.ini import Ini, IniFile
from openrts.formats.mix import Extent
from openrts.formats.values import optional_name
from openrts.scenario.engines import (
    DEFAULT_ENGINE,
    Engine,
    all_editions,
    earliest_engine,
    engines_of,
    literal_prefixes,
    load_engine,
)
from openrts.scenario.lobby import Lobby
from openrts.scenario.mod import Mod
from openrts.scenario.profile import GameProfile
from openrts.scenario.records import Kind
from openrts.scenario.scripting import Action, Event, Trigger
from openrts.scenario.specs import Category, all_specs
from openrts.scenario.teams import Roster
from openrts.scenario.world import CURRENT_FORMAT, read_waypoints


def find_mod(map_path: Path, engine: Engine | None = None, encoding: str | None = None) -> Mod | None:
    """Return the nearest game folder above a map."""
    return next(reversed(find_mods(map_path, engine, encoding)), None)


def open_mods(path: Path, engine: Engine | None = None, encoding: str | None = None) -> list[Mod]:
    """Open a game folder once for each game whose rules it has, since one folder may hold a game and its edition."""
    profiles = offered_by(engine)
    return _mods_in(open_game_folder(path, [each.layout for each in profiles]), profiles, encoding)


def find_mods(map_path: Path, engine: Engine | None = None, encoding: str | None = None) -> list[Mod]:
    profiles = offered_by(engine)
    folder = find_game_folder(map_path, [each.layout for each in profiles])
    return _mods_in(folder, profiles, encoding) if folder else []


def mods_that_list(map_path: Path, mods: list[Mod]) -> list[Mod]:
    """Where a folder holds several editions, its lists may say which one plays a map. The client starts the latest."""
    if len(mods) == 1:
        return mods
    as_mission = [mod for mod in mods if mod.is_mission(map_path)]
    return as_mission or [mod for mod in mods[-1:] if mod.lobby_of(map_path)] or mods


def offered_by(engine: Engine | None) -> Sequence[GameProfile]:
    return (engine.profile,) if engine else all_editions()


def _mods_in(folder: GameFolder, profiles: Sequence[GameProfile], encoding: str | None) -> list[Mod]:
    """Two games call their rules by one name, so the name of the list of countries in them tells whose they are."""
    found: list[Mod] = []
    sure: list[Mod] = []
    for profile in profiles:
        if sure and profile.name != sure[0].profile.name:
            continue
        if (laid_out := folder.in_layout(profile.layout)).looks_like_a_game():
            found.append(mod := Mod(profile, laid_out, encoding))
            if len(profiles) > 1 and _lists_countries(mod):
                sure.append(mod)
    found = [mod for mod in found if not sure or mod.profile.name == sure[0].profile.name]
    return found or [Mod(profiles[0], folder, encoding)]


def _lists_countries(mod: Mod) -> bool:
    rules = mod.find(mod.file_name("Rules") or "")
    return rules is not None and _has_section(rules, mod.profile.country_list)


@lru_cache(maxsize=16)
def _has_section(file: Extent, name: str) -> bool:
    header, text = re.compile(re.escape(f"[{name}]").encode()), file.read()
    return any(
        not text[text.rfind(b"\n", 0, each.start()) + 1 : each.start()].strip() for each in header.finditer(text)
    )


def engine_of(mod: Mod | None) -> Engine:
    """Return the engine that a game folder shows by its files or by the directives in its rules, or else the first."""
    if mod is None:
        return load_engine(DEFAULT_ENGINE)
    engine = load_engine(mod.engine_mark[1]) if mod.engine_mark else next(engines_of(mod.profile))
    while mod.profile.has_directives and (rules := mod.ini(mod.file_name("Rules") or "", engine.dialect)):
        needed = earliest_engine(mod.profile, built_on=engine, needs=_directive_needs([rules]))
        if needed is engine or needed.profile is not mod.profile:
            break
        engine = needed  # it reads the included files, which may need more
    return engine


def engine_needed(least: Engine, ini: Ini, triggers: dict[str, Trigger], rules: Sequence[IniFile] = ()) -> Engine:
    """Return the earliest engine that has all that the map uses, among `least` and those that are built on it."""
    profile, quirks = least.profile, least.quirks
    events = [event for trigger in triggers.values() for event in trigger.events]
    actions = [action for trigger in triggers.values() for action in trigger.actions]
    knows_starts = quirks.spawn_houses and quirks.events_know_start_positions
    numbered = () if knows_starts else house_numbers(profile, triggers.values())
    by_start = [item for item, number in numbered if profile.starts.name_at(number)]
    spawn_houses = not quirks.spawn_houses and bool(
        by_start or _starts_among(profile, ini, _owners(ini) | _first_fields(ini, "Triggers"))
    )
    needs = _directive_needs((*rules, *ini.files)) if profile.has_directives else []
    if any(isinstance(item, Event) for item in by_start):
        needs.append(lambda engine: engine.quirks.events_know_start_positions)
    if prefixes := _literal_prefixes_in(least, actions):
        needs.append(lambda engine: engine.literal_prefix in prefixes)
    steps_differ = any(spec.number not in least.steps for spec in all_specs("step", profile.name))
    scripts = Roster(ini).scripts.values() if steps_differ else ()
    return earliest_engine(
        profile,
        {event.number for event in events},
        {action.number for action in actions},
        steps={step.number for script in scripts for step in script.steps},
        spawn_houses=spawn_houses,
        waypoints=read_waypoints(ini, CURRENT_FORMAT),
        built_on=least,
        needs=needs,
    )


def _literal_prefixes_in(least: Engine, actions: Sequence[Action]) -> set[str]:
    """Return the prefixes of later engines with which the map's labels begin."""
    return {
        prefix
        for prefix in literal_prefixes(least.profile) - {least.literal_prefix}
        if any(action.text.startswith(prefix) for action in actions)
    }


def _directive_needs(files: Iterable[IniFile]) -> list[Callable[[Engine], bool]]:
    used = {directive for file in files for part in file.parts for directive in directives_in(part)}
    return [lambda engine: used <= engine.directives] if used else []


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


def house_numbers(profile: GameProfile, triggers: Iterable[Trigger]) -> Iterator[tuple[Event | Action, int]]:
    """Yield each event and action that names a house by its country's number on some engine, with that number."""
    events, actions = _taking_a_house(profile.name, "event"), _taking_a_house(profile.name, "action")
    for trigger in triggers:
        yield from ((event, event.value) for event in trigger.events if event.number in events)
        yield from ((action, action.value) for action in trigger.actions if action.number in actions)


@cache
def _taking_a_house(game: str, category: Category) -> frozenset[int]:
    return frozenset(
        spec.number
        for spec in all_specs(category, game)
        if any(each.kind in ("house", "any_house") and each.field == "1" for each in spec.parameters)
    )
