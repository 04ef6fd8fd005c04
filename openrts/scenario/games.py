"""These functions tell which game a map is for: by the engine that was named, by its folder, or else by its signs."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from openrts.formats.errors import InputError
from openrts.formats.ini import Ini, IniFile
from openrts.scenario.detection import engine_needed, house_numbers
from openrts.scenario.engines import all_editions, earliest_engine, engines_of
from openrts.scenario.profile import GameProfile, all_profiles
from openrts.scenario.rules import Registry, stand_in_countries
from openrts.scenario.scripting import read_triggers
from openrts.scenario.signs import SURE, Sign, Signs

_LEAST_DOUBT = 5  # the weight by which another game's signs must lead before the user is told of them


class Guess(NamedTuple):
    profile: GameProfile
    reason: str  # what in the map shows it, as a clause. It is empty where there was no choice


def tell_game(ini: Ini, rules: Sequence[IniFile], offered: Sequence[GameProfile]) -> Guess:
    """Choose among the games that a folder or an engine offers. Raise `InputError` if the map is surely another's."""
    signs = Signs(Ini((*rules, *ini.files)))
    games = [game for game in all_profiles() if any(each.name == game.name for each in offered)]
    _refuse_other_games(ini, games)
    shown = {game: _signs_of(game, signs) if len(games) > 1 else [] for game in games}
    game = max(games, key=lambda each: _weight(shown[each]))
    editions = [each for each in offered if each.name == game.name]
    if len(editions) > 1:
        return _tell_edition(ini, signs, editions[0], editions[-1])
    return Guess(editions[0], f"it has {shown[game][0].words}" if shown[game] and game is not games[0] else "")


def doubt_of(ini: Ini, profile: GameProfile, countries: Iterable[str]) -> Guess | None:
    """Return another game or edition that the map fits better. `countries` are those of the rules that it got."""
    if not profile.country_key:
        return None  # the games with countries leave sure signs, and a map with one of those was refused
    signs = Signs(ini)
    own = _weight(_signs_of(profile, signs))
    for other in all_editions():
        if other.name != profile.name:
            if _weight(theirs := _signs_of(other, signs)) >= own + _LEAST_DOUBT:
                return Guess(other, f"it has {theirs[0].words}")
        elif other is not profile:
            if other.edition and (sure := signs.listed_in(other.table("game.ini"), "EditionSigns", SURE)):
                return Guess(other, f"it has {sure[0].words}")
            if 2 * _misfits(ini, other, stand_in_countries(other, ini)) < _misfits(ini, profile, countries) - 1:
                return Guess(other, "its house numbers fit that game's countries")
    return None


def _refuse_other_games(ini: Ini, games: Sequence[GameProfile]) -> None:
    signs = Signs(ini)
    for other in all_profiles():
        sure = [] if other in games else _signs_of(other, signs, SURE)
        if sure and not any(_signs_of(game, signs, SURE) for game in games):
            titles = " or ".join(each.title for each in all_editions() if each.name == other.name)
            cause = f"is a {titles} map, since it has {sure[0].words}, but the game folder or engine is"
            raise InputError(_path(ini), f"{cause} {games[0].title}'s. Name its own with --game or --engine")


def _tell_edition(ini: Ini, signs: Signs, base: GameProfile, later: GameProfile) -> Guess:
    """An editor that knows both leaves the later one's marks on the earlier one's maps, so those count least."""
    shown = signs.listed_in(later.table("game.ini"), "EditionSigns")
    if shown and shown[0].weight >= SURE:
        return Guess(later, f"it has {shown[0].words}")
    first, triggers = next(engines_of(base)), read_triggers(ini, later.codec)
    lack = Guess(later, f"it uses what {base.title} lacks")
    events = {event.number for trigger in triggers.values() for event in trigger.events}
    actions = {action.number for trigger in triggers.values() for action in trigger.actions}
    if earliest_engine(base, events, actions).profile is not base:
        return lack
    misfits = {each: _misfits(ini, each, stand_in_countries(each, ini)) for each in (base, later)}
    if misfits[base] != misfits[later]:
        return Guess(min(misfits, key=misfits.__getitem__), "its house numbers fit that game's countries")
    if engine_needed(first, ini, triggers).profile is not base:  # such as a waypoint, which may be a leftover
        return lack
    if shown:
        return Guess(later, f"it has {shown[0].words}")
    return Guess(base, f"it has nothing that only {later.title} has")


def _misfits(ini: Ini, profile: GameProfile, known: Iterable[str]) -> int:
    """Count the house parameters that name no house of a mission, if the rules have these countries."""
    countries = Registry([*known, *(row.value for row in ini.section(profile.country_list))])
    if not ini.section(profile.country_list):
        return 0
    houses = (ini.section(row.value) for row in ini.section("Houses"))
    in_play = {countries.index(house.get_str(profile.country_key or "", house.name)) for house in houses}
    numbers = house_numbers(profile, read_triggers(ini, profile.codec).values())
    return sum(0 <= number <= len(countries) and number not in in_play for _, number in numbers)


def _signs_of(game: GameProfile, signs: Signs, least_weight: int = 0) -> list[Sign]:
    return signs.listed_in(game.table("game.ini"), "Signs", least_weight)


def _weight(signs: Iterable[Sign]) -> int:
    return sum(sign.weight for sign in signs)


def _path(ini: Ini) -> Path:
    return ini.files[-1].path
