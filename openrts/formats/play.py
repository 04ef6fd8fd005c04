"""What a play file holds: what the player does, and what should come of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from openrts.formats.values import DIFFICULTIES as DIFFICULTIES  # it was released under this module
from openrts.formats.values import Cell

PLAY_SUFFIX = ".play.toml"
FORMAT_VERSION = 1
DEFAULT_FRAMES = 27_000
ENDINGS = ("win", "lose")  # the goals that are no triggers
OUTCOMES = ("win", "lose", "crash", "running")

Place = Cell | int
"""A cell, or the number of a waypoint."""
Names = str | tuple[str, ...]
"""One name, or several of which any will do."""


@dataclass(frozen=True, slots=True)
class Selector:
    """The living objects that match every field given."""

    house: Names | None = None
    type: Names | None = None
    tag: str | None = None
    team: str | None = None
    kind: Names | None = None
    group: str | None = None
    visible: bool | None = None
    without: Who | None = None
    nth: int | tuple[int, ...] | None = None  # from 1, among all of that house, type and kind that there have been
    near: Place | None = None  # alone, it picks the one nearest
    within: int | None = None
    limit: int | None = None


Who = str | Selector | tuple["Who", ...]
"""An object's name, as in `Units:0`, a group's name, a selector, or several of those."""


def is_object_name(name: str) -> bool:
    """Any other name is that of a group."""
    return ":" in name or "#" in name


# The fields of each verb: those it needs, where "a|b" is one or the other, and those it may have.
VERBS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "move": (("who", "to"), ("via",)),
    "attack-move": (("who", "to"), ("via",)),
    "attack": (("who", "target|at"), ("all",)),
    "escort": (("who", "target"), ()),
    "guard": (("who",), ()),
    "hunt": (("who",), ()),
    "stop": (("who",), ()),
    "enter": (("who", "target"), ()),
    "capture": (("who", "target"), ()),
    "deploy": (("who",), ()),
    "disguise": (("who", "target"), ()),
    "unload": (("who",), ()),
    "sell": (("who",), ()),
    "harvest": (("who",), ("at",)),
    "repair": (("who",), ()),
    "switch": (("who", "on"), ()),
    "select": (("who",), ()),
    "produce": (("house", "type"), ("at", "amount")),
    "cancel": (("house", "type"), ()),
    "launch": (("house", "type", "at"), ("to",)),
    "group": (("name", "who"), ()),
    "wait": (("until",), ()),
    "solve": (("goal",), ("strict",)),
    "protect": (("who",), ()),
    "damage": (("who", "amount"), ("by",)),
    "destroy": (("who|at",), ("by",)),
    "cloak": (("who",), ()),
    "uncloak": (("who",), ()),
    "build": (("house", "type", "at"), ()),
    "credits": (("house", "amount"), ()),
    "set": (("local|global",), ()),
    "clear": (("local|global",), ()),
}


@dataclass(frozen=True, slots=True)
class Order:
    """One order. It starts `delay` frames after its cue, which is `frame`, `after`, or else the order above it.

    It follows the order above once that has finished, or, with `meanwhile`, once that has started. `until` and
    `timeout` say when this one counts as finished.
    """

    do: str
    frame: int | None = None
    after: Condition | None = None
    delay: int = 0
    meanwhile: bool = False
    name: str | None = None
    who: Who | None = None
    target: Who | None = None
    by: Who | None = None
    via: tuple[Place, ...] = ()
    to: Place | None = None
    at: Place | None = None
    house: str | None = None
    type: str | None = None
    amount: int | None = None
    local: int | None = None
    global_: int | None = None
    all: bool = False
    on: bool | None = None
    goal: str | None = None
    strict: bool = False
    until: Condition | None = None
    timeout: int | None = None
    from_solver: bool = False  # it is part of the plan for a `solve` order, and stands in no file
    line: int | None = field(default=None, compare=False)

    @property
    def follows(self) -> bool:
        """Whether it takes its cue from the order above it."""
        return self.frame is None and self.after is None


@dataclass(frozen=True, slots=True)
class Watch:
    """A named region: a box between two corners, or a strip `width` cells wide along a route."""

    name: str
    box: tuple[Place, ...] = ()
    route: tuple[Place, ...] = ()
    width: int = 1
    who: Who | None = None
    line: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Firings:
    """How often and when something is in the trace: a trigger's firing, an entry to a watch, or any `record`."""

    trigger: str | None = None
    watch: str | None = None
    record: dict[str, Any] | None = None
    fires: Any = None  # a number, or a table of `min` and `max`
    frames: tuple[int, ...] | None = None
    between: tuple[int, ...] | None = None
    never: bool = False
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Sequence:
    sequence: tuple[str, ...]
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Facts:
    """What should be true of a subject at the end of `frame`, or of the run."""

    subject: str  # who, house, cell, local, global or game
    which: Any = field(hash=False)
    facts: dict[str, Any] = field(hash=False)
    frame: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Mark:
    """A moment of the run that the play file points out. It changes nothing in the game."""

    frame: int
    text: str


Expectation = Firings | Sequence | Facts
Condition = str | Firings | Facts
"""What an order can wait for: the name of a trigger or a watch, a number of its firings, or some facts."""


@dataclass(frozen=True, slots=True)
class Play:
    path: Path | None = None
    map: Path | None = None
    game: Path | None = None
    rules: tuple[Path, ...] = ()
    engine: str | None = None
    encoding: str | None = None
    difficulty: str = "normal"
    seed: int = 0
    frames: int = DEFAULT_FRAMES
    players: int | tuple[str, ...] | None = None
    globals: tuple[int, ...] = ()
    outcome: str | None = None
    orders: tuple[Order, ...] = ()
    watch: tuple[Watch, ...] = ()
    expect: tuple[Expectation, ...] = ()
    marks: tuple[Mark, ...] = ()
