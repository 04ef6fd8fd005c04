"""Events, actions and script steps in words, with names in place of numbers.

The words hold text from the map as it is: whoever prints them makes it inert.
"""

from collections.abc import Callable

from openrts.english import counted
from openrts.scenario.catalogs import TYPE_KINDS
from openrts.scenario.parameters import ANY_HOUSE, HOUSE_KINDS, Argument, Item, category_of, decode
from openrts.scenario.records import House, Variable
from openrts.scenario.scenario import Scenario
from openrts.scenario.scripting import Tag, Trigger
from openrts.scenario.teams import AITrigger, Script, Step, TaskForce, Team

__all__ = ["argument_words", "describe", "duration", "label", "type_words", "variable_words"]

_CHOSEN_HOUSES = {
    ("house_filter", -2): "the trigger's house",
    ("house_pick", -1): "a random house",
    ("house_pick", -2): "the first neutral house",
    ("house_pick", -3): "a random human",
}


def describe(scenario: Scenario, item: Item, owner: str | None = None) -> str:
    """Put an event, action or step into words, such as "Nod crosses the column".

    `owner` is the house of a step's team. That of a trigger is found from the map.
    """
    call = decode(scenario, item)
    if call is None:
        return f"{category_of(item)} {item.number}, which {scenario.engine.name} does not have"
    words = {argument.parameter.name: argument_words(scenario, argument) for argument in call.arguments}
    return call.spec.phrase.format(owner=owner or _owner(scenario, item), **words)


def argument_words(scenario: Scenario, argument: Argument) -> str:
    if isinstance(argument.target, Team | Trigger | Tag | Script):
        return label(argument.target)
    return _WORDS.get(argument.parameter.kind, _listed)(scenario, argument)


def label(thing: Team | Trigger | Tag | Script | TaskForce | AITrigger) -> str:
    """Return a thing's name with its ID, since names repeat and IDs say nothing."""
    return f'"{thing.name}" ({thing.id})' if thing.name and thing.name != thing.id else thing.id


def variable_words(scenario: Scenario, scope: str, index: int) -> str:
    """`scope` is "local" or "global"."""
    variable: Variable | None = (scenario.locals if scope == "local" else scenario.globals).get(index)
    return f'{scope} {index} "{variable.name}"' if variable and variable.name else f"{scope} {index}"


def type_words(scenario: Scenario, type_id: str) -> str:
    name = scenario.rules.title_of(type_id)
    return f"{name} ({type_id})" if name and name != type_id else type_id


def duration(seconds: int) -> str:
    """Put a time into words, such as "1 second" or "2 minutes 30 seconds"."""
    minutes, rest = divmod(seconds, 60)
    if seconds < 120 and seconds != 60:
        return counted(seconds, "second")
    return counted(minutes, "minute") + (f" {counted(rest, 'second')}" if rest else "")


def _owner(scenario: Scenario, item: Item) -> str:
    trigger = None if isinstance(item, Step) else scenario.triggers.get(item.row.key)
    if trigger is None:
        return "its house"
    house = scenario.owner_of(trigger)
    return house.name if house else trigger.owner


def _house(scenario: Scenario, argument: Argument) -> str:
    number = argument.value
    is_a_country = argument.parameter.kind != "house_position" and 0 <= number < len(scenario.rules.countries)
    if is_a_country and scenario.rules.foreign_countries:  # the stock game's name for it would mislead
        return f"house {number}"
    if isinstance(argument.target, House):
        return argument.target.name
    if words := _CHOSEN_HOUSES.get((argument.parameter.kind, number)):
        return words
    if number == scenario.engine.quirks.entrant_house and not argument.missing:
        return "the house that entered"
    if argument.parameter.kind == "house_position":
        return f"house {number} of [Houses]{_absence(argument)}"
    if number == ANY_HOUSE:
        return "no house" if argument.missing else "any house"
    name = scenario.rules.countries.at(number) or scenario.profile.starts.name_at(number) or f"house {number}"
    return f"{name} (not in play)"


def _waypoint(scenario: Scenario, argument: Argument) -> str:
    if isinstance(argument.target, tuple):
        return "waypoint {} ({},{})".format(argument.value, *argument.target)
    return "no waypoint" if argument.value < 0 else f"waypoint {argument.value} (not placed)"


def _cell(scenario: Scenario, argument: Argument) -> str:
    cell = ",".join(map(str, argument.target)) if isinstance(argument.target, tuple) else argument.written
    return f"cell {cell} (off the map)" if argument.missing else f"cell {cell}"


def _variable(scenario: Scenario, argument: Argument) -> str:
    return variable_words(scenario, argument.parameter.kind, argument.value)


def _text(scenario: Scenario, argument: Argument) -> str:
    if argument.target is None:
        return f"text {argument.written}{_absence(argument)}"
    return f'the text "{argument.target}"'


def _type(scenario: Scenario, argument: Argument) -> str:
    if isinstance(argument.target, str):
        return type_words(scenario, argument.target)
    if argument.by_name and argument.written:
        return argument.written + _absence(argument)
    return f"{argument.parameter.kind.replace('_', ' ')} {argument.value}{_absence(argument)}"


def _media(scenario: Scenario, argument: Argument) -> str:
    """Give only the name, as the entry's phrase already says what kind of thing it is."""
    return str(argument.target or argument.written + _absence(argument))


def _speech(scenario: Scenario, argument: Argument) -> str:
    return f'"{argument.target}"' if argument.target else argument.written


def _listed(scenario: Scenario, argument: Argument) -> str:
    return str(argument.target or f"{argument.parameter.kind.replace('_', ' ')} {argument.value}{_absence(argument)}")


def _absence(argument: Argument) -> str:
    return " (missing)" if argument.missing else ""


_WORDS: dict[str, Callable[[Scenario, Argument], str]] = {
    **dict.fromkeys(HOUSE_KINDS, _house),
    "waypoint": _waypoint,
    "cell": _cell,
    "local": _variable,
    "global": _variable,
    "text": _text,
    "speech": _speech,
    "number": lambda _, argument: str(argument.value),
    "line": lambda _, argument: str(argument.value),
    "float": lambda _, argument: f"{argument.target:.3g}",
    "boolean": lambda _, argument: "on" if argument.value else "off",
    "seconds": lambda _, argument: duration(argument.value),
    "frames": lambda _, argument: counted(argument.value, "frame"),
    **dict.fromkeys((*TYPE_KINDS, "techno_type", "superweapon"), _type),
    **dict.fromkeys(("team", "trigger", "tag", "script", "sound", "theme", "movie"), _media),
    **dict.fromkeys(("animation", "voxel_animation", "particle_system"), _media),
}
