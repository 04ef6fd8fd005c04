"""Something belongs to, or names, a house that is not in play.

The game leaves out such a house's objects and raises none of its teams. The events that ask whether it is destroyed,
discovered or short of power are true from the start. Winner Is and Loser Is take it for an enemy of the player.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Name a house that is in play, or add this one to [Houses]."
EXAMPLE = """
 [Events]
-Ambush=1,11,0,7
+Ambush=1,11,0,1
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("house")
