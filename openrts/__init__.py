"""Validate, replay and explain missions of Tiberian Sun, Red Alert 2 and Yuri's Revenge without the game."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openrts.analysis.solve import solve
    from openrts.analysis.trials import Trial, run_trials
    from openrts.checks import check, check_paths
    from openrts.formats.errors import InputError
    from openrts.playtesting import playtest, playtest_paths
    from openrts.scenario import Scenario, load_scenario
    from openrts.sim.play.game import Game, Snapshot
    from openrts.triggers.trace import Record

__version__ = "0.1.0"
__all__ = [
    "Game",
    "InputError",
    "Record",
    "Scenario",
    "Snapshot",
    "Trial",
    "check",
    "check_paths",
    "load_scenario",
    "playtest",
    "playtest_paths",
    "run_trials",
    "solve",
]

_NAMES_BY_MODULE = {
    "analysis.solve": ("solve",),
    "analysis.trials": ("Trial", "run_trials"),
    "checks": ("check", "check_paths"),
    "formats.errors": ("InputError",),
    "playtesting": ("playtest", "playtest_paths"),
    "scenario": ("Scenario", "load_scenario"),
    "sim.play.game": ("Game", "Snapshot"),
    "triggers.trace": ("Record",),
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:  # a type checker that saw this would accept any name at all

    def __getattr__(name: str) -> object:
        """Each name is imported when it is first used, so that reading and checking a map never bring in numba."""
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
