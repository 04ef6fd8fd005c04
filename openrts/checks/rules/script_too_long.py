"""A script has a step whose key is not one of 0 to 49.

The game asks for those fifty keys, written plainly, and for no others.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Number the steps from 0, and split a longer script between two teams."
EXAMPLE = """
 [Raid]
-50=5,10
+49=5,10
"""


def find(survey: Survey) -> Iterator[Problem]:
    for script in survey.scenario.scripts.values():
        read = {step.row.key for step in script.steps}
        for row in script.section:
            if row.key.isdigit() and row.key not in read:
                message = f"{named(script)} has steps outside the keys 0 to 49, which the game never reads."
                yield Problem(row, message, survey.if_used(script, SEVERITY))
