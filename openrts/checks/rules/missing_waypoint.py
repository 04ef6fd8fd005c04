"""An action, an event, a step or a team names a waypoint that is not placed.

The game uses a cell off the map in its place. In an action's last field a waypoint is written in letters, where A is
0; digits there name none. It is a note in a script that no team runs.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Place the waypoint, or name one that is placed."
EXAMPLE = """
 [Actions]
-Ambush=1,80,1,Raiders,0,0,0,0,F
+Ambush=1,80,1,Raiders,0,0,0,0,B
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("waypoint")
