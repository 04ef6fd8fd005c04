"""What an event, an action or a script step is, and the reading of the tables in ini_specs/ that say so."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Literal, cast

from openrts.formats.ini import IniFile, Section
from openrts.scenario.meanings import Among, Condition, Effect
from openrts.scenario.records import Kind

__all__ = ["CATEGORIES", "Category", "Fidelity", "Parameter", "Spec"]

Category = Literal["event", "action", "step"]
Fidelity = Literal["exact", "modelled", "trace", "unsupported"]
CATEGORIES: tuple[Category, ...] = ("event", "action", "step")

DEFAULT_GAME = "ts"
SPECS_FOLDER = Path(import_module("openrts.specs").__path__[0])  # importlib.resources is slow to import
_PARAMETER = re.compile(r"(\w+)(?::(\w+))?(?:@(\w+)(?:\?(\d))?|=(\d+))?")


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    kind: str
    field: str  # "1" to "6" after the parameter code; a half of a step's argument; "" if it is fixed
    fixed: int | None = None
    global_if: str = ""  # the field that makes a local variable a global one, if it isn't 0


@dataclass(frozen=True, slots=True)
class Spec:
    """One meaning of a number. The header of ini_specs/ts/engines.ini explains the fields.

    An entry that one game takes over unchanged from another is equal to the other's.
    """

    category: Category
    slug: str
    family: str
    number: int
    engines: tuple[str, ...] = field(compare=False)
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
    among: Among = Among.SIGNIFICANT  # which of the objects that `counts` lists are counted
    game: str = field(default=DEFAULT_GAME, compare=False)

    @property
    def changes_game(self) -> bool:
        return bool(self.writes) or any(effect is not Effect.NONE for effect in self.effects)

    def takes(self, name: str) -> bool:
        return any(parameter.name == name for parameter in self.parameters)

    def has(self, *effects: Effect) -> bool:
        """Say whether the entry declares any of these effects."""
        return any(map(self.effects.__contains__, effects))


def spec_text(name: str, game: str = DEFAULT_GAME) -> str:
    return (SPECS_FOLDER / game / name).read_text(encoding="utf-8")


def spec_sections(name: str, game: str = DEFAULT_GAME) -> list[Section]:
    table = IniFile(Path(name), spec_text(name, game))
    return [table.section(slug) for slug in table.blocks]


@cache
def parent_game(game: str) -> str:
    """Return the game whose tables this one's are laid over, or an empty string."""
    return spec_sections("engines.ini", game)[0].get_str("Borrows")


@cache
def all_specs(category: Category, game: str = DEFAULT_GAME) -> tuple[Spec, ...]:
    """Return every entry of every engine of a game, with those of its first engine first."""
    specs = [spec for row in _rows(category, game) for spec in _read_series(category, row, game)]
    return tuple({(spec.engines, spec.number): spec for spec in specs}.values())


@cache
def _rows(category: Category, game: str) -> tuple[Section, ...]:
    """Return a game's rows in full. A row that repeats an earlier slug has that row's keys unless it gives its own."""
    first, *others = (engine.name for engine in spec_sections("engines.ini", game))
    borrowed = _rows(category, parent) if (parent := parent_game(game)) else ()
    by_slug = {row.name: row for row in borrowed}
    rows = [_completed(row, None, first) for row in borrowed if row.get_str("Engines") == parent]
    for engine, name in {first: f"{category}s.ini", **{each: f"{category}s-{each}.ini" for each in others}}.items():
        for written in spec_sections(name, game) if (SPECS_FOLDER / game / name).is_file() else ():
            rows.append(_completed(written, by_slug.get(written.name), written.get_str("Engines", engine)))
            by_slug[written.name] = rows[-1]
    return tuple(rows)


def _completed(row: Section, earlier: Section | None, engines: str) -> Section:
    keys = (earlier.rows if earlier else {}) | row.rows
    return Section(row.name, keys | {"Engines": keys["Number"]._replace(key="Engines", value=engines)})


def _read_series(category: Category, row: Section, game: str) -> list[Spec]:
    """A row with `Variants` stands for that many numbers in a run."""
    spec = read_spec(category, row, game)
    return [
        replace(
            spec,
            number=spec.number + place,
            name=spec.name.replace("#", variant),
            parameters=tuple(_read_parameter(text.replace("#", str(place))) for text in row.get_list("Takes")),
        )
        for place, variant in enumerate(row.get_list("Variants"))
    ] or [spec]


@cache
def _read_parameter(text: str) -> Parameter:
    match = _PARAMETER.fullmatch(text.replace("#", "0"))
    if not match:
        raise ValueError(f"{text!r} is not a parameter")
    name, kind, place, switch, fixed = match.groups()
    return Parameter(name, kind or name, "" if fixed else place or "1", int(fixed) if fixed else None, switch or "")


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
        among=Among(section.get_str("Among", Among.SIGNIFICANT)),
        game=game,
    )
