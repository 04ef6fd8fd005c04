"""Destroy Trigger names the last trigger in the game's list.

The original game reads that trigger again after it has freed it. The last is at the far end of the last tag that rides
on no object or cell. Later engines mend this, and a team that carries a tag hides it for as long as the team lasts.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.hazards import destroys_last_trigger
from openrts.scenario.meanings import Effect

SEVERITY = Severity.WARNING
FIX = "Use Disable Trigger, or move that trigger's tag up in [Tags]."
EXAMPLE = """
 [Actions]
-Ambush=1,12,2,Later,0,0,0,0,A
+Ambush=1,54,2,Later,0,0,0,0,A
 [Triggers]
 Later=GDI,<none>,Later,0,1,1,1,0
 [Events]
 Later=1,13,0,60
 [Tags]
 LaterTag=0,Later,Later
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, call in survey.actions(Effect.DESTROYS_TRIGGER):
        if call.trigger and destroys_last_trigger(survey.scenario, call):
            lead = f"{named(trigger)} destroys {named(call.trigger)}, which is the last in the game's list"
            yield Problem(call.item.row, f"{lead}, so the game crashes.", survey.if_used(trigger, SEVERITY))
