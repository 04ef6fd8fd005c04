"""A trigger waits for a local variable that nothing sets, or for one to be cleared that nothing clears.

Actions, the steps of scripts and the value in `[VariableNames]` all count. Globals are not judged, since an earlier
mission or the client may set them.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Cause
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Add the action or script step that changes it, or wait for the variable that was meant."
EXAMPLE = """
 [Events]
 Defeat=1,36,0,0
+[Actions]
+Ambush=1,56,0,0,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, reason in survey.faults(Cause.VARIABLE):
        yield survey.never_fires(trigger, reason.row or trigger.row, reason.text)
