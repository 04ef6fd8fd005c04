"""An event, action, step or AI trigger names a team that doesn't exist.

A team exists only if `[TeamTypes]` lists it: a section of its own is not enough. An action must also have parameter
code 1 before the team's ID, or the game reads the ID as a number. Raising a team that doesn't exist crashes the game,
by its source, unless Ares runs it. Any other use of one does nothing.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.ERROR
JUDGES_AI = True
FIX = "Choose the team again in the editor, or list it in [TeamTypes]."
EXAMPLE = """
 [Actions]
-Ambush=1,7,1,Ghosts,0,0,0,0,A
+Ambush=1,7,1,Raiders,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("team")
