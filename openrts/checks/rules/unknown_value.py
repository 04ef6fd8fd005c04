"""A parameter is past the end of the list that it chooses from.

This covers sounds, tunes and movies, and the engine's own choices, such as missions, targets and facings.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Choose the value again in the editor."
EXAMPLE = """
 [Raid]
-1=11,99
+1=11,14
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("value")
