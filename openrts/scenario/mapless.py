"""These functions read a game folder's own files, where there is no map to read them for."""

from collections.abc import Sequence
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.ini import Ini, IniFile
from openrts.formats.settings import Settings, find_settings
from openrts.scenario.detection import engine_of, find_mods, open_mods
from openrts.scenario.engines import Engine, load_engine
from openrts.scenario.gamedata import GameData
from openrts.scenario.loading import load_settings
from openrts.scenario.lobby import read_own_lobby
from openrts.scenario.mod import Mod
from openrts.scenario.records import Variable
from openrts.scenario.scenario import Reading, Scenario
from openrts.scenario.scripting import read_triggers
from openrts.scenario.world import read_basic, read_variables

_NO_GROUND = "[Map]\nSize=0,0,1,1\n"


def mod_around(path: Path, settings: Settings) -> Mod | None:
    """Return the game folder that a map at this path is read with, as the latest edition that it holds."""
    return next(reversed(mods_around(path, settings)), None)


def mods_around(path: Path, settings: Settings) -> list[Mod]:
    """Return that folder once for each edition whose rules it has."""
    try:
        engine = load_engine(settings.engine) if settings.engine else None
    except ValueError as error:
        raise InputError(path, str(error)) from None
    if settings.game:
        return open_mods(settings.game, engine, settings.encoding)
    return find_mods(path, engine, settings.encoding)


def mod_of_folder(folder: Path, settings: Settings) -> Mod | None:
    """Return the game folder that the maps in a folder are read with, which may be that folder itself."""
    return mod_around(folder / "any.map", settings)


def settings_in(folder: Path, overrides: Settings) -> Settings:
    """Return the settings that hold in a folder: those of the nearest `openrts.toml`, with `overrides` on top."""
    return (load_settings(file) if (file := find_settings(folder)) else Settings()).overridden_by(overrides)


def engine_in(folder: Path) -> Engine:
    """Return the engine that a folder's settings name, or that the game folder around it shows."""
    settings = settings_in(folder, Settings())
    return engine_for(mod_of_folder(folder, settings), settings)


def engine_for(mod: Mod | None, settings: Settings) -> Engine:
    return load_engine(settings.engine) if settings.engine else engine_of(mod)


def game_data(mod: Mod, settings: Settings, *, expansion: bool = False) -> GameData:
    return GameData(engine_for(mod, settings), mod, settings.rules, settings.encoding, expansion)


def global_names(data: GameData) -> dict[int, Variable]:
    return read_variables(Ini(data.rules).section("VariableNames"))


def read_as_map(files: Sequence[IniFile], data: GameData, engine: Engine) -> Scenario:
    """Return the teams and triggers of some files as those of a multiplayer map with nothing on it.

    Their AI triggers are switched on, as those of the game's own files are.
    """
    switches = "".join(f"{row.key}=yes\n" for row in Ini(files).section("AITriggerTypes"))
    ini = Ini([IniFile(Path(), f"{_NO_GROUND}[AITriggerTypesEnable]\n{switches}"), *files])
    basic = read_basic(ini, engine.profile.default_theater, multiplayer=True, expansion=False)
    triggers, lobby = read_triggers(ini, engine.profile.codec), read_own_lobby(ini, None)
    return Scenario(Reading(files[-1].path, ini, basic, triggers, data, engine, lobby, Settings(), ()))
