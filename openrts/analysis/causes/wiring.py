"""This module decodes a map's calls once, and finds what each tag rides on without walking a chain for each tag."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from openrts.scenario import Cell, PlacedObject, Scenario, Script, Step, Tag, Team, Trigger
from openrts.scenario.meanings import Effect
from openrts.scenario.parameters import Call, Item, decode
from openrts.triggers.tags import LISTS as LISTS
from openrts.triggers.tags import Persistence

OFFERING_PLACES = LISTS | {"cell", "object"}
_NEAREST_LINKS = 256
_Item = TypeVar("_Item")


class Wiring:
    """The wiring says which calls each trigger and script has, and what each tag is attached to.

    Each mapping goes by ID. A call is left out where the engine lacks its number.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        triggers = scenario.triggers.values()
        self.events = {trigger.id: self._decoded(trigger.events) for trigger in triggers}
        self.actions = {trigger.id: self._decoded(trigger.actions) for trigger in triggers}
        self.link = {each.id: linked for each in triggers if (linked := scenario.trigger(each.linked))}
        self.head = {tag.id: head for tag in scenario.tags.values() if (head := scenario.trigger(tag.trigger))}
        self._steps: dict[str, tuple[Call, ...]] = {}
        self._reached: dict[tuple[str, int], frozenset[int]] = {}

    def _decoded(self, items: Iterable[Item]) -> tuple[Call, ...]:
        return tuple([call for item in items if (call := decode(self.scenario, item))])

    def steps(self, script: Script) -> tuple[Call, ...]:
        if script.id not in self._steps:
            self._steps[script.id] = self._decoded(script.steps)
        return self._steps[script.id]

    # What tags ride on

    @cached_property
    def cells(self) -> Mapping[str, list[Cell]]:
        return _grouped((tag.id, cell) for cell, tag in self.scenario.tagged_cells.items())

    @cached_property
    def objects(self) -> Mapping[str, list[PlacedObject]]:
        find = self.scenario.tag
        return _grouped((tag.id, each) for each in self.scenario.objects if each.tag and (tag := find(each.tag)))

    @cached_property
    def teams(self) -> Mapping[str, list[Team]]:
        find = self.scenario.tag
        return _grouped((tag.id, team) for team in self.scenario.all_teams if team.tag and (tag := find(team.tag)))

    def holders(self, tag: Tag) -> int:
        """Count the objects and cells that share the declared tag. A team's members have a copy of their own."""
        return len(self.cells.get(tag.id, ())) + len(self.objects.get(tag.id, ()))

    def nearest_links(self, tag: Tag) -> list[Trigger]:
        """Return the start of a tag's chain, which is all of any real one. The limit keeps a huge chain cheap."""
        chain: dict[str, Trigger] = {}
        trigger = self.head.get(tag.id)
        while trigger and trigger.id not in chain and len(chain) < _NEAREST_LINKS:
            chain[trigger.id] = trigger
            trigger = self.link.get(trigger.id)
        return list(chain.values())

    def watches(self, tag: Tag) -> frozenset[str]:
        """Return the events of the tag's whole chain, by slug, and the places that they attach to."""
        return self._watched[self.head[tag.id].id] if tag.id in self.head else frozenset()

    @cached_property
    def _watched(self) -> dict[str, frozenset[str]]:
        own = {}
        for key, calls in self.events.items():
            own[key] = frozenset(word for call in calls for word in (call.spec.slug, *call.spec.attaches))
            if len(calls) < len(self.scenario.triggers[key].events):
                own[key] |= LISTS  # the engine that the map was made for may well examine its unknown event
        return self._up_the_chains(own)

    def _up_the_chains(self, own: dict[str, frozenset[str]]) -> dict[str, frozenset[str]]:
        linked_from = _grouped((linked.id, key) for key, linked in self.link.items())
        return _spread(own, lambda key: linked_from.get(key, ()))

    def tags_whose_chain(self, has: Callable[[Trigger], bool]) -> list[Tag]:
        found = self._up_the_chains(
            {key: frozenset({"found"} if has(trigger) else ()) for key, trigger in self.scenario.triggers.items()}
        )
        return [self.scenario.tags[key] for key, head in self.head.items() if found[head.id]]

    @cached_property
    def places(self) -> Mapping[str, frozenset[str]]:
        """This says where the offers that can fire each trigger come from: "cell", "object", "team" and the lists.

        With them is "tag" if a tag holds it at all, "persistent" if one of those remembers, and "copied" if a team
        makes its own copy of one.
        """
        own: dict[str, frozenset[str]] = dict.fromkeys(self.scenario.triggers, frozenset())
        for key, head in self.head.items():
            own[head.id] |= frozenset(self.places_of(self.scenario.tags[key]))
        return _spread(own, lambda key: (self.link[key].id,) if key in self.link else ())

    def places_of(self, tag: Tag) -> Iterator[str]:
        """Yield the words of `places` that one tag gives to its chain."""
        yield "tag"
        if tag.id in self.teams:
            yield "copied"
        if tag.persistence == Persistence.PERSISTENT:
            yield "persistent"
        if Persistence.VOLATILE <= tag.persistence <= Persistence.PERSISTENT:
            ridden = {"cell": self.cells, "object": self.objects, "team": self.teams}
            yield from (place for place, riders in ridden.items() if tag.id in riders)
            if tag.persistence != Persistence.SEMI_PERSISTENT or self.holders(tag):
                yield from LISTS & self.watches(tag)

    @cached_property
    def tag_of(self) -> Mapping[str, Tag]:
        """This gives each trigger that has a tag the one that names it, or else one whose chain leads to it."""
        found: dict[str, Tag] = {}
        for key, head in self.head.items():
            found.setdefault(head.id, self.scenario.tags[key])
        for key, tag in list(found.items()):
            while key in self.link and (key := self.link[key].id) not in found:
                found[key] = tag
        return found

    # Scripts

    def steps_reached(self, script: Script, start: int = 0) -> frozenset[int]:
        """Return the positions of the steps that a team can get to from the first, or from the one at `start`."""
        if (script.id, start) not in self._reached:
            self._reached[script.id, start] = frozenset(self._walk(script, start))
        return self._reached[script.id, start]

    def _walk(self, script: Script, position: int) -> Iterable[int]:
        jumps = {call.item.position: call.number("line") for call in self.steps(script) if call.spec.has(Effect.JUMPS)}
        skips = {call.item.position for call in self.steps(script) if call.spec.has(Effect.SKIPS_LINES)}
        reached: set[int] = set()
        while position < len(script.steps) and position not in reached:
            reached.add(position)
            if position in skips:
                return range(len(script.steps))
            if self.never_ends(script.steps[position]):
                break
            position = jumps[position] - 1 if position in jumps else position + 1
            if position < 0:
                return range(len(script.steps))  # it lands before the start, on whatever lies there
        return reached

    def never_ends(self, step: Step) -> bool:
        engine = self.scenario.engine
        endless = spec.endless if (spec := engine.steps.get(step.number)) else False
        return bool(getattr(engine.quirks, endless)) if isinstance(endless, str) else endless


def _grouped(pairs: Iterable[tuple[str, _Item]]) -> dict[str, list[_Item]]:
    groups: defaultdict[str, list[_Item]] = defaultdict(list)
    for key, item in pairs:
        groups[key].append(item)
    return dict(groups)


def _spread(own: dict[str, frozenset[str]], heirs: Callable[[str], Iterable[str]]) -> dict[str, frozenset[str]]:
    """Pass each set on to its heirs. A set can grow only as often as there are words, which are few."""
    waiting = [key for key, words in own.items() if words]
    while waiting:
        key = waiting.pop()
        for heir in heirs(key):
            if not own[key] <= own[heir]:
                own[heir] |= own[key]
                waiting.append(heir)
    return own
