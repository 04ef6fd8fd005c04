"""`[Houses]` lists a house twice.

Events and actions name houses by number, and an editor counts the repeat while the game's list of countries doesn't.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.formats.ini import Row

SEVERITY = Severity.WARNING
FIX = "Remove the repeat, and look over the house numbers in triggers and scripts."
EXAMPLE = """
 [Houses]
-4=Nod
+4=Mutants
"""


def find(survey: Survey) -> Iterator[Problem]:
    first: dict[str, Row] = {}
    for row in survey.scenario.ini.section("Houses"):
        earlier = first.setdefault(row.value.lower(), row)
        if earlier is not row:
            yield Problem(
                row, f"{row.value} is already listed on line {earlier.line}, so later houses' numbers are off."
            )
