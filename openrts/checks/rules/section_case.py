"""A section's name is in the wrong letter case, or has blanks in its brackets.

The game finds sections by their exact names, so it reads nothing of this one.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Spell the header as the game does."
EXAMPLE = """
-[celltags]
+[CellTags]
 44040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem]:
    for misreading in survey.misreadings("section-case"):
        message = f"the game reads only [{misreading.meant}], spelled so, and nothing of [{misreading.row.section}]."
        yield Problem(misreading.row, message, fix=f"Write [{misreading.meant}].")
