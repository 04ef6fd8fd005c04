"""A semi-persistent tag is on no object, cell or team.

Such a tag fires only when exactly one holder is left. With none it never does, even for a timer or a variable.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.WARNING
FIX = "Attach it to the group whose last member it waits for, or make it volatile (0)."
EXAMPLE = """
 [Tags]
-AmbushTag=1,Ambush,Ambush
+AmbushTag=0,Ambush,Ambush
"""


def find(survey: Survey) -> Iterator[Problem]:
    wiring = survey.wiring
    for tag in survey.scenario.tags.values():
        if tag.id in wiring.head and survey.is_idle(tag):
            trigger = wiring.head[tag.id]
            why = f"{named(tag)} is semi-persistent but is on no object, cell or team"
            if survey.flow.may(trigger):
                yield Problem(tag.row, f"{why}, so its trigger fires only in some other way.", Severity.NOTE)
            else:
                yield survey.never_fires(trigger, tag.row, why)
