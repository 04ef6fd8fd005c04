"""A mission has no way to be won, on one difficulty or on all.

A mission is won only by an action or a script step. The rule follows all that may happen, taking every fight, route and
global as possible, so it never flags a mission that can be won. `openrts solve` looks for a real way. A map with
no ending of either kind is taken for a sketch, and gets a warning.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Outcome
from openrts.checks.findings import Problem, Severity
from openrts.checks.outcomes import blocked_outcome, has_no_ending
from openrts.checks.survey import Survey

SEVERITY = Severity.ERROR
FIX = "Mend the first cause, or add a trigger with Winner Is."
EXAMPLE = """
 [Events]
-Victory=1,36,0,0
+Victory=1,11,0,1
"""


def find(survey: Survey) -> Iterator[Problem]:
    for problem in blocked_outcome(survey, Outcome.WIN, "the mission can't be won"):
        if has_no_ending(survey):
            message = "no action or script step wins or loses the mission, so it never ends."
            yield Problem(problem.row, message, Severity.WARNING, "Add triggers with Winner Is and Loser Is.")
        else:
            yield problem
