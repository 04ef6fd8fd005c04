"""These frozen values hold what a map declares about its world. Each keeps the row that it was read from.

Names that refer to other things stay as written, even if nothing has that name: `Scenario` resolves them.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

from openrts.formats.ini import Row, Section
from openrts.formats.values import Cell as Cell

_Item = TypeVar("_Item")


def cell_words(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def lowered(*names: Iterable[tuple[str, _Item]]) -> dict[str, _Item]:
    """Return a look-up that ignores case, in which the first to have a name keeps it."""
    index: dict[str, _Item] = {}
    for pairs in names:
        for name, item in pairs:
            index.setdefault(name.lower(), item)
    return index


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Kind(StrEnum):
    """There are four kinds of object. Each one's value is the map section that places it."""

    UNIT = "Units"
    INFANTRY = "Infantry"
    STRUCTURE = "Structures"
    AIRCRAFT = "Aircraft"


@dataclass(frozen=True, slots=True)
class Basic:
    """These are the settings of `[Basic]` and `[Map]`. Any other key is in `section` or `map_section`."""

    name: str
    player: str | None
    multiplayer: bool
    firestorm: bool
    ini_format: int
    ignore_global_ai_triggers: bool
    home_cell: int
    theater: str
    size: Rect
    local_size: Rect
    section: Section
    map_section: Section


@dataclass(frozen=True, slots=True)
class BaseNode:
    type: str
    cell: Cell
    row: Row


@dataclass(frozen=True, slots=True)
class Country:
    """A country is a house's type in the rules. Events, actions and scripts name a house by its country's number."""

    name: str
    number: int
    side: str
    color: str
    passive: bool  # it takes no part in a multiplayer game
    section: Section
    parent: str | None = None  # it inherits nothing from this country, but may build what that one may


@dataclass(frozen=True, slots=True)
class House:
    """A house is one party in play. Events call it by `number`, which is its country's or its start position's."""

    name: str
    number: int
    credits: int  # in money: the map writes hundreds
    allies: tuple[str, ...]
    edge: str
    iq: int
    tech_level: int
    player_control: bool
    acts_like: int
    side: str
    color: str
    nodes: tuple[BaseNode, ...]
    spawn: int | None  # the start position, from 0, of a house such as Spawn1
    section: Section
    row: Row | None
    country: Country


@dataclass(frozen=True, slots=True)
class Waypoint:
    number: int
    cell: Cell
    row: Row


@dataclass(frozen=True, slots=True)
class PlacedObject:
    name: str  # as in Units:0
    kind: Kind
    owner: str
    type: str
    health: int  # in 256ths of full strength
    cell: Cell
    facing: int
    tag: str | None
    row: Row
    mission: str = "Guard"
    sub_cell: int = 0
    veterancy: int = 0
    group: int = -1
    on_bridge: bool = False
    follower: int | None = None  # the position in [Units] of the car behind
    recruitable: bool = True
    autocreate_recruitable: bool = True
    upgrades: tuple[str, ...] = ()
    powered: bool = True
    sellable: bool = True
    rebuild: bool = False
    repair: bool = False


@dataclass(frozen=True, slots=True)
class TerrainObject:
    type: str
    cell: Cell
    row: Row


@dataclass(frozen=True, slots=True)
class Variable:
    index: int
    name: str
    initial: bool
    row: Row
    number: int = 0  # what it starts at, on an engine whose maps may give more than set or clear


@dataclass(frozen=True, slots=True)
class Tunnel:
    """A tunnel leads one way. Directions run from 0, north, clockwise to 7."""

    entry: Cell
    exit: Cell
    facing: int
    directions: tuple[int, ...]
    row: Row
