"""A waypoint is past the engine's last, is reserved, is off the map, or has a key that the game doesn't ask for.

Tiberian Sun reads waypoints 0 to 100, and moves 100 itself to place reinforcements and drop pods. Red Alert 2 reads
0 to 100 too, and Yuri's Revenge 0 to 701.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.formats.values import atoi
from openrts.scenario import cell_words

SEVERITY = Severity.WARNING
FIX = "Give it a free number that the engine reads, on a cell of the map."
EXAMPLE = """
 ; with --engine ts
 [Waypoints]
-101=47050
+97=47050
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario, count = survey.scenario, survey.quirks.waypoint_count
    for row in scenario.ini.section("Waypoints"):
        waypoint = scenario.waypoints.get(atoi(row.key))
        if row.key != str(atoi(row.key)):
            yield Problem(row, f"the game asks for waypoints by their plain numbers, so it never reads {row.key}.")
        elif waypoint is None:
            continue
        elif waypoint.number >= count:
            message = (
                f"engine {scenario.engine.name} reads waypoints only up to {count - 1}, so it leaves this one out."
            )
            yield Problem(row, message)
        elif not scenario.on_playfield(waypoint.cell):
            severity = None if waypoint.number in survey.waypoints_used else Severity.NOTE
            message = f"waypoint {waypoint.number} is at {cell_words(waypoint.cell)}, which is off the map."
            yield Problem(row, message, severity, cause="waypoints off the map")
        elif waypoint.number == scenario.profile.reserved_waypoint:
            severity = None if waypoint.number in survey.waypoints_used else Severity.NOTE
            yield Problem(row, f"the game keeps waypoint {waypoint.number} for itself, and may move it.", severity)
