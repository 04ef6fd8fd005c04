"""This module decodes the parameters of an event, action or script step as the game would."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from openrts.formats.values import atoi
from openrts.scenario.catalogs import catalog, is_whole, names_of
from openrts.scenario.codec import RowCodec
from openrts.scenario.records import Cell, House, Variable
from openrts.scenario.rules import Registry
from openrts.scenario.scenario import Scenario
from openrts.scenario.scripting import Action, Event, Tag, Trigger
from openrts.scenario.specs import Category, Parameter, Spec
from openrts.scenario.teams import Script, Step, Team
from openrts.scenario.world import cell_from_number

__all__ = ["ANY_HOUSE", "HOUSE_KINDS", "Argument", "Call", "Item", "category_of", "decode", "spec_of"]

Item = Event | Action | Step
Target = House | Team | Trigger | Tag | Script | Variable | Cell | str | float | None
_Wanted = TypeVar("_Wanted")

ANY_HOUSE = -1
# The kinds of parameter that name a house, each with the numbers that stand for no house in particular.
HOUSE_KINDS = {
    "house": (),
    "house_position": (),
    "any_house": (ANY_HOUSE,),
    "house_filter": (ANY_HOUSE, -2),
    "house_pick": (-1, -2, -3),
}
_PLAIN_KINDS = frozenset({"number", "seconds", "frames", "boolean", "line"})
_NARROW_MAP_FORMAT = 3  # the last NewINIFormat whose cell numbers are 128 to a row
_catalogs: WeakKeyDictionary[Scenario, dict[str, Sequence[str]]] = WeakKeyDictionary()
_names: WeakKeyDictionary[Scenario, dict[str, Registry | None]] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Argument:
    parameter: Parameter
    written: str
    value: int  # the number that the game reads; for a waypoint its number, also where it is written in letters
    target: Target  # what it names. Types, media, texts and choices are strings
    missing: bool  # it should name something, and is sure to name nothing
    unchecked: bool = False  # the list to look it up in is not to be had
    miscoded: bool = False  # the parameter code before it keeps the game from reading it
    by_name: bool = False  # the game reads it as a name, so `value` says nothing


@dataclass(frozen=True, slots=True)
class Call:
    """Arguments go by the names in their table's `Takes` row. A shortcut gives None where there is no such thing."""

    spec: Spec
    item: Item
    arguments: tuple[Argument, ...]

    def __getitem__(self, name: str) -> Argument:
        for argument in self.arguments:
            if argument.parameter.name == name:
                return argument
        raise KeyError(name)

    def number(self, name: str) -> int:
        return self[name].value

    def is_on(self, name: str) -> bool:
        """Read a switch, of which the game looks only at the lowest byte."""
        return self[name].value % 256 != 0

    def real(self, name: str) -> float:
        return _float_from_bits(self[name].value)

    def type_id(self, name: str = "type") -> str | None:
        """Return the ID of the type, weapon, superweapon or the like, or the word for a choice."""
        target = self[name].target
        return target if isinstance(target, str) else None

    @property
    def house(self) -> House | None:
        return self._target(House)

    @property
    def team(self) -> Team | None:
        return self._target(Team)

    @property
    def trigger(self) -> Trigger | None:
        return self._target(Trigger)

    @property
    def tag(self) -> Tag | None:
        return self._target(Tag)

    @property
    def script(self) -> Script | None:
        return self._target(Script)

    @property
    def cell(self) -> Cell | None:
        """This is the cell of its waypoint, or the one that it gives outright."""
        return self._target(tuple)

    def _target(self, wanted: type[_Wanted]) -> _Wanted | None:
        for argument in self.arguments:
            if isinstance(argument.target, wanted):
                return argument.target
        return None


def category_of(item: Item) -> Category:
    return "event" if isinstance(item, Event) else "action" if isinstance(item, Action) else "step"


def spec_of(scenario: Scenario, item: Item) -> Spec | None:
    return scenario.engine.table(category_of(item)).get(item.number)


def decode(scenario: Scenario, item: Item) -> Call | None:
    """Decode an item's parameters. Return None if the scenario's engine has no such number."""
    spec = spec_of(scenario, item)
    if spec is None:
        return None
    return Call(spec, item, tuple(_argument(scenario, item, parameter) for parameter in spec.parameters))


class _Field(NamedTuple):
    written: str
    value: int
    miscoded: bool = False


def _argument(scenario: Scenario, item: Item, parameter: Parameter) -> Argument:
    codec = scenario.profile.codec
    if parameter.global_if and _field(item, replace(parameter, field=parameter.global_if), codec).value:
        parameter = replace(parameter, kind="global")
    kind = parameter.kind
    if kind in codec.name_codes or kind in codec.named_in_events:
        named = None if isinstance(item, Step) else _named(scenario, item, parameter)
        if named:
            return replace(named, by_name=True)
    written, value, miscoded = _field(item, parameter, codec)
    if kind in _PLAIN_KINDS:
        return Argument(parameter, written, value, None, missing=False, miscoded=miscoded)
    if kind in HOUSE_KINDS:
        target, missing, unchecked = _house(scenario, item, kind, value)
    else:
        target, missing, unchecked = _LOOKUPS.get(kind, _listed)(scenario, kind, value)
    return Argument(parameter, written, value, target, missing, unchecked, miscoded)


def _named(scenario: Scenario, item: Event | Action, parameter: Parameter) -> Argument | None:
    """Return an argument that is given by name. Teams, triggers and tags can be given in no other way."""
    kind, codec = parameter.kind, scenario.profile.codec
    if isinstance(item, Event) and kind in codec.named_in_events and parameter.field == "2":
        if len(item.params) < 2:
            return Argument(parameter, "", 0, None, missing=True, miscoded=True)
        return Argument(parameter, item.params[1], 0, *_by_name(scenario, kind, item.params[1]))
    coded = item.code in codec.name_codes.get(kind, ())
    target: Target
    if kind == "team":
        target = scenario.team_of(item)
    elif isinstance(item, Action) and kind in ("trigger", "tag"):
        target = scenario.trigger_of(item) if kind == "trigger" else scenario.tag_of(item)
    elif kind == "text" and coded:
        return Argument(
            parameter, item.text, item.value, *_text(scenario, kind, item.text[: scenario.engine.longest.get("label")])
        )
    elif kind == "text" and kind in codec.only_by_name:
        target = None
    elif not coded:
        return None
    elif kind in codec.only_by_name:
        return Argument(parameter, item.text, item.value, *_by_name(scenario, kind, item.text))
    else:
        return Argument(parameter, item.text, item.value, item.text, missing=False, unchecked=True)
    target = target if coded else None
    return Argument(parameter, item.text, item.value, target, missing=target is None, miscoded=not coded)


def _field(item: Item, parameter: Parameter, codec: RowCodec) -> _Field:
    if parameter.fixed is not None:
        return _Field("", parameter.fixed)
    if isinstance(item, Step):
        halves = {"low": item.argument & 0xFFFF, "high": item.argument >> 16 & 0xFFFF, "signed": item.argument >> 16}
        return _Field(str(item.argument), halves.get(parameter.field, item.argument))
    position = int(parameter.field) - 1
    written = item.params[position] if position < len(item.params) else ""
    if isinstance(item, Action) and parameter.field == "6":
        if parameter.kind == "waypoint":
            return _Field(written, -1 if item.waypoint is None else item.waypoint)
        return _Field(written, item.time)
    is_name = position == 0 and codec.holds_name(category_of(item), item.code)
    return _Field(written, 0, miscoded=True) if is_name else _Field(written, atoi(written))


class _Found(NamedTuple):
    target: Target
    missing: bool = False
    unchecked: bool = False


def _found(target: Target, *, sure: bool = True) -> _Found:
    return _Found(target, target is None and sure, target is None and not sure)


def _at(items: Sequence[_Wanted], position: int) -> _Wanted | None:
    return items[position] if 0 <= position < len(items) else None


def _float_from_bits(bits: int) -> float:
    real: float = struct.unpack("<f", struct.pack("<i", bits))[0]
    return real


def _house(scenario: Scenario, item: Item, kind: str, number: int) -> _Found:
    """A number that stands for a house which is chosen in play has no target, and is not missing."""
    quirks = scenario.engine.quirks
    if number in HOUSE_KINDS[kind] or (number == quirks.entrant_house and isinstance(item, Action)):
        return _Found(None)
    if scenario.profile.starts.name_at(number):
        if isinstance(item, Event) and quirks.spawn_houses and not quirks.events_know_start_positions:
            return _found(None)
    elif kind == "house_position":
        return _found(_at(tuple(scenario.houses.values()), number))
    return _found(scenario.house_by_number(number))


def _waypoint(scenario: Scenario, kind: str, number: int) -> _Found:
    return _found(scenario.waypoint(number) if number < scenario.engine.quirks.waypoint_count else None)


def _cell(scenario: Scenario, kind: str, number: int) -> _Found:
    narrow = scenario.engine.quirks.narrow_step_cells
    cell = cell_from_number(number, _NARROW_MAP_FORMAT if narrow else scenario.basic.ini_format)
    return _Found(cell, missing=not scenario.on_playfield(cell))


def _variable(scenario: Scenario, kind: str, index: int) -> _Found:
    """A variable with no name is missing only where the engine has no room for it, or keeps only those with names."""
    declared = scenario.locals if kind == "local" else scenario.globals
    return _Found(declared.get(index), missing=not scenario.has_variable(kind, index))


def _text(scenario: Scenario, kind: str, label: int | str) -> _Found:
    return _found(scenario.strings.get(label), sure=scenario.strings.is_whole)


def _by_name(scenario: Scenario, kind: str, name: str) -> _Found:
    known = _names.setdefault(scenario, {})
    if kind not in known:
        known[kind] = names_of(scenario, kind)
    if (names := known[kind]) is None:
        return _Found(name, unchecked=True)
    return _found(names.spelling(name) if name in names else None)


def _team(scenario: Scenario, kind: str, position: int) -> _Found:
    return _found(_at(scenario.all_teams, position), sure=bool(scenario.global_ai.teams))


def _script(scenario: Scenario, kind: str, position: int) -> _Found:
    scripts = tuple((scenario.global_ai.scripts | scenario.scripts).values())
    return _found(_at(scripts, position), sure=bool(scenario.global_ai.scripts))


def _listed(scenario: Scenario, kind: str, position: int) -> _Found:
    known = _catalogs.setdefault(scenario, {})
    if kind not in known:
        known[kind] = catalog(scenario, kind)
    return _found(_at(known[kind], position), sure=bool(known[kind]) and is_whole(scenario, kind))


_LOOKUPS: dict[str, Callable[[Scenario, str, int], _Found]] = {
    "waypoint": _waypoint,
    "cell": _cell,
    "local": _variable,
    "global": _variable,
    "text": _text,
    "team": _team,
    "script": _script,
    "float": lambda scenario, kind, bits: _Found(_float_from_bits(bits)),
}
