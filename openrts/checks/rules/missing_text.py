"""Text Trigger names a line that Tutorial.ini doesn't have.

The player sees nothing.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Add the line to Tutorial.ini, or name one that is there."
EXAMPLE = """
 [Actions]
-Ambush=1,11,0,999,0,0,0,0,A
+Ambush=1,11,0,1,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("text")
