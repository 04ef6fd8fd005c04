"""This module puts times, sightings and acts into words."""

from dataclasses import replace

from openrts.analysis.why.logs import Act, Sighting
from openrts.analysis.why.notes import Note, Weight
from openrts.scenario import cell_words
from openrts.triggers.trace import game_time


def exact_time(frame: int) -> str:
    return f"{game_time(frame)} (frame {frame})"


def seen(sighting: Sighting) -> str:
    """Describe a sighting, as in "at 0:12, GDI Buggy (Units:0) on 47,44"."""
    who = f", {sighting.who} on {cell_words(sighting.cell)}" if sighting.cell else ""
    return f"at {game_time(sighting.frame)}{who}" + (f", by {sighting.attacker}" if sighting.attacker else "")


def did(act: Act, verb: str, weight: Weight = Weight.ASIDE) -> Note:
    """Make a note of an act, which leads on to what was behind it."""
    return Note(f"{act.doer} {verb} at {game_time(act.frame)}", weight, question=act.source)


def blame(act: Act, verb: str, weight: Weight = Weight.FAULT) -> Note:
    """Make a note of an act that is itself a first cause."""
    return replace(did(act, verb, weight), is_final=True)
