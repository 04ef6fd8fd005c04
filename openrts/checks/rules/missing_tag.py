"""An object, a cell, a team or an action names a tag that doesn't exist.

The game goes on without a word, and the trigger that was meant to watch that object or cell hears nothing of it.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Attach a tag that is in [Tags], or take this one off."
EXAMPLE = """
 [CellTags]
-44040=Deleted
+44040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("tag")
