"""A trigger takes the mouse and keyboard from the player as a matter of course, and nothing gives them back.

Only a trigger that fires with time alone is judged, since a lock before the end of a mission needs no undoing.
"""

from collections.abc import Iterator

from openrts.analysis.causes.endings import endings_of
from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import ONLY_TIME_TELLS
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.meanings import Effect

SEVERITY = Severity.WARNING
FIX = "Add Unlock input to the trigger that ends the scene, or mend the one that has it."
EXAMPLE = """
 [Actions]
-Ambush=1,46,0,0,0,0,0,0,A
+Ambush=2,46,0,0,0,0,0,0,A,47,0,0,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    if survey.flow.meets_the_undeclared or any(
        survey.flow.may(trigger) for trigger, _ in survey.actions(Effect.UNLOCKS_INPUT)
    ):
        return
    for trigger, call in survey.actions(Effect.LOCKS_INPUT):
        is_certain = all(event.spec.condition in ONLY_TIME_TELLS for event in survey.wiring.events[trigger.id])
        ends = any(endings_of(survey.scenario, action) for action in survey.wiring.actions[trigger.id])
        if is_certain and not ends and not trigger.disabled and survey.flow.may(trigger):
            message = f"{named(trigger)} locks the player's input, and no trigger that can fire unlocks it."
            yield Problem(call.item.row, message)
