"""From a path to a `Scenario`: finding the game, reading the map and choosing the engine."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.mapfile import read_map
from openrts.formats.settings import Settings, find_settings, read_settings
from openrts.scenario.detection import engine_needed, find_game, has_spawn_owner, refuse_unknown_games
from openrts.scenario.engines import Engine, engines_of, load_engine
from openrts.scenario.gamedata import GameData
from openrts.scenario.scenario import Scenario
from openrts.scenario.scripting import read_triggers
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
    named = _engine_named(path, engine) if engine else None
    profile, folder = find_game(path, None if game is None else Path(game), named)
    game_path = folder.path if folder else None
    chosen = named or next(engines_of(profile))
    ini = read_map(path, game_path, encoding, chosen.dialect)
    if profile.country_key is None:
        refuse_unknown_games(ini, path)
    triggers = read_triggers(ini, profile.codec)
    notices = []
    if named is None and (needed := engine_needed(profile, ini, triggers)) is not chosen:
        notices.append(f"The map uses what the original game lacks, so it is read as --engine {needed.name}.")
        if needed.dialect != chosen.dialect:
            ini = read_map(path, game_path, encoding, needed.dialect)
            triggers = read_triggers(ini, profile.codec)
        chosen = needed
    basic = read_basic(ini, profile.default_theater)
    if not basic.multiplayer and "GameMode" in basic.section and has_spawn_owner(profile, ini):
        basic = replace(basic, multiplayer=True)  # a co-op map that was begun as a mission
    data = GameData(chosen, folder, rule_files, encoding, basic.firestorm)
    if data.stand_in:
        notices.append(_STAND_IN)
    given = Settings(Path(game) if game else None, tuple(rule_files), named.name if named else None, encoding)
    scenario = Scenario(path, ini, basic, triggers, data, chosen, given, notices)
    if verify_packs:
        scenario.verify_packs()
    return scenario


def load_settings(file: Path) -> Settings:
    """As `read_settings`, with an unknown engine laid at this file's door and not at a map's."""
    settings = read_settings(file)
    if settings.engine:
        _engine_named(file, settings.engine)
    return settings


def _engine_named(path: Path, engine: str | Engine) -> Engine:
    try:
        return engine if isinstance(engine, Engine) else load_engine(engine)
    except ValueError as error:
        raise InputError(path, str(error)) from None
