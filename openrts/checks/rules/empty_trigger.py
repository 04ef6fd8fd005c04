"""A trigger has no events, or no actions.

With no events its tag joins no list, so it fires only if it is forced or the tag gets an offer for another reason. With
no actions it does nothing.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.WARNING
FIX = "Give it what it lacks, or delete it."
EXAMPLE = """
 [Actions]
-Ambush=0
+Ambush=1,7,1,Raiders,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger in survey.scenario.triggers.values():
        if not trigger.actions:
            severity = Severity.NOTE if survey.is_leftover(trigger) or trigger.linked else None
            message = f"{named(trigger)} has no actions, so firing it does nothing."
            yield Problem(trigger.actions_row or trigger.row, message, severity)
        if not trigger.events and trigger.id not in survey.forced:
            row = trigger.events_row or trigger.row
            if survey.flow.may(trigger):
                yield Problem(row, f"{named(trigger)} has no events, so it fires on any offer that its tag gets.")
            else:
                yield survey.never_fires(trigger, row, f"{named(trigger)} has no events")
