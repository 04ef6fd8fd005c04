"""A script has steps that no team gets to, or a jump to a line that it doesn't have.

Do This never ends, and neither does Go Berzerk in the original game. Jump counts lines from 1, and a jump past the end
disbands the team. It is a note unless a step that is lost changes a variable or ends the mission.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.meanings import ENDS_GAME, WRITES_VARIABLE, Effect
from openrts.triggers.words import describe

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Move the steps ahead of the one that never ends, or correct the jump."
EXAMPLE = """
 [Raid]
-1=11,14
-2=39,0
+1=39,0
+2=11,14
"""


def find(survey: Survey) -> Iterator[Problem]:
    for script, call in survey.steps(Effect.JUMPS):
        line = call.number("line")
        if not 1 <= line <= len(script.steps) and call.item.position in survey.wiring.steps_reached(script):
            effect = "the team disbands there" if line > 0 else "it doesn't land on the first step, which is 1"
            message = f"{named(script)} jumps to line {line} of {len(script.steps)}, so {effect}."
            yield Problem(call.item.row, message, survey.if_used(script, SEVERITY))
    for script in survey.scenario.scripts.values():
        reached = survey.wiring.steps_reached(script)
        lost = [
            call
            for call in survey.wiring.steps(script)
            if call.item.position not in reached and not call.spec.has(Effect.JUMPS)
        ]
        if lost and survey.flow.may(script):
            grave = [call for call in lost if call.spec.has(*WRITES_VARIABLE, *ENDS_GAME)]
            first = (grave or lost)[0]
            before = script.steps[max(position for position in reached if position < first.item.position)]
            message = (
                f"{named(script)} never gets past its step to {describe(survey.scenario, before)}, "
                f"so it doesn't {survey.words(first)}."
            )
            yield Problem(first.item.row, message, None if grave else Severity.NOTE)
