"""These are the nodes and edges of the graph of causes, and the edge that each condition or effect makes."""

from __future__ import annotations

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from openrts.scenario import AITrigger, Script, Tag, Team, Trigger
from openrts.scenario.meanings import Condition, Effect
from openrts.scenario.parameters import Call, Item

Thing = Trigger | Tag | Team | Script | AITrigger


class Outcome(StrEnum):
    """This is how the game ends for the player."""

    WIN = auto()
    LOSE = auto()

    @property
    def opposite(self) -> Outcome:
        return Outcome.LOSE if self is Outcome.WIN else Outcome.WIN


class NodeKind(StrEnum):
    TRIGGER = "trigger"
    TAG = "tag"
    LOCAL = "local"
    GLOBAL = "global"
    TEAM = "team"
    SCRIPT = "script"
    AI_TRIGGER = "AI trigger"
    OBJECTS = "objects"  # all that the map places with one tag, under that tag's ID
    CELLS = "cells"  # likewise
    TIMER = "timer"
    OUTCOME = "outcome"
    UNDECLARED = "undeclared effect"


class Node(NamedTuple):
    kind: NodeKind
    id: str  # of a variable, its index


_KINDS: dict[type, NodeKind] = {
    Trigger: NodeKind.TRIGGER,
    Tag: NodeKind.TAG,
    Team: NodeKind.TEAM,
    Script: NodeKind.SCRIPT,
    AITrigger: NodeKind.AI_TRIGGER,
}


def node_of(thing: Thing) -> Node:
    return tuple.__new__(Node, (_KINDS[type(thing)], thing.id))  # a third of the cost of Node(...), on a hot line


def variable_node(scope: str, index: int) -> Node:
    return Node(NodeKind(scope), str(index))


def outcome_node(outcome: Outcome) -> Node:
    return Node(NodeKind.OUTCOME, str(outcome))


TIMER = Node(NodeKind.TIMER, "mission")
WIN, LOSE = outcome_node(Outcome.WIN), outcome_node(Outcome.LOSE)
ANYTHING = Node(NodeKind.UNDECLARED, "anything")


class Relation(Enum):
    """Each has the words that its cause would use of its effect, and its effect of its cause."""

    ENABLES = "enables", "enabled by"
    DISABLES = "disables", "disabled by"
    FORCES = "forces", "forced by"
    DESTROYS = "destroys", "destroyed by"
    LINKS = "links to", "linked from"
    HOLDS = "holds", "held by"
    SETS = "sets", "set by"
    CLEARS = "clears", "cleared by"
    CHANGES = "changes", "changed by"
    AWAITS = "awaited by", "awaits"
    AWAITS_CLEAR = "awaited clear by", "awaits clear"
    READS = "read by", "reads"
    RAISES = "raises", "raised by"
    RUNS = "runs", "run by"
    JOINS = "hands members to", "gets members from"
    CARRIES = "carries", "carried by"
    RIDES_ON = "tagged with", "rides on"
    DECIDES = "brings", "brought by"
    MAY_BRING = "may bring", "may come of"
    HOLDS_BACK = "holds back", "held back by"
    MENTIONS = "points at", "pointed at by"

    def __init__(self, forwards: str, backwards: str) -> None:
        self.forwards = forwards
        self.backwards = backwards

    @property
    def is_inward(self) -> bool:
        """This says whether it is the effect that names the cause, as an event names a variable."""
        return self in (Relation.AWAITS, Relation.AWAITS_CLEAR, Relation.READS)


class Edge(NamedTuple):
    cause: Node
    relation: Relation
    effect: Node
    call: Call | None = None  # the event, action or script step that makes it

    @property
    def item(self) -> Item | None:
        return self.call.item if self.call else None


# The edge that a condition or an effect makes, and its other end: a fixed node, or the parameter that names one.
# The edges to the outcomes depend on the house, so `endings.py` has those.
EDGES: dict[Condition | Effect, tuple[Relation, Node | str]] = {
    Condition.VARIABLE_SET: (Relation.AWAITS, "variable"),
    Condition.VARIABLE_CLEAR: (Relation.AWAITS_CLEAR, "variable"),
    Condition.TEAM_LEAVES: (Relation.AWAITS, "team"),
    Condition.TIMER_RUNS_OUT: (Relation.AWAITS, TIMER),
    Effect.ANYTHING: (Relation.MAY_BRING, ANYTHING),
    Effect.ENABLES_TRIGGER: (Relation.ENABLES, "trigger"),
    Effect.DISABLES_TRIGGER: (Relation.DISABLES, "trigger"),
    Effect.FORCES_TRIGGER: (Relation.FORCES, "trigger"),
    Effect.DESTROYS_TRIGGER: (Relation.DESTROYS, "trigger"),
    Effect.DESTROYS_TAG: (Relation.DESTROYS, "tag"),
    Effect.SETS_VARIABLE: (Relation.SETS, "variable"),
    Effect.CLEARS_VARIABLE: (Relation.CLEARS, "variable"),
    Effect.CHANGES_VARIABLE: (Relation.CHANGES, "variable"),
    Effect.STARTS_TIMER: (Relation.SETS, TIMER),
    Effect.ADJUSTS_TIMER: (Relation.CHANGES, TIMER),
    Effect.STOPS_TIMER: (Relation.CHANGES, TIMER),
    Effect.HOLDS_BACK_WIN: (Relation.HOLDS_BACK, WIN),
    Effect.RECRUITS_TEAM: (Relation.RAISES, "team"),
    Effect.DELIVERS_TEAM: (Relation.RAISES, "team"),
    Effect.DISBANDS_TEAM: (Relation.DESTROYS, "team"),
    Effect.BECOMES_TEAM: (Relation.JOINS, "team"),
    Effect.SWITCHES_SCRIPT: (Relation.RUNS, "script"),
}
