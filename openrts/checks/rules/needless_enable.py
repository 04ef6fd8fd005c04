"""A trigger is enabled by another, but is never disabled.

So it can fire before the trigger that was to let it. In the original game, enabling it also restarts its countdown;
where that could be the purpose, this is a note.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import countdowns
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.meanings import Effect

SEVERITY = Severity.WARNING
FIX = "Set its Disabled flag, or remove the action that enables it."
EXAMPLE = """
 [Triggers]
-Victory=GDI,<none>,Victory,0,1,1,1,0
+Victory=GDI,<none>,Victory,1,1,1,1,0
 [Actions]
 Ambush=1,53,2,Victory,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    settled = survey.targets(Effect.DISABLES_TRIGGER)
    for enabler, call in survey.actions(Effect.ENABLES_TRIGGER):
        trigger = call.trigger
        if trigger and trigger is not enabler and not trigger.disabled and trigger.id not in settled:
            settled.add(trigger.id)
            restarts = survey.quirks.enabling_restarts_countdown and countdowns(survey, trigger)
            effect = "that only restarts its countdown" if restarts else "it doesn't wait for that"
            message = f"{named(trigger)} is enabled by {named(enabler)}, but is never disabled, so {effect}."
            yield Problem(trigger.row, message, Severity.NOTE if restarts else survey.if_used(trigger, SEVERITY))
