"""A trigger needs two things to happen in the same instant.

Each offer names one moment, and a tag that is not persistent forgets it at once. Even a persistent tag never remembers
Entered by, the attacked events, Paralyzed or the repeating spotlight.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Cause
from openrts.analysis.causes.clashes import clashing_events
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import listed

SEVERITY = Severity.WARNING
FIX = "Make the tag persistent, or have each moment set a local and wait for both locals."
EXAMPLE = """
 [Events]
 Ambush=2,33,0,0,48,0,0
 [Tags]
-AmbushTag=0,Ambush,Ambush
+AmbushTag=2,Ambush,Ambush
 [Units]
 1=Nod,CART,256,55,47,64,Guard,AmbushTag,0,-1,0,-1,1,1
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, reason in survey.faults(Cause.TWO_MOMENTS):
        clash = clashing_events(survey.wiring.events[trigger.id], persistent=survey.is_persistent(trigger))
        names = listed(f'"{call.spec.name}"' for call in clash)
        why = (
            f"{named(trigger)} needs {names} at once, but each offer names only one and its tag remembers none of them"
        )
        yield survey.never_fires(trigger, reason.row or trigger.row, why)
