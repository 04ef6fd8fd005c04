"""A section's name is in the wrong letter case, or has blanks in its brackets.

The game finds sections by their exact names, so it reads nothing of this one.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Spell the header as the game does."
EXAMPLE = """
-[celltags]
+[CellTags]
 44040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem]:
    for slip in survey.slips("section-case"):
        message = f"the game reads only [{slip.meant}], spelled so, and nothing of [{slip.row.section}]."
        yield Problem(slip.row, message, fix=f"Write [{slip.meant}].")
