"""Finding what a play file names. A name that can never mean anything is an error; an object that is gone is not."""

import json
from collections.abc import Iterable
from dataclasses import fields
from typing import TypeVar

from openrts.english import suggestion
from openrts.formats.play import Place, Selector, Who, is_object_name
from openrts.scenario import Cell, Scenario, Trigger, cell_words
from openrts.sim.play import facts
from openrts.sim.state.actor import Actor
from openrts.sim.state.catalogue import KIND_NAMES, Stats
from openrts.sim.state.house import House
from openrts.sim.state.world import World

_Item = TypeVar("_Item", str, int)


def trigger_named(scenario: Scenario, name: str) -> Trigger:
    if trigger := scenario.trigger(name):
        return trigger
    known = [*scenario.triggers, *(each.name for each in scenario.triggers.values())]
    raise ValueError(f"the map has no trigger {name!r}{suggestion(name, known)}")


def house_named(world: World, name: str) -> House:
    if house := world.house(world.scenario.house(name)):
        return house
    raise ValueError(f"the map has no house {name!r}{suggestion(name, world.houses)}")


def type_named(world: World, name: str) -> Stats:
    rules = world.scenario.rules
    placed = next((each for each in world.scenario.objects if each.type.lower() == name.lower()), None)
    if placed and not rules.find_type(name):
        return world.catalogue.stats(placed.type, placed.kind)
    if rules.find_type(name) or rules.stand_in:
        return world.catalogue.stats(name)
    known = [each.id for kind in KIND_NAMES for each in rules.types(kind)]
    raise ValueError(f"the rules have no type {name!r}{suggestion(name, known)}")


def cell_at(scenario: Scenario, place: Place) -> Cell:
    cell = scenario.waypoint(place) if isinstance(place, int) else place
    if cell is None:
        raise ValueError(f"the map has no waypoint {place}")
    if not scenario.on_playfield(cell):
        raise ValueError(f"cell {cell_words(cell)} is not on the map")
    return cell


def check_who(world: World, who: Who) -> None:
    """Raise ValueError if it names something that this map and this play file can never have."""
    if isinstance(who, Selector):
        _check_selector(world, who)
    elif isinstance(who, tuple):
        for each in who:
            check_who(world, each)
    elif not is_object_name(who):
        _check_group(world, who)
    elif "#" not in who and world.scenario.object(who) is None:
        placed = [each.name for each in world.scenario.objects]
        raise ValueError(f"the map places no object {who!r}{suggestion(who, placed)}")


def _check_group(world: World, name: str) -> None:
    if name not in world.groups:
        known = [*world.groups, *(each.name for each in world.scenario.objects)]
        raise ValueError(f"the map places no object {name!r}, and no order makes such a group{suggestion(name, known)}")


def _check_selector(world: World, who: Selector) -> None:
    scenario = world.scenario
    for name in _each(who.house):
        house_named(world, name)
    for name in _each(who.type):
        type_named(world, name)
    if who.tag is not None and scenario.tag(who.tag) is None:
        raise ValueError(f"the map has no tag {who.tag!r}{suggestion(who.tag, scenario.tags)}")
    if who.team is not None and scenario.team(who.team) is None:
        raise ValueError(f"the map has no team {who.team!r}{suggestion(who.team, scenario.teams)}")
    if who.group is not None:
        _check_group(world, who.group)
    if who.without is not None:
        check_who(world, who.without)
    if who.near is not None:
        cell_at(scenario, who.near)


def select(world: World, who: Who) -> list[Actor]:
    """Return the living objects that match, oldest first."""
    if isinstance(who, Selector):
        return _picked_by(world, who)
    if isinstance(who, tuple):
        return _oldest_first({actor for each in who for actor in select(world, each)})
    names = world.groups.get(who, (who,))
    return [actor for actor in world.actors.values() if actor.name in names]


def ever_made(world: World, who: Selector) -> list[Actor]:
    """Return the objects that `nth` counts: all of a selector's house, type and kind, alive or not, oldest first."""
    return _of_sort(world, who, [body for body in world.bodies if isinstance(body, Actor)])


def _picked_by(world: World, who: Selector) -> list[Actor]:
    scenario = world.scenario
    if numbers := set(_each(who.nth)):
        actors = [each for number, each in enumerate(ever_made(world, who), 1) if number in numbers and each.alive]
    else:
        actors = _of_sort(world, who, list(world.actors.values()))
    if who.tag is not None:
        tag = scenario.tag(who.tag)
        actors = [each for each in actors if each.tag and each.tag.alive and each.tag.definition is tag]
    if who.team is not None:
        team = scenario.team(who.team)
        actors = [each for each in actors if each.team and each.team.definition is team]
    if who.group is not None:
        actors = [each for each in actors if each.name in world.groups.get(who.group, ())]
    if who.visible is not None:
        actors = [each for each in actors if facts.is_visible(world, each) == who.visible]
    if who.without is not None:
        left_out = set(select(world, who.without))
        actors = [each for each in actors if each not in left_out]
    if who.near is None:
        return actors[: who.limit]
    return _oldest_first(_nearest(actors, cell_at(scenario, who.near), who.within, who.limit))


def _of_sort(world: World, who: Selector, actors: list[Actor]) -> list[Actor]:
    if houses := {world.house(world.scenario.house(name)) for name in _each(who.house)}:
        actors = [each for each in actors if each.house in houses]
    if types := {name.lower() for name in _each(who.type)}:
        actors = [each for each in actors if each.stats.id.lower() in types]
    if kinds := _each(who.kind):
        actors = [each for each in actors if KIND_NAMES[each.stats.kind] in kinds]
    return actors


def _each(value: _Item | tuple[_Item, ...] | None) -> tuple[_Item, ...]:
    return () if value is None else value if isinstance(value, tuple) else (value,)


def _nearest(actors: list[Actor], cell: Cell, within: int | None, limit: int | None) -> list[Actor]:
    """Of two that are as near as each other, the older comes first."""
    gaps = {each: (each.cell_x - cell[0]) ** 2 + (each.cell_y - cell[1]) ** 2 for each in actors if each.on_map}
    ranked = sorted(gaps, key=gaps.__getitem__)
    if within is None:
        return ranked[: limit or 1]
    return [each for each in ranked if gaps[each] <= within**2][:limit]


def _oldest_first(actors: Iterable[Actor]) -> list[Actor]:
    return sorted(actors, key=lambda actor: actor.slot)


def spell(who: Who) -> str:
    """Return a name as it is, and a selector or a list as a play file writes it."""
    return who if isinstance(who, str) else _written(who)


def _written(value: object) -> str:
    if isinstance(value, Selector):
        given = (each.name for each in fields(value) if getattr(value, each.name) != each.default)
        return "{ " + ", ".join(f"{name} = {_written(getattr(value, name))}" for name in given) + " }"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_written, value))}]"
    return json.dumps(value, ensure_ascii=False)
