"""An event, action or step names a variable past the engine's limit, or one that has no name.

Setting a variable past the limit does nothing. One that is only missing from `[VariableNames]` works, and is a note: it
is often what is left when the list was renumbered.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.WARNING
FIX = "Use a variable that is declared in [VariableNames]."
EXAMPLE = """
 [Actions]
-Ambush=1,56,0,50,0,0,0,0,A
+Ambush=1,56,0,0,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("variable")
    for holder, call in survey.calls:
        for argument in call.arguments:
            scope = argument.parameter.kind
            if scope in ("local", "global") and argument.target is None and not argument.missing:
                if scope == "global" and survey.scenario.rules.stand_in:
                    yield Gap.RULES
                    continue
                where = "the map's" if scope == "local" else "the rules'"
                message = (
                    f"{named(holder)} uses {scope} {argument.value}, which has no name in {where} [VariableNames]."
                )
                yield Problem(call.item.row, message, Severity.NOTE, cause=f"unnamed {scope} {argument.value}")
