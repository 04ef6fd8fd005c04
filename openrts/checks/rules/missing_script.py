"""A team has no script, or a team or a step names one that doesn't exist.

A misspelled name gives the team an empty script. No name at all crashes the game when the team is raised, which is an
error if anything raises it. Red Alert 2 gives such a team the first script that it has read.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Give the team a script that is in [ScriptTypes]."
EXAMPLE = """
 [Raiders]
-Script=Deleted
+Script=Raid
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("script")
