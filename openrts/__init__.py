"""Validate, replay and explain Command & Conquer: Tiberian Sun missions without the game."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openrts.formats.errors import InputError
    from openrts.scenario import Scenario, load_scenario
    from openrts.sim.game import Game, Snapshot
    from openrts.triggers.trace import Record

__version__ = "0.1.0"
__all__ = ["Game", "InputError", "Record", "Scenario", "Snapshot", "load_scenario"]

_HOMES = {
    "Game": "sim.game",
    "Snapshot": "sim.game",
    "InputError": "formats.errors",
    "Record": "triggers.trace",
    "Scenario": "scenario",
    "load_scenario": "scenario",
}


def __getattr__(name: str) -> object:
    """Each name is imported when first used, so that only a `Game` brings in numba."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
