"""Finding what a play file names. A name that can never mean anything is an error; an object that is gone is not."""

from openrts.english import suggestion
from openrts.formats.play import Place, Selector, Who
from openrts.scenario import Cell, Scenario, Trigger, cell_words
from openrts.sim.state.actor import Actor
from openrts.sim.state.catalogue import KIND_NAMES, Stats
from openrts.sim.state.house import House
from openrts.sim.state.world import World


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
    scenario = world.scenario
    if isinstance(who, str):
        if "#" not in who and scenario.object(who) is None:
            raise ValueError(f"the map places no object {who!r}{suggestion(who, [o.name for o in scenario.objects])}")
        return
    if who.house is not None:
        house_named(world, who.house)
    if who.type is not None:
        type_named(world, who.type)
    if who.tag is not None and scenario.tag(who.tag) is None:
        raise ValueError(f"the map has no tag {who.tag!r}{suggestion(who.tag, scenario.tags)}")
    if who.team is not None and scenario.team(who.team) is None:
        raise ValueError(f"the map has no team {who.team!r}{suggestion(who.team, scenario.teams)}")


def matches(world: World, who: Who, actor: Actor) -> bool:
    if isinstance(who, str):
        return actor.name == who
    scenario = world.scenario
    return (
        (who.type is None or actor.stats.id.lower() == who.type.lower())
        and (who.kind is None or KIND_NAMES[actor.stats.kind] == who.kind)
        and (who.house is None or actor.house.definition is scenario.house(who.house))
        and (who.tag is None or bool(actor.tag and actor.tag.alive and actor.tag.definition is scenario.tag(who.tag)))
        and (who.team is None or bool(actor.team and actor.team.definition is scenario.team(who.team)))
    )


def select(world: World, who: Who) -> list[Actor]:
    """The living objects that match, oldest first."""
    if isinstance(who, str):
        return [actor for actor in world.actors.values() if actor.name == who]
    return [actor for actor in world.actors.values() if matches(world, who, actor)]


def spell(who: Who) -> str:
    if isinstance(who, Selector):
        given = ((name, getattr(who, name)) for name in Selector.__slots__)
        return "{ " + ", ".join(f'{name} = "{value}"' for name, value in given if value is not None) + " }"
    return who
