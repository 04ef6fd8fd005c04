"""What the trigger engine needs of the game around it, and what the game offers to it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, Protocol

from openrts.triggers.units import NEVER as NEVER

if TYPE_CHECKING:
    from openrts.scenario.meanings import Among
    from openrts.scenario.parameters import Call
    from openrts.scenario.records import Cell, House, Kind
    from openrts.scenario.specs import Spec
    from openrts.triggers.tags import LiveTag, LiveTrigger


class HostHouse(Protocol):
    name: str
    credits: int
    discovered: bool
    factories: int
    buildings_lost: int
    units_lost: int

    @property
    def low_power(self) -> bool: ...
    @property
    def tally(self) -> Mapping[Kind, int]: ...
    @property
    def stock(self) -> Mapping[str, int]: ...
    @property
    def last_built(self) -> Mapping[Kind, str]: ...
    @property
    def reverse_engineered(self) -> frozenset[str]: ...

    def has_any(self, spec: Spec) -> bool: ...
    def count_of(self, type_id: str, among: Among) -> int: ...


class HostObject(Protocol):
    name: str
    tag: LiveTag | None

    @property
    def house(self) -> HostHouse: ...
    @property
    def cell(self) -> Cell: ...
    @property
    def label(self) -> str: ...
    @property
    def type_id(self) -> str: ...
    @property
    def disguise_house(self) -> HostHouse | None: ...
    @property
    def disguise_type(self) -> str | None: ...


class Offer(NamedTuple):
    """An offer is an occurrence, as it reaches a tag. `event` is the slug of the event that it names, if any."""

    event: str | None = None
    object: HostObject | None = None
    cell: Cell | None = None
    attacker: HostObject | None = None  # or whichever other object the occurrence is about
    team: str | None = None
    type: str | None = None  # of a superweapon


class Firing(NamedTuple):
    """A firing is a trigger that is running its actions, with the offer that made it."""

    trigger: LiveTrigger
    offer: Offer


class Host(Protocol):
    @property
    def ambient(self) -> int: ...
    @property
    def houses(self) -> Mapping[str, HostHouse]: ...

    def house(self, definition: House | None) -> HostHouse | None: ...

    def carry_out(self, firing: Firing, call: Call) -> bool:
        """Do what an action does to the world, or say that it can't be done."""
