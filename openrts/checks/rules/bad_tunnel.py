"""A tunnel has no twin going back, shares an entrance, doesn't end where it says, is too long, or is one too many.

A tunnel is one way, so editors write two. A cell holds one tunnel's number, in a byte with room for 127. Editors
allow a tunnel 100 steps.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.scenario import Cell, Tunnel, cell_words
from openrts.scenario.passability import DIRECTIONS

SEVERITY = Severity.WARNING
FIX = "Delete the tunnel and draw it again in the editor."
EXAMPLE = """
 [Tubes]
 0=40,44,2,43,44,2,2,2,-1
+1=43,44,6,40,44,6,6,6,-1
"""
_MOST = 127
_MOST_STEPS = 100


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    entrances = {tunnel.entry for tunnel in scenario.tunnels}
    entries: dict[Cell, Tunnel] = {}
    for position, tunnel in enumerate(scenario.tunnels):
        lead = f"the tunnel from {cell_words(tunnel.entry)} to {cell_words(tunnel.exit)}"
        steps = [DIRECTIONS[direction] for direction in tunnel.directions]
        end = tunnel.entry[0] + sum(dx for dx, _ in steps), tunnel.entry[1] + sum(dy for _, dy in steps)
        first = entries.setdefault(tunnel.entry, tunnel)
        if position >= _MOST:
            yield Problem(tunnel.row, f"the map has more than {_MOST} tunnels, and units can't use the rest.")
        elif not (scenario.on_playfield(tunnel.entry) and scenario.on_playfield(tunnel.exit)):
            yield Problem(tunnel.row, f"{lead} has an end off the map, so nothing can pass it.")
        elif first is not tunnel:
            severity = Severity.NOTE if first.exit == tunnel.exit else None
            yield Problem(
                tunnel.row, f"{lead} shares its entrance with line {first.row.line}, so only one is used.", severity
            )
        elif len(steps) > _MOST_STEPS:
            yield Problem(tunnel.row, f"{lead} has {len(steps)} steps, and there is room for {_MOST_STEPS}.")
        elif end != tunnel.exit:
            yield Problem(
                tunnel.row, f"{lead} has steps that lead to {cell_words(end)}, so units jump as they leave it."
            )
        elif tunnel.exit not in entrances:
            yield Problem(tunnel.row, f"{lead} has no twin, so units can't go back in where it ends.")
