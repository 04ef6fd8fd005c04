"""A section's header lacks its closing bracket.

It is then no header, and the rows under it join the section above.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Close the bracket."
EXAMPLE = """
-[Lighting
+[Lighting]
 Ambient=0.5
"""


def find(survey: Survey) -> Iterator[Problem]:
    for misreading in survey.misreadings("broken-header"):
        yield Problem(
            misreading.row, f"this header is never closed, so the rows under it join [{misreading.row.section}]."
        )
