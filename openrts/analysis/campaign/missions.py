"""This module boils a mission down to what its campaign needs: the globals that it tests and leaves, and its exit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from openrts.analysis.campaign.exits import Exit, exit_of
from openrts.analysis.causes import WIN, Edge, Flow, Node, NodeKind, Relation
from openrts.analysis.summaries import noun_of
from openrts.formats.ini import Row
from openrts.scenario import Script, Trigger
from openrts.scenario.meanings import CLOCKS, Condition
from openrts.scenario.parameters import Call
from openrts.triggers.words import label

Globals = frozenset[int]
"""These are the numbers of the globals that are set."""

Value = tuple[int, bool]
"""This is a global's number, and whether it is set."""

_VALUES = {Relation.SETS: True, Relation.AWAITS: True, Relation.CLEARS: False, Relation.AWAITS_CLEAR: False}


class Use(NamedTuple):
    """This is an event, action or step that tests or writes a global."""

    number: int
    value: bool | None  # what it awaits or leaves. It is None for a comparison or a sum
    row: Row
    holder: str  # the trigger or script, in words
    may_happen: bool


class GlobalWrites(NamedTuple):
    """This is what one trigger or script does to the globals."""

    writes: tuple[Value, ...]
    needs: tuple[Value, ...] = ()  # it can't happen unless the mission starts with these values


class Victory(NamedTuple):
    """This is one way to win. `certain` is done before it in any game, and `possible` in some."""

    last: GlobalWrites
    certain: tuple[GlobalWrites, ...] = ()
    possible: tuple[GlobalWrites, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Mission:
    """It holds only plain values, so a worker can hand it back. As in `Flow`, what is in doubt counts as possible."""

    path: Path
    name: str
    exit: Exit
    tests: tuple[Use, ...]
    writes: tuple[Use, ...]
    victories: tuple[Victory, ...]
    has_other_home: bool

    @property
    def tested(self) -> Globals:
        return frozenset(use.number for use in self.tests)

    def may_write(self, number: int, value: bool) -> bool:
        return any(use.number == number and use.value in (value, None) and use.may_happen for use in self.writes)

    @property
    def needs_to_win(self) -> set[Value]:
        """These are the values that it has to start with, whichever way it is won."""
        return set.intersection(*(set(victory.last.needs) for victory in self.victories))

    def leaves(self, brought: Globals, tracked: Globals, most: int) -> set[Globals]:
        """Return up to about `most` of the sets that winning may hand on. Globals that are not tracked may be anything.

        Where the globals leave no way to win, every way is taken, so that one fault doesn't hide the later ones.
        """

        def is_open(doing: GlobalWrites) -> bool:
            return all(number not in tracked or (number in brought) == value for number, value in doing.needs)

        left = set()
        for victory in [each for each in self.victories if is_open(each.last)] or self.victories:
            sets = [_after(brought, victory.certain, tracked)]
            doings, seen = list(filter(is_open, victory.possible)), set(sets)
            for before in sets:  # the list grows as it is walked
                if len(sets) < most:
                    sets += (new := {_after(before, [doing], tracked) for doing in doings} - seen)
                    seen |= new
            left |= {_after(each, [victory.last], tracked) for each in sets}
        return left


def _after(before: Globals, doings: Iterable[GlobalWrites], tracked: Globals) -> Globals:
    values = dict.fromkeys(before, True) | dict(write for doing in doings for write in doing.writes)
    return frozenset(number for number, value in values.items() if value and number in tracked)


def read_mission(flow: Flow) -> Mission:
    scenario, graph = flow.scenario, flow.graph
    variables = [node for node in graph.nodes if node.kind is NodeKind.GLOBAL]
    tests = tuple(_use(flow, node, edge, edge.effect) for node in variables for edge in graph.effects(node))
    writes = tuple(_use(flow, node, edge, edge.cause) for node in variables for edge in graph.causes(node))
    basic = scenario.basic
    has_other_home = basic.section.get_int("AltHomeCell", basic.home_cell) != basic.home_cell
    victories = tuple(_Victories(flow, variables).victories()) or (Victory(GlobalWrites(())),)
    return Mission(scenario.path, scenario.name, exit_of(scenario), tests, writes, victories, has_other_home)


def _use(flow: Flow, variable: Node, edge: Edge, holder: Node) -> Use:
    thing = flow.graph.things[holder]
    assert edge.item
    words = f"{noun_of(thing)} {label(thing)}"
    return Use(int(variable.id), _VALUES.get(edge.relation), edge.item.row, words, _may_happen(flow, edge, holder))


def _may_happen(flow: Flow, edge: Edge, holder: Node) -> bool:
    thing = flow.graph.things[holder]
    if isinstance(thing, Script) and edge.item and edge.item.position not in flow.wiring.steps_reached(thing):
        return False
    return isinstance(thing, Trigger | Script) and flow.may(thing)


def _holds_at_once(event: Call) -> bool:
    condition = event.spec.condition
    return condition is Condition.ALWAYS or (condition in CLOCKS and all(each.value <= 1 for each in event.arguments))


class _Victories:
    """This works out which writes go with which way to win."""

    def __init__(self, flow: Flow, variables: list[Node]) -> None:
        self._flow, self._graph = flow, flow.graph
        awaited = [int(node.id) for node in variables if flow.graph.effects(node)]
        self._assumed = {(each, value): flow.assuming({each: value}) for each in awaited for value in (True, False)}
        self._written: dict[Node, list[Edge]] = {}
        for edge in (edge for node in variables for edge in flow.graph.causes(node)):
            if _may_happen(flow, edge, edge.cause):
                self._written.setdefault(edge.cause, []).append(edge)
        for edges in self._written.values():
            edges.sort(key=lambda edge: edge.item.position if edge.item else 0)

    def victories(self) -> Iterator[Victory]:
        flow, graph = self._flow, self._graph
        causes = dict.fromkeys(edge.cause for edge in graph.causes(WIN, Relation.DECIDES, Relation.MAY_BRING))
        winners = [node for node in causes if self._may(flow, node)]
        triggers = {node: thing for node in self._written if isinstance(thing := graph.things[node], Trigger)}
        opening = [node for node, trigger in triggers.items() if self._opens(trigger)]
        lacking = {node: flow.without(trigger) for node, trigger in triggers.items() if node not in opening}
        rivals = triggers.keys() & winners  # the game ends with the first of them
        for winner in winners:
            needed = [node for node, rest in lacking.items() if node != winner and not self._may(rest, winner)]
            others = (node for node in self._written if node not in opening and node not in rivals)
            yield Victory(
                self._whole(winner),
                tuple(map(self._whole, (*opening, *needed))),
                tuple(doing for node in others for doing in self._parts(node)),
            )

    def _may(self, flow: Flow, node: Node) -> bool:
        thing = self._graph.things[node]
        return isinstance(thing, Trigger | Script) and flow.may(thing)

    def _opens(self, trigger: Trigger) -> bool:
        """Say whether it fires as every game begins, as one that resets the globals does."""
        wiring, events = self._flow.wiring, self._flow.wiring.events[trigger.id]
        return (
            not trigger.disabled
            and trigger.easy == trigger.normal == trigger.hard
            and "persistent" not in wiring.places[trigger.id]
            and 0 < len(events) == len(trigger.events)
            and all(map(_holds_at_once, events))
        )

    def _needs(self, node: Node) -> tuple[Value, ...]:
        return tuple((each, not value) for (each, value), flow in self._assumed.items() if not self._may(flow, node))

    def _whole(self, node: Node) -> GlobalWrites:
        """A trigger does all its actions at once. A team may be anywhere in its script, so nothing of that is sure."""
        edges = self._written.get(node, []) if node.kind is NodeKind.TRIGGER else []
        writes = ((int(edge.effect.id), _VALUES[edge.relation]) for edge in edges if edge.relation in _VALUES)
        return GlobalWrites(tuple(writes), self._needs(node))

    def _parts(self, node: Node) -> Iterator[GlobalWrites]:
        """Yield the whole of a trigger, each step of a script, and both results of a sum."""
        yield (whole := self._whole(node))
        for edge in self._written[node]:
            if edge.relation not in _VALUES or node.kind is not NodeKind.TRIGGER:
                values = [_VALUES[edge.relation]] if edge.relation in _VALUES else [True, False]
                yield from (GlobalWrites(((int(edge.effect.id), value),), whole.needs) for value in values)
