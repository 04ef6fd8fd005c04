"""What an event, an action or a script step is, and the reading of the tables in ini_specs/ that say so."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, cast

from openrts.formats.ini import IniFile, Section

__all__ = ["CATEGORIES", "Category", "Fidelity", "Parameter", "Spec"]

Category = Literal["event", "action", "step"]
Fidelity = Literal["exact", "modelled", "trace", "unsupported"]
CATEGORIES: tuple[Category, ...] = ("event", "action", "step")

_TABLES = {
    "event": ("events.ini", "events-vinifera.ini"),
    "action": ("actions.ini", "actions-cncnet.ini", "actions-vinifera.ini"),
    "step": ("steps.ini",),
}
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
    reads: frozenset[str]
    writes: frozenset[str]
    fidelity: Fidelity
    phrase: str
    temporal: bool  # it describes a moment, not a state
    exempt: bool  # the manual's ten temporal events that make their own test of the offer
    needs_own_offer: bool  # only an offer that names it can satisfy it
    can_be_remembered: bool
    starts_remembering: bool
    never_offered: bool

    @property
    def changes_game(self) -> bool:
        return bool(self.writes)


def spec_text(name: str) -> str:
    return (files("openrts.specs") / "ts" / name).read_text(encoding="utf-8")


def spec_sections(name: str) -> list[Section]:
    table = IniFile(Path(name), spec_text(name))
    return [table.section(slug) for slug in table.blocks]


@cache
def all_specs(category: Category) -> tuple[Spec, ...]:
    """Every entry of every engine."""
    return tuple(_read_spec(category, section) for name in _TABLES[category] for section in spec_sections(name))


@cache
def _read_parameter(text: str) -> Parameter:
    match = _PARAMETER.fullmatch(text)
    if not match:
        raise ValueError(f"{text!r} is not a parameter")
    name, kind, field, fixed = match.groups()
    return Parameter(name, kind or name, "" if fixed else field or "1", int(fixed) if fixed else None)


def _read_spec(category: Category, section: Section) -> Spec:
    traits = section.get_list("Traits")
    temporal = "temporal" in traits
    return Spec(
        category=category,
        slug=section.name,
        family=section.get_str("Family", section.name),
        number=int(section.get_str("Number")),
        engines=section.get_list("Engines") or ("ts",),
        name=section.get_str("Name"),
        parameters=tuple(map(_read_parameter, section.get_list("Takes"))),
        attaches=frozenset(section.get_list("Attaches")),
        reads=frozenset(section.get_list("Reads")),
        writes=frozenset(section.get_list("Writes")),
        fidelity=cast("Fidelity", section.get_str("Fidelity")),
        phrase=section.get_str("Phrase"),
        temporal=temporal,
        exempt="exempt" in traits,
        needs_own_offer=temporal and "any_offer" not in traits,
        can_be_remembered=temporal and "never_remembered" not in traits,
        starts_remembering="starts_remembering" in traits,
        never_offered="never_offered" in traits,
    )
