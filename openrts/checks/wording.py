"""Words that many rules' messages need."""

from openrts.analysis.summaries import Named, noun_of
from openrts.scenario import PlacedObject, Scenario, Script, Trigger, cell_words
from openrts.scenario.parameters import Argument, Call
from openrts.triggers.words import argument_words, label


def named(thing: Named) -> str:
    """Name a thing, as in `trigger "Ambush" (01000004)`."""
    return f"{noun_of(thing)} {label(thing)}"


def placed(thing: PlacedObject) -> str:
    return f"{thing.owner}'s {thing.type} at {cell_words(thing.cell)}"


def located(call: Call, holder: Trigger | Script) -> str:
    """Say where a call stands, as in `action 2 of trigger "Ambush" (01000004), Create Team,`."""
    return f"{call.spec.category} {call.item.position + 1} of {named(holder)}, {call.spec.name},"


def house_name(scenario: Scenario, house: Argument) -> str:
    """Name a house for a message that itself says that the house is not in play."""
    return argument_words(scenario, house).removesuffix(" (not in play)")
