"""Tiberium or ore lies on rock or water, or on a slope that has no picture for it.

Harvesters get stuck trying for the first. Tiberium has pictures only for the four straight ramps, and on any other
slope it can crash the game.
"""

from collections.abc import Iterator

import numpy as np

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey
from openrts.english import listed
from openrts.scenario import Land, cell_words
from openrts.scenario.risks import tiberium_on_bad_slopes

SEVERITY = Severity.WARNING
FIX = "Erase it from those cells."
EXAMPLE = """
-; tiberium painted on a cliff
+; tiberium painted on clear ground
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    scenario = survey.scenario
    files = reversed(scenario.ini.files)
    header = next((file.header_of(block) for file in files for block in file.blocks.get("OverlayPack", ())), None)
    if header is None:
        return
    if not survey.terrain.is_known:
        yield Gap.TERRAIN
        return
    grid = scenario.grid
    tiberium = grid.land == Land.TIBERIUM
    faults = {
        "on rock or water, where harvesters get stuck": np.isin(grid.ground, (Land.ROCK, Land.WATER)),
        "on slopes that have no picture for it, which can crash the game": tiberium_on_bad_slopes(scenario),
    }
    for words, mask in faults.items():
        if cells := [(x, y) for y, x in np.argwhere(tiberium & mask).tolist()]:
            yield Problem(header, f"{scenario.profile.resource} lies {words}: at {listed(map(cell_words, cells))}.")
