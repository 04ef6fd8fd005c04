"""No tag holds a trigger, so the game never makes it.

A trigger exists only as part of a tag's chain: the trigger that the tag names, and those that it links to. Without one
it can't even be forced.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Cause
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Give it a tag in [Tags], link a tagged trigger to it, or delete it."
EXAMPLE = """
 [Triggers]
 Later=Nod,<none>,Second wave,0,1,1,1,0
 [Events]
 Later=1,13,0,90
 [Actions]
 Later=1,7,1,Raiders,0,0,0,0,A
+[Tags]
+LaterTag=0,Second wave,Later
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, reason in survey.faults(Cause.NO_TAG):
        yield survey.never_fires(trigger, trigger.row, reason.text)
