"""An action names a line that Tutorial.ini doesn't have, or a label that the string table doesn't.

In Tiberian Sun the player sees nothing. Red Alert 2 shows the label after the word MISSING, and does the same for
the `UIName` of a type or a superweapon.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Add the text to the game's file, or name one that is there."
EXAMPLE = """
 [Actions]
-Ambush=1,11,0,999,0,0,0,0,A
+Ambush=1,11,0,1,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("text")


def find_in_mod(survey: ModSurvey) -> Iterator[Problem | Gap]:
    yield from survey.broken("text")
