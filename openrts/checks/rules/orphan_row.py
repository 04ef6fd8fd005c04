"""`[Events]` or `[Actions]` has a row for a trigger that doesn't exist.

The game looks rows up by the trigger's ID, in the same letter case, so it never reads this one.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.NOTE
FIX = "Delete the row, or correct its key."
EXAMPLE = """
 [Events]
-ambush=1,13,0,30
+Ambush=1,13,0,30
"""


def find(survey: Survey) -> Iterator[Problem]:
    for name in ("Events", "Actions"):
        for row in survey.scenario.ini.section(name):
            if row.key not in survey.scenario.triggers:
                yield Problem(row, f"[Triggers] has no {row.key}, so the game never reads this row.")
