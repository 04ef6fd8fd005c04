"""Loading finds a map's game, reads the map, chooses its engine and makes a `Scenario` of it."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.ini import Ini
from openrts.formats.mapfile import read_map
from openrts.formats.settings import Settings, find_settings, read_settings
from openrts.scenario.detection import (
    engine_needed,
    engine_of,
    find_mod,
    open_mod,
    refuse_unknown_games,
    uses_expansion,
    why_multiplayer,
)
from openrts.scenario.engines import Engine, load_engine
from openrts.scenario.gamedata import GameData
from openrts.scenario.lobby import Lobby, read_own_lobby
from openrts.scenario.mod import Mod
from openrts.scenario.scenario import Reading, Scenario
from openrts.scenario.scripting import Trigger, read_triggers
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
    rules in order; with no game they replace the stand-in rules. `engine` is by default the one that the game folder
    shows, or the earliest that has what the map uses. `encoding` is the code page of lines that are not UTF-8. Any of
    the four that is not given comes from `settings`, by default the nearest `openrts.toml` above the map. Without
    `verify_packs`, a damaged pack raises only when its cells are first needed, so that the rest of such a map can
    still be read.
    """
    path = Path(path)
    if settings is None:
        settings = load_settings(file) if (file := find_settings(path.parent)) else Settings()
    game, engine, encoding = game or settings.game, engine or settings.engine, encoding or settings.encoding
    rule_files = list(map(Path, rules)) or list(settings.rules)
    named = _engine_named(path, engine) if engine else None
    mod = find_mod(path, named, encoding) if game is None else open_mod(Path(game), named, encoding)
    chosen, ini, triggers, notices = _read_with_engine(path, mod, named, encoding)
    profile = chosen.profile
    reason = why_multiplayer(profile, ini, mod)
    lobby = _lobby(ini, mod) if reason else None
    expansion = uses_expansion(ini, mod, lobby)
    basic = read_basic(ini, profile.default_theater, multiplayer=bool(reason), expansion=expansion)
    if reason and basic.player:
        notices.append(f"The map is read as multiplayer in spite of Player={basic.player}, because {reason}.")
    data = GameData(chosen, mod, rule_files, encoding, expansion)
    if data.stand_in:
        notices.append(_STAND_IN)
    given = Settings(Path(game) if game else None, tuple(rule_files), named.name if named else None, encoding)
    scenario = Scenario(Reading(path, ini, basic, triggers, data, chosen, lobby, given, tuple(notices)))
    if verify_packs:
        scenario.verify_packs()
    return scenario


def _read_with_engine(
    path: Path, mod: Mod | None, named: Engine | None, encoding: str | None
) -> tuple[Engine, Ini, dict[str, Trigger], list[str]]:
    """What a map uses decides its engine, and the engine decides how the map is read, so it may be read twice."""
    least, game = named or engine_of(mod), mod.path if mod else None
    ini = read_map(path, game, encoding, least.dialect)
    if least.profile.country_key is None:
        refuse_unknown_games(ini, path)
    triggers = read_triggers(ini, least.profile.codec)
    engine = named or engine_needed(least, ini, triggers)
    if engine.dialect != least.dialect:
        ini = read_map(path, game, encoding, engine.dialect)
        triggers = read_triggers(ini, engine.profile.codec)
    notices = []
    if engine is not least:
        lacking = least.name if mod and mod.engine_mark else "the original game"
        notices.append(f"The map uses what {lacking} lacks, so it is read as --engine {engine.name}.")
    elif not named and mod and mod.engine_mark:
        notices.append(f"The game folder has {mod.engine_mark[0]}, so its maps are read as --engine {engine.name}.")
    return engine, ini, triggers, notices


def _lobby(ini: Ini, mod: Mod | None) -> Lobby:
    listed = mod.lobby_of(ini.files[-1].path) if mod else None
    return listed or read_own_lobby(ini, mod.multiplayer_list if mod else None)


def load_settings(file: Path) -> Settings:
    """Read a settings file. An unknown engine is reported as an error of this file, and not of a map."""
    settings = read_settings(file)
    if settings.engine:
        _engine_named(file, settings.engine)
    return settings


def _engine_named(path: Path, engine: str | Engine) -> Engine:
    try:
        return engine if isinstance(engine, Engine) else load_engine(engine)
    except ValueError as error:
        raise InputError(path, str(error)) from None
