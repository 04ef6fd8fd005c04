"""Times, sightings and deeds, in words."""

from dataclasses import replace

from openrts.analysis.why.happenings import Deed, Sighting
from openrts.analysis.why.notes import Note, Weight
from openrts.scenario import cell_words
from openrts.triggers.trace import game_time


def exact_time(frame: int) -> str:
    return f"{game_time(frame)} (frame {frame})"


def seen(sighting: Sighting) -> str:
    """Such as "at 0:12, GDI Buggy (Units:0) on 47,44"."""
    who = f", {sighting.who} on {cell_words(sighting.cell)}" if sighting.cell else ""
    return f"at {game_time(sighting.frame)}{who}" + (f", by {sighting.attacker}" if sighting.attacker else "")


def did(deed: Deed, verb: str, weight: Weight = Weight.ASIDE) -> Note:
    """A deed, which leads on to what was behind it."""
    return Note(f"{deed.doer} {verb} at {game_time(deed.frame)}", weight, question=deed.source)


def blame(deed: Deed, verb: str, weight: Weight = Weight.FAULT) -> Note:
    """A deed that is itself a first cause."""
    return replace(did(deed, verb, weight), is_final=True)
