"""A mission has no way to be lost, on one difficulty or on all.

The game doesn't end a mission by itself, so a player who has nothing left is stuck in it. In a cinematic, which goes
on to its victory while the player has no input or nothing to command, this is a note.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Outcome
from openrts.checks.cinematics import is_cinematic
from openrts.checks.findings import Problem, Severity
from openrts.checks.outcomes import blocked_outcome, has_no_ending
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Mend the first cause, or add a trigger with Loser Is."
EXAMPLE = """
 [Actions]
-Defeat=1,2,0,1,0,0,0,0,A
+Defeat=1,2,0,0,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    if not has_no_ending(survey):  # `cannot-win` tells of that
        for problem in blocked_outcome(survey, Outcome.LOSE, "the mission can't be lost"):
            note = problem._replace(message=f"{problem.message} That is fine in a cinematic.", severity=Severity.NOTE)
            yield note if is_cinematic(survey) else problem
