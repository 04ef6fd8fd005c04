"""Naming several objects at once: for an order, and in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from openrts.analysis.solve.pilot import Pilot, named
from openrts.english import listed
from openrts.formats.play import Selector, Who
from openrts.scenario import cell_words
from openrts.sim.play.view import KIND_NAMES, ActorView

_MOST_NAMED = 3


def widest_name(
    pilot: Pilot, actors: list[ActorView], bystanders: Iterable[ActorView] = ()
) -> tuple[Who, list[ActorView]]:
    """The name or selector that picks the most of these objects, and no other but for the bystanders."""
    allowed = {*actors, *bystanders}
    best: tuple[Who, list[ActorView]] = actors[0].name, actors[:1]
    for selector in dict.fromkeys(selector for actor in actors for selector in _selectors(actor)):
        picked = pilot.world.select(selector)
        if len(picked) > len(best[1]) and allowed.issuperset(picked):
            best = selector, picked
        if len(best[1]) >= len(actors):
            break
    return best


def names_for(pilot: Pilot, actors: list[ActorView]) -> Iterator[tuple[Who, list[ActorView]]]:
    while actors := [each for each in actors if each.on_map]:
        who, picked = widest_name(pilot, actors)
        yield who, picked
        actors = [each for each in actors if each not in picked]


def _selectors(actor: ActorView) -> Iterator[Selector]:
    house = actor.house.name
    yield Selector(house=house)
    yield Selector(house=house, kind=KIND_NAMES[actor.stats.kind])
    yield Selector(house=house, type=actor.stats.id)
    if actor.tag and actor.tag.alive:
        yield Selector(tag=actor.tag.definition.id)
    if actor.team:
        yield Selector(team=actor.team.definition.id)


def roll_call(actors: list[ActorView]) -> str:
    """Such as "7 Nod SAM" or "24 objects of Nod"."""
    if len(actors) == 1:
        return f"{named(actors[0])} at {cell_words(actors[0].cell)}"
    labels = Counter(each.label for each in actors)
    if len(labels) <= _MOST_NAMED:
        return listed(f"{number} {label}" for label, number in labels.items())
    kind, *others = {KIND_NAMES[each.stats.kind] for each in actors}
    noun = "objects" if others else {"vehicle": "vehicles", "building": "buildings"}.get(kind, kind)
    return f"{len(actors)} {noun} of {listed(each.house.name for each in actors)}"
