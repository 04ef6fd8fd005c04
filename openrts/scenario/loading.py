"""Loading finds a map's game, reads the map, chooses its engine and makes a `Scenario` of it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from os import PathLike
from pathlib import Path

from openrts.english import listed
from openrts.formats.errors import InputError
from openrts.formats.ini import Dialect, Ini
from openrts.formats.mapfile import read_map
from openrts.formats.settings import Settings, find_settings, read_settings
from openrts.scenario.detection import (
    engine_needed,
    engine_of,
    find_mods,
    mods_that_list,
    offered_by,
    open_mods,
    uses_expansion,
    why_multiplayer,
)
from openrts.scenario.engines import Engine, engines_of, load_engine
from openrts.scenario.gamedata import GameData, read_rules
from openrts.scenario.games import doubt_of, tell_game
from openrts.scenario.lobby import Lobby, read_own_lobby
from openrts.scenario.mod import Mod, with_includes
from openrts.scenario.rules import Rules
from openrts.scenario.scenario import Reading, Scenario
from openrts.scenario.scripting import Trigger, read_triggers
from openrts.scenario.world import read_basic

_STAND_IN = "No game folder was found, so stand-in rules serve. Name one with --game for real strengths and speeds."
_GUESS = (
    "The map is read as one of {title}, since {reason}. That is a guess, and the wrong game shifts the house numbers. "
    "Name the right one with --engine."
)
_DOUBT = (
    "The map is read with the rules of {own}, but it seems to be for {other}, since {reason}. "
    "Name its own game with --game or --engine."
)
_FOR_A_MOD = (
    "The stock game lacks {countries}, so the map is for a mod, and which house a number means is not known. "
    "Name the mod with --game or --rules."
)


def load_scenario(
    path: str | PathLike[str],
    *,
    game: str | PathLike[str] | None = None,
    rules: Iterable[str | PathLike[str]] = (),
    engine: str | Engine | None = None,
    encoding: str | None = None,
    settings: Settings | None = None,
    verify_packs: bool = True,
    mods: Sequence[Mod] | None = None,
) -> Scenario:
    """Read a map. Raises `InputError`, which reads as one line, if it or a file that it needs can't be used.

    `game` is a game or mod folder; by default, the nearest above the map. `rules` are files laid over the game's
    rules in order; with no game they replace the stand-in rules. `engine` is by default the one that the game folder
    shows, or the earliest that has what the map uses. `encoding` is the code page of lines that are not UTF-8. Any of
    the four that is not given comes from `settings`, by default the nearest `openrts.toml` above the map. Without
    `verify_packs`, a damaged pack raises only when its cells are first needed, so that the rest of such a map can
    still be read. `mods` is the map's game folder as `mods_around` gives it, if that is open already.
    """
    path = Path(path)
    if settings is None:
        settings = load_settings(file) if (file := find_settings(path.parent)) else Settings()
    game, engine, encoding = game or settings.game, engine or settings.engine, encoding or settings.encoding
    rule_files = list(map(Path, rules)) or list(settings.rules)
    named = _engine_named(path, engine) if engine else None
    if mods is None:
        mods = find_mods(path, named, encoding) if game is None else open_mods(Path(game), named, encoding)
    chosen, mod, ini, triggers, notices = _read_with_engine(
        path, mods_that_list(path, list(mods)), named, rule_files, encoding
    )
    profile = chosen.profile
    reason = why_multiplayer(profile, ini, mod)
    lobby = _lobby(ini, mod) if reason else None
    expansion = uses_expansion(ini, mod, lobby)
    basic = read_basic(ini, profile.default_theater, multiplayer=bool(reason), expansion=expansion)
    if reason and basic.player:
        notices.append(f"The map is read as multiplayer in spite of Player={basic.player}, because {reason}.")
    data = GameData(chosen, mod, rule_files, encoding, expansion)
    notices += _doubts(ini, data)
    if data.stand_in:
        notices.append(_STAND_IN)
    given = Settings(Path(game) if game else None, tuple(rule_files), named.name if named else None, encoding)
    scenario = Scenario(Reading(path, ini, basic, triggers, data, chosen, lobby, given, tuple(notices)))
    if verify_packs:
        scenario.verify_packs()
    return scenario


def _read_with_engine(
    path: Path, mods: list[Mod], named: Engine | None, rule_files: list[Path], encoding: str | None
) -> tuple[Engine, Mod | None, Ini, dict[str, Trigger], list[str]]:
    """What a map holds decides its game and engine, and those decide how the map is read, so it may be read again."""
    offered = [mod.profile for mod in mods] or offered_by(named)

    @cache
    def read(dialect: Dialect) -> Ini:
        return read_map(path, mods[0].path if mods else None, encoding, dialect)

    def read_for(engine: Engine) -> tuple[Ini, dict[str, Trigger]]:
        files = (with_includes(file, mod, encoding) for file in read(engine.dialect).files)
        ini = Ini(files) if engine.directives else read(engine.dialect)
        return ini, read_triggers(ini, engine.profile.codec)

    dialect = (named or (engine_of(mods[0]) if mods else load_engine())).dialect
    rules = [] if named else [read_rules(file, encoding, dialect) for file in rule_files]
    guess = tell_game(read(dialect), rules, offered)
    mod = next((mod for mod in mods if mod.profile is guess.profile), None)
    engine = least = named or (engine_of(mod) if mod else next(engines_of(guess.profile)))
    ini, triggers = read_for(engine)
    while not named and (needed := engine_needed(engine, ini, triggers, rules)) is not engine:
        if needed.profile is not least.profile:  # another edition would number the houses otherwise
            break
        was, engine = engine, needed
        if engine.dialect == was.dialect:
            break
        ini, triggers = read_for(engine)  # a file that it includes may need more
    notices = []
    if guess.reason:
        notices.append(_GUESS.format(title=guess.profile.title, reason=guess.reason))
    if not named:
        notices += _engine_notices(engine, least, mod)
    return engine, mod, ini, triggers, notices


def _engine_notices(engine: Engine, least: Engine, mod: Mod | None) -> Iterator[str]:
    shown_by_folder = mod is not None and least is not next(engines_of(mod.profile))
    if engine is not least:
        lacking = least.name if shown_by_folder else "the original game"
        yield f"The map uses what {lacking} lacks, so it is read as --engine {engine.name}."
    elif mod and shown_by_folder:
        is_marked = mod.engine_mark and mod.engine_mark[1] == least.name
        mark = mod.engine_mark[0] if mod.engine_mark and is_marked else "rules with includes or inheritance"
        yield f"The game folder has {mark}, so its maps are read as --engine {engine.name}."


def _doubts(ini: Ini, data: GameData) -> Iterator[str]:
    rules = Rules(data, ini)
    if doubt := doubt_of(ini, data.profile, rules.listed_countries):
        yield _DOUBT.format(own=data.profile.title, other=doubt.profile.title, reason=doubt.reason)
    if rules.foreign_countries:
        yield _FOR_A_MOD.format(countries=listed(rules.foreign_countries))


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
