"""What an event, an action or a script step is, and the reading of the tables in ini_specs/ that say so."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, cast

from openrts.formats.ini import IniFile, Section
from openrts.scenario.meanings import Condition, Effect
from openrts.scenario.records import Kind

__all__ = ["CATEGORIES", "Category", "Fidelity", "Parameter", "Spec"]

Category = Literal["event", "action", "step"]
Fidelity = Literal["exact", "modelled", "trace", "unsupported"]
CATEGORIES: tuple[Category, ...] = ("event", "action", "step")

DEFAULT_GAME = "ts"
_PARAMETER = re.compile(r"(\w+)(?::(\w+))?(?:@(\w+)|=(\d+))?")


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    kind: str
    field: str  # "1" to "6" after the parameter code; "low" or "high" half of a step's argument; "" if it is fixed
    fixed: int | None = None


@dataclass(frozen=True, slots=True)
class Spec:
    """One meaning of a number. The header of ini_specs/ts/engines.ini explains the fields."""

    category: Category
    slug: str
    family: str
    number: int
    engines: tuple[str, ...]
    name: str
    parameters: tuple[Parameter, ...]
    attaches: frozenset[str]
    offered_at: frozenset[str]
    reads: frozenset[str]
    writes: frozenset[str]
    condition: Condition  # of an event
    counts: tuple[Kind, ...]
    effects: tuple[Effect, ...]  # of an action or a step
    endless: bool | str  # whether a team never leaves the step, or the name of the quirk that decides it
    fidelity: Fidelity
    phrase: str
    occurrence: str
    awaited: str
    caveat: str
    temporal: bool  # it describes a moment, not a state
    needs_own_offer: bool  # only an offer that names it can satisfy it
    can_be_remembered: bool
    starts_remembering: bool
    never_offered: bool

    @property
    def changes_game(self) -> bool:
        return bool(self.writes) or any(effect is not Effect.NONE for effect in self.effects)

    def takes(self, name: str) -> bool:
        return any(parameter.name == name for parameter in self.parameters)

    def has(self, *effects: Effect) -> bool:
        """Say whether the entry declares any of these effects."""
        return any(effect in self.effects for effect in effects)


def spec_text(name: str, game: str = DEFAULT_GAME) -> str:
    return (files("openrts.specs") / game / name).read_text(encoding="utf-8")


def spec_sections(name: str, game: str = DEFAULT_GAME) -> list[Section]:
    table = IniFile(Path(name), spec_text(name, game))
    return [table.section(slug) for slug in table.blocks]


@cache
def all_specs(category: Category, game: str = DEFAULT_GAME) -> tuple[Spec, ...]:
    """Return every entry of every engine of a game, with those of the plain table, such as events.ini, first."""
    names = (file.name for file in (files("openrts.specs") / game).iterdir())
    additions = sorted(name for name in names if re.fullmatch(rf"{category}s-(?!explained)\w+\.ini", name))
    tables = (f"{category}s.ini", *additions)
    return tuple(read_spec(category, section, game) for name in tables for section in spec_sections(name, game))


@cache
def _read_parameter(text: str) -> Parameter:
    match = _PARAMETER.fullmatch(text)
    if not match:
        raise ValueError(f"{text!r} is not a parameter")
    name, kind, field, fixed = match.groups()
    return Parameter(name, kind or name, "" if fixed else field or "1", int(fixed) if fixed else None)


def read_spec(category: Category, section: Section, game: str = DEFAULT_GAME) -> Spec:
    """Raises ValueError for a condition or an effect that is not in the vocabulary."""
    traits = section.get_list("Traits")
    undeclared = () if category == "event" else (Effect.ANYTHING,)
    endless = section.get_str("Endless")
    temporal = "temporal" in traits
    return Spec(
        category=category,
        slug=section.name,
        family=section.get_str("Family", section.name),
        number=int(section.get_str("Number")),
        engines=section.get_list("Engines") or (game,),
        name=section.get_str("Name"),
        parameters=tuple(map(_read_parameter, section.get_list("Takes"))),
        attaches=frozenset(section.get_list("Attaches")),
        offered_at=frozenset(section.get_list("OfferedAt") or section.get_list("Attaches")),
        reads=frozenset(section.get_list("Reads")),
        writes=frozenset(section.get_list("Writes")),
        condition=Condition(section.get_str("Condition", Condition.OTHER)),
        counts=tuple(Kind[name.upper()] for name in section.get_list("Counts")),
        effects=tuple(map(Effect, section.get_list("Effects"))) or undeclared,
        endless=endless == "yes" or endless or False,
        fidelity=cast("Fidelity", section.get_str("Fidelity")),
        phrase=section.get_str("Phrase"),
        occurrence=section.get_str("Occurrence"),
        awaited=section.get_str("Awaited"),
        caveat=section.get_str("Caveat"),
        temporal=temporal,
        needs_own_offer=temporal and "any_offer" not in traits,
        can_be_remembered=temporal and "never_remembered" not in traits,
        starts_remembering="starts_remembering" in traits,
        never_offered="never_offered" in traits,
    )
