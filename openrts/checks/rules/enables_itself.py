"""A trigger enables itself.

It is enabled already, or it would not be firing, and this doesn't save a tag that firing uses up. Another trigger was
most likely meant.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.meanings import Effect

SEVERITY = Severity.WARNING
FIX = "Name the trigger that was meant. To repeat a trigger, make its tag persistent."
EXAMPLE = """
 [Actions]
-Ambush=1,53,2,Ambush,0,0,0,0,A
+Ambush=1,54,2,Ambush,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    disable_themselves = {each.id for each, call in survey.actions(Effect.DISABLES_TRIGGER) if call.trigger is each}
    for trigger, call in survey.actions(Effect.ENABLES_TRIGGER):
        if call.trigger is trigger and trigger.id not in disable_themselves:
            message = f"{named(trigger)} enables itself, but it is enabled already whenever it fires."
            yield Problem(call.item.row, message, survey.if_used(trigger, SEVERITY))
