"""A trigger waits for a unit to enter cells that none can get to.

Every cell of the tag is impassable, or cut off from all objects, waypoints and map edges, even with walls open and
bridges mended. A landing by air or from below is not counted.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.WARNING
FIX = "Move the cell tags onto ground that units can reach."
EXAMPLE = """
 [Events]
 Ambush=1,1,0,0
 [CellTags]
-; 40,44 is a cliff
-44040=AmbushTag
+47050=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    wiring = survey.wiring
    for key, cells in wiring.cells.items():
        tag = survey.scenario.tags[key]
        if "entered_by" in wiring.watches(tag) and key not in wiring.objects and key not in wiring.teams:
            if not survey.terrain.is_known:
                yield Gap.TERRAIN
            elif not any(map(survey.terrain.can_reach, cells)):
                message = f"no unit can walk or drive to any cell of {named(tag)}, so Entered by never happens there."
                yield from (Problem(survey.row_of_cell(cell), message) for cell in cells)
