"""Triggers link to each other in a circle.

The game follows a tag's links until they end, so it hangs or runs out of memory as the map loads.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import counted
from openrts.scenario.loops import loops

SEVERITY = Severity.ERROR
FIX = "Set one of the links to <none>."
EXAMPLE = """
 [Triggers]
-Ambush=Nod,Ambush,Ambush,0,1,1,1,0
+Ambush=Nod,<none>,Ambush,0,1,1,1,0
"""


def find(survey: Survey) -> Iterator[Problem]:
    for circle in loops({key: [linked.id] for key, linked in survey.wiring.link.items()}):
        triggers = [survey.scenario.triggers[key] for key in circle]
        others = f"its links lead back to it through {counted(len(circle) - 1, 'other')}"
        severity = None if survey.wiring.places[circle[0]] else Severity.WARNING
        for trigger in triggers:
            how = f"{named(trigger)} links to itself" if len(circle) == 1 else f"{named(trigger)}: {others}"
            message = f"{how}, so the game never finishes loading a tag that holds it."
            yield Problem(trigger.row, message, severity, cause=f"link loop {circle[0]}")
