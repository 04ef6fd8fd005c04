"""Wakeup group names a group that nothing is in.

No object, team or Set Group ID action has that number. The original game and CnCNet's patches crash on that.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.hazards import wakes_empty_group

SEVERITY = Severity.ERROR
FIX = "Name the group that the sleeping units have, or -1 for those that have none."
EXAMPLE = """
 [Actions]
-Ambush=1,84,0,7,0,0,0,0,A
+Ambush=1,84,0,-1,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, call in survey.actions("wake_group"):
        if wakes_empty_group(survey.scenario, call):
            message = f"{named(trigger)} wakes group {call.number('group')}, which nothing is in, so the game crashes."
            yield Problem(call.item.row, message, survey.if_used(trigger, SEVERITY))
