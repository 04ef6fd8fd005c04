"""Words that many rules' messages need."""

import re
from collections.abc import Iterable

from openrts.analysis.summaries import Named, noun_of
from openrts.scenario import PlacedObject, Scenario, Script, Trigger, cell_words
from openrts.scenario.parameters import Argument, Call
from openrts.triggers.words import argument_words, label

_JOINTS = re.compile(r"_|(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=\d)|(?<=DEBUG)|(?<=TEST)(?=[a-z])")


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


def words_of(name: str) -> str:
    """Spell out a name such as `DEBUG_skipIntro2` as words in lower case."""
    return _JOINTS.sub(" ", name).lower()


def nearest(name: str, known: Iterable[str]) -> str:
    """Offer the known name that a misspelt one is likely to stand for, as in ` (is it E1?)`, or else nothing."""
    from difflib import get_close_matches

    spellings = {each.lower(): each for each in sorted(known)}
    close = get_close_matches(name.lower(), spellings, 1, 0.8)
    return f" (is it {spellings[close[0]]}?)" if close else ""
