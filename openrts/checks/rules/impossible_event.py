"""A trigger waits for an event that the game never offers.

Spied upon, Thieved by and Civilians Evacuated never happen, and nothing satisfies No Event. Only Force Trigger can run
such a trigger, which is the purpose of No Event.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Cause
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.WARNING
FIX = "Use an event that works, such as Entered by for a spy or a thief, or force the trigger."
EXAMPLE = """
 [Events]
-Ambush=1,18,0,0
+Ambush=1,23,1,Raiders
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, reason in survey.faults(Cause.IMPOSSIBLE_EVENT):
        if reason.call and reason.call.spec.never_offered:
            yield survey.never_fires(trigger, reason.call.item.row, reason.text)
        elif reason.call:
            why = f"{named(trigger)} has No Event, and nothing forces it"
            problem = survey.never_fires(
                trigger, reason.call.item.row, why, "Give it an event, force it, or delete it."
            )
            is_blank = all(call.spec.slug == "no_action" for call in survey.wiring.actions[trigger.id])
            yield problem._replace(severity=Severity.NOTE) if is_blank else problem
