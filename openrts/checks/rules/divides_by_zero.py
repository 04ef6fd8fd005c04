"""An action or a step divides a variable by zero, or takes its remainder by zero.

Phobos has no guard against that, so the game crashes. Only a divisor that is written as a number is looked at.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import located
from openrts.scenario import Script, Trigger
from openrts.scenario.parameters import Call
from openrts.triggers.arithmetic import divides

SEVERITY = Severity.ERROR
FIX = "Divide by another number."
EXAMPLE = """
 ; with --engine phobos
 [Actions]
-Ambush=1,501,0,0,4,0,0,0,A
+Ambush=1,501,0,0,4,2,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    edits: list[tuple[Trigger | Script, Call]] = [*survey.actions("edit_variable"), *survey.steps("edit_variable")]
    for holder, call in edits:
        operand = call["operand"]
        if divides(call) and operand.parameter.kind == "number" and not operand.value and not call["variable"].missing:
            message = f"{located(call, holder)} divides by zero, so the game crashes."
            yield Problem(call.item.row, message, survey.if_used(holder, SEVERITY))
