"""A briefing, a text or a name has a semicolon in it.

A semicolon starts a comment wherever it stands, so the player never sees the rest of the line, and a trigger or tag
loses the fields after its name.
"""

from collections.abc import Iterator

from openrts.checks.findings import WAIVER_MARK, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Use a comma, a dash or a full stop."
EXAMPLE = """
 [Briefing]
-1=Hold the bridge; help is on its way.
+1=Hold the bridge. Help is on its way.
"""


def find(survey: Survey) -> Iterator[Problem]:
    for misreading in survey.misreadings("comment"):
        row = misreading.row
        kept, _, lost = row.text.partition(";")
        lost = lost.strip()
        is_prose = row.section in ("Briefing", "Tutorial") or (row.section, row.key) == ("Basic", "Briefing")
        touches = not kept[-1:].isspace()  # a comment that is meant stands apart
        is_name = touches and (row.key == "Name" or (row.section in ("Triggers", "Tags") and "," in lost))
        if lost and WAIVER_MARK not in lost and (is_prose or is_name):
            severity = None if is_prose or row.section in ("Basic", "Triggers", "Tags") else Severity.NOTE
            yield Problem(row, f'the semicolon starts a comment, so the game drops "{lost}".', severity)
