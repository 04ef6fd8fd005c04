"""An engine is a table: its event, action and step numbers, and its named quirks."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Any, Literal

from openrts.formats.ini import Dialect
from openrts.scenario.profile import GameProfile, all_profiles, load_profile, numbered_names
from openrts.scenario.specs import CATEGORIES, Category, Parameter, Spec, all_specs, parent_game, spec_sections

__all__ = ["DEFAULT_ENGINE", "ENGINE_NAMES", "Engine", "Parameter", "Quirks", "Spec", "earliest_engine", "load_engine"]

_ENGINES = {each.name: (game, each) for game in all_profiles() for each in spec_sections("engines.ini", game.name)}
ENGINE_NAMES = tuple(_ENGINES)
DEFAULT_ENGINE = ENGINE_NAMES[0]
_WORDS = {"yes": True, "no": False, "none": None}


@dataclass(frozen=True, slots=True)
class Quirks:
    """These are the values that a game's quirks.ini gives for one engine."""

    honours_difficulty_flags: bool
    enabling_restarts_countdown: bool
    absent_house_crashes: bool
    unlisted_team_crashes: bool
    homeless_team_crashes: bool
    drops_trigger_of_absent_owner: bool
    destroys_at_once: bool
    destroying_last_trigger_crashes: bool
    waking_empty_group_crashes: bool
    stray_event_value_crashes: bool
    dark_superweapon_crashes: bool
    storm_crashes_jumpjets: bool
    unknown_weapon_crashes: bool
    small_shake_crashes: bool
    sides_in_multiplayer: Literal["crash", "skipped", "kept"]
    crossing_cell_hides_column: bool
    rows_end_on_shared_cell: bool
    berserk_step_stalls: bool
    building_steps_take_any_foe: bool
    ambush_breaks_on_discovery: bool
    reads_event_settings: bool
    narrow_step_cells: bool
    merges_repeated_sections: bool
    spawn_houses: bool
    events_know_start_positions: bool
    empty_start_satisfies_events: bool
    entrant_house: int | None
    honours_dont_score: bool
    has_disabling_weapons: bool
    integer_variables: bool  # only describes: no other engine has an action that stores more than 1
    only_declared_variables: bool
    variable_count: int
    global_count: int
    waypoint_count: int
    waypoint_letters: int
    longest_line: int | None
    # These only describe what every engine does.
    unknown_event: Literal["satisfied"]
    unknown_action: Literal["ignored"]
    unknown_step: Literal["stalls"]

    def variable_limit(self, scope: str) -> int:
        """Return how many variables there are in a scope, which is "local" or "global"."""
        return self.global_count if scope == "global" else self.variable_count


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Engine:
    name: str
    title: str
    profile: GameProfile
    events: Mapping[int, Spec]
    actions: Mapping[int, Spec]
    steps: Mapping[int, Spec]
    quirks: Quirks
    directives: frozenset[str]  # the comments of ini_specs/ra/engines.ini explain this and the rest
    more_strings: tuple[str, ...]
    literal_prefix: str
    extension: str
    longest: Mapping[str, int]

    def __repr__(self) -> str:
        return f"<Engine {self.name}>"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return load_engine, (self.name,)  # worker processes and deep copies share the tables

    @property
    def dialect(self) -> Dialect:
        quirks = self.quirks
        return Dialect(quirks.merges_repeated_sections, quirks.longest_line, self.directives, quirks.waypoint_letters)

    @property
    def parent(self) -> "Engine | None":
        return load_engine(name) if (name := _ENGINES[self.name][1].get_str("Inherits")) else None

    def table(self, category: Category) -> Mapping[int, Spec]:
        return {"event": self.events, "action": self.actions, "step": self.steps}[category]


@cache
def load_engine(name: str = DEFAULT_ENGINE) -> Engine:
    """The engine of that name, which must be one of `ENGINE_NAMES`."""
    if name not in _ENGINES:
        raise ValueError(f"there is no engine {name!r}; there are {', '.join(ENGINE_NAMES)}")
    section, profile, lineage = _ENGINES[name][1], profile_of(name), _lineage(name)
    return Engine(
        name=name,
        title=section.get_str("Title"),
        profile=profile,
        events=_table(all_specs("event", profile.name), lineage),
        actions=_table(all_specs("action", profile.name), lineage),
        steps=_table(all_specs("step", profile.name), lineage),
        quirks=Quirks(**_quirk_values(profile.name, lineage)),
        directives=frozenset(_inherited(name, "Directives")),
        more_strings=numbered_names(_inherited(name, "MoreStrings"), range(100)),
        literal_prefix="".join(_inherited(name, "LiteralPrefix")[-1:]),
        extension=section.get_str("Extension"),
        longest={kind: int(most) for kind, most in map(str.split, _inherited(name, "Longest"))},
    )


def profile_of(engine: str) -> GameProfile:
    """Return the profile of an engine's game and edition, without the cost of reading the engine's tables."""
    return load_profile(_ENGINES[engine][0].name, *_inherited(engine, "Edition")[-1:])


@cache
def all_editions() -> tuple[GameProfile, ...]:
    """Return the profile of every game and of each of its editions, in the order of their engines."""
    return tuple(dict.fromkeys(map(profile_of, ENGINE_NAMES)))


def engines_of(profile: GameProfile) -> Iterator[Engine]:
    """Yield the engines that read a game's or an edition's files, the earliest first."""
    return (load_engine(name) for name in ENGINE_NAMES if profile_of(name) is profile)


def literal_prefixes(profile: GameProfile) -> set[str]:
    """Return the `literal_prefix` of each of a game's engines that has one."""
    sections = (section for game, section in _ENGINES.values() if game.name == profile.name)
    return {prefix for section in sections for prefix in section.get_list("LiteralPrefix")}


def earliest_engine(
    profile: GameProfile,
    events: Iterable[int] = (),
    actions: Iterable[int] = (),
    *,
    spawn_houses: bool = False,
    waypoints: Iterable[int] = (),
    built_on: Engine | None = None,
    steps: Iterable[int] = (),
    needs: Iterable[Callable[[Engine], bool]] = (),
) -> Engine:
    """Return the game's first engine that has all of this. Numbers that none of them has are left out of account.

    With `built_on`, the choice is among that engine and those that inherit from it. It may be of a later
    edition. `needs` are further tests that the engine should pass.
    """
    names = (name for name, (game, _) in _ENGINES.items() if game.name == profile.name)
    engines = (load_engine(name) for name in names if not built_on or built_on.name in _lineage(name))
    used = {category: set(numbers) for category, numbers in zip(CATEGORIES, (events, actions, steps), strict=True)}
    waypoints, needs = set(waypoints), list(needs)

    def lacks(engine: Engine) -> tuple[int, bool, int, int]:
        numbers = sum(len(numbers - engine.table(category).keys()) for category, numbers in used.items())
        past_the_last = sum(number >= engine.quirks.waypoint_count for number in waypoints)
        return (
            numbers,
            spawn_houses and not engine.quirks.spawn_houses,
            past_the_last,
            sum(not test(engine) for test in needs),
        )

    first = next(engines)
    return min((first, *engines), key=lacks) if any(lacks(first)) else first  # reading an engine's tables takes time


def _lineage(name: str) -> list[str]:
    """Return the engine's ancestors, the eldest first, and then the engine itself."""
    parent = _ENGINES[name][1].get_str("Inherits")
    return [*_lineage(parent), name] if parent else [name]


def _inherited(engine: str, key: str) -> list[str]:
    """Return the words that an engine and its ancestors give for a key, the eldest's first."""
    return [word for name in _lineage(engine) for word in _ENGINES[name][1].get_list(key)]


def _table(entries: tuple[Spec, ...], lineage: list[str]) -> Mapping[int, Spec]:
    specs = {spec.number: spec for name in lineage for spec in entries if name in spec.engines}
    return MappingProxyType(dict(sorted(specs.items())))


def _quirk_values(game: str, lineage: list[str]) -> dict[str, Any]:
    """A game that borrows another's tables starts from the quirks of that game's first engine."""
    values = _quirk_values(parent, [parent]) if (parent := parent_game(game)) else {}
    for quirk in spec_sections("quirks.ini", game):
        if text := next((quirk.get_str(name) for name in reversed(lineage) if name in quirk), None):
            values[quirk.name] = int(text) if text.isdigit() else _WORDS.get(text, text)
    return values
