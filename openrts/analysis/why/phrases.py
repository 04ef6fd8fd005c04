"""Times, places and lists, in words."""

from collections.abc import Iterable
from dataclasses import replace

from openrts.analysis.why.happenings import Deed, Sighting
from openrts.analysis.why.notes import Note, Weight
from openrts.scenario import Cell
from openrts.triggers.trace import game_time

_MOST_LISTED = 4


def exact_time(frame: int) -> str:
    return f"{game_time(frame)} (frame {frame})"


def place(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def listed(items: Iterable[str], joint: str = "and") -> str:
    every = list(dict.fromkeys(items))
    if len(every) > _MOST_LISTED:
        every[_MOST_LISTED - 1 :] = [f"{len(every) - _MOST_LISTED + 1} more"]
    return f"{', '.join(every[:-1])} {joint} {every[-1]}" if len(every) > 1 else "".join(every)


def seen(sighting: Sighting) -> str:
    """Such as "at 0:12, GDI Buggy (Units:0) on 47,44"."""
    who = f", {sighting.who} on {place(sighting.cell)}" if sighting.cell else ""
    return f"at {game_time(sighting.frame)}{who}" + (f", by {sighting.attacker}" if sighting.attacker else "")


def did(deed: Deed, verb: str, weight: Weight = Weight.ASIDE) -> Note:
    """A deed, which leads on to what was behind it."""
    return Note(f"{deed.doer} {verb} at {game_time(deed.frame)}", weight, question=deed.source)


def blame(deed: Deed, verb: str, weight: Weight = Weight.FAULT) -> Note:
    """A deed that is itself a first cause."""
    return replace(did(deed, verb, weight), is_final=True)
