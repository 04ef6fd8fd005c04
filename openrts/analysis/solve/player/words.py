"""Naming objects in a walkthrough."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from openrts.english import listed
from openrts.scenario import cell_words
from openrts.sim.play.view import KIND_NAMES, ActorView

_MOST_NAMED = 3


def named(actor: ActorView) -> str:
    return f"{actor.label} ({actor.name})"


def located(actor: ActorView) -> str:
    return f"{named(actor)} at {cell_words(actor.cell)}"


def roll_call(actors: Sequence[ActorView]) -> str:
    """Return words such as "7 Nod SAM" or "24 objects of Nod"."""
    if len(actors) == 1:
        return located(actors[0])
    labels = Counter(each.label for each in actors)
    if len(labels) <= _MOST_NAMED:
        return listed(f"{number} {label}" for label, number in labels.items())
    kinds = {KIND_NAMES[each.stats.kind] for each in actors}
    noun = "buildings" if kinds == {"building"} else "objects" if "building" in kinds else "units"
    return f"{len(actors)} {noun} of {listed(each.house.name for each in actors)}"


def squad_words(actors: Sequence[ActorView]) -> str:
    return named(actors[0]) if len(actors) == 1 else roll_call(actors)


def odds_words(odds: float) -> str:
    """Return words such as "2.5 to 1" or "1 to 40"."""
    larger = max(odds, 1 / max(odds, 1e-3))
    figure = "over 100" if larger > 100 else f"{larger:.0f}" if larger >= 10 else f"{larger:.1f}".removesuffix(".0")
    return f"{figure} to 1" if odds >= 1 else f"1 to {figure}"
