"""A team has no task force, or names one that doesn't exist.

A misspelled name gives a team that never has a member. No name at all crashes the game when the team is raised, or as
the map loads if an AI trigger names the team. Red Alert 2 gives such a team the first task force that it has read.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Give the team a task force that is in [TaskForces]."
EXAMPLE = """
 [Raiders]
-TaskForce=Deleted
+TaskForce=Carts
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("task force")
