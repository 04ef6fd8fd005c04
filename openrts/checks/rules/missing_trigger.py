"""A tag, a link or an action names a trigger that doesn't exist.

This is what deleting a trigger leaves behind. An action must also have parameter code 2 before the trigger's ID.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Choose the trigger again in the editor, or remove what names it."
EXAMPLE = """
 [Actions]
-Ambush=1,54,2,Deleted,0,0,0,0,A
+Ambush=1,54,2,Defeat,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("trigger")
