"""From a path to a `Scenario`: finding the game, reading the map and choosing the engine."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.gamefolder import find_game_folder, open_game_folder
from openrts.formats.ini import Ini
from openrts.formats.mapfile import read_map
from openrts.formats.settings import Settings, find_settings, read_settings
from openrts.scenario.engines import DEFAULT_ENGINE, Engine, earliest_engine, load_engine
from openrts.scenario.gamedata import GameData
from openrts.scenario.houses import FIRST_SPAWN_NUMBER, SPAWN_HOUSES, spawn_position
from openrts.scenario.records import Kind
from openrts.scenario.scenario import Scenario
from openrts.scenario.scripting import Action, Event, Trigger, read_triggers
from openrts.scenario.specs import Spec, all_specs
from openrts.scenario.world import read_basic

_STAND_IN = "No game folder was found, so stand-in rules serve. Name one with --game for real strengths and speeds."


def load_scenario(
    path: str | PathLike[str],
    *,
    game: str | PathLike[str] | None = None,
    rules: Iterable[str | PathLike[str]] = (),
    engine: str | Engine | None = None,
    encoding: str | None = None,
    settings: Settings | None = None,
    verify_packs: bool = True,
) -> Scenario:
    """Read a map. Raises `InputError`, which reads as one line, if it or a file that it needs can't be used.

    `game` is a game or mod folder; by default, the nearest above the map. `rules` are files laid over the game's
    rules in order; with no game they replace the stand-in rules. `engine` is by default the earliest that has what
    the map uses. `encoding` is the code page of lines that are not UTF-8. Any of the four that is not given comes from
    `settings`, by default the nearest `openrts.toml` above the map. Without `verify_packs`, a damaged pack raises only
    when its cells are first needed, so that the rest of such a map can still be read.
    """
    path = Path(path)
    if settings is None:
        settings = load_settings(file) if (file := find_settings(path.parent)) else Settings()
    game, engine, encoding = game or settings.game, engine or settings.engine, encoding or settings.encoding
    rule_files = list(map(Path, rules)) or list(settings.rules)
    folder = open_game_folder(Path(game)) if game is not None else find_game_folder(path)
    game_path = folder.path if folder else None
    chosen = _engine_named(path, engine)
    ini = read_map(path, game_path, encoding, chosen.dialect)
    triggers = read_triggers(ini)
    notices = []
    if engine is None and (needed := _engine_needed(ini, triggers)) is not chosen:
        notices.append(f"The map uses what the original game lacks, so it is read as --engine {needed.name}.")
        if needed.dialect != chosen.dialect:
            ini = read_map(path, game_path, encoding, needed.dialect)
            triggers = read_triggers(ini)
        chosen = needed
    basic = read_basic(ini)
    if not basic.multiplayer and "GameMode" in basic.section and _has_spawn_owner(ini):
        basic = replace(basic, multiplayer=True)  # a co-op map that was begun as a mission
    data = GameData(folder, rule_files, encoding, chosen.dialect, basic.firestorm)
    if data.stand_in:
        notices.append(_STAND_IN)
    given = Settings(Path(game) if game else None, tuple(rule_files), chosen.name if engine else None, encoding)
    scenario = Scenario(path, ini, basic, triggers, data, chosen, given, notices)
    if verify_packs:
        scenario.verify_packs()
    return scenario


def load_settings(file: Path) -> Settings:
    """As `read_settings`, with an unknown engine laid at this file's door and not at a map's."""
    settings = read_settings(file)
    _engine_named(file, settings.engine)
    return settings


def _engine_named(path: Path, engine: str | Engine | None) -> Engine:
    try:
        return engine if isinstance(engine, Engine) else load_engine(engine or DEFAULT_ENGINE)
    except ValueError as error:
        raise InputError(path, str(error)) from None


def _engine_needed(ini: Ini, triggers: dict[str, Trigger]) -> Engine:
    events = [event for trigger in triggers.values() for event in trigger.events]
    actions = [action for trigger in triggers.values() for action in trigger.actions]
    spawn_houses = (
        _has_spawn_owner(ini)
        or _numbers_a_spawn_house(events, all_specs("event"))
        or _numbers_a_spawn_house(actions, all_specs("action"))
    )
    return earliest_engine({e.number for e in events}, {a.number for a in actions}, spawn_houses=spawn_houses)


def _has_spawn_owner(ini: Ini) -> bool:
    owners = {row.value.partition(",")[0] for name in (*Kind, "Triggers") for row in ini.section(name)}
    owners |= {ini.section(row.value).get_str("House") for row in ini.section("TeamTypes")}
    declared = {row.value.lower() for row in ini.section("Houses")}
    is_mission = "Player" in ini.section("Basic") and not ini.section("Basic").get_bool("MultiplayerOnly")
    return any(spawn_position(owner) is not None and not (is_mission and owner.lower() in declared) for owner in owners)


def _numbers_a_spawn_house(items: Iterable[Event | Action], specs: Iterable[Spec]) -> bool:
    spawn_numbers = range(FIRST_SPAWN_NUMBER, FIRST_SPAWN_NUMBER + len(SPAWN_HOUSES))
    suspects = {item.number for item in items if item.value in spawn_numbers}
    return any(
        spec.number in suspects and any(p.kind in ("house", "any_house") and p.field == "1" for p in spec.parameters)
        for spec in specs
    )
