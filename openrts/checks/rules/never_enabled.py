"""A trigger starts disabled, and no other trigger enables it.

Force Trigger passes over a disabled trigger too. It is a note if the trigger looks like a leftover: its name has a word
such as test, debug, obsolete or reveal, or all that it does is to reveal the map.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Cause
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Enable it from another trigger, clear its Disabled flag, or delete it."
EXAMPLE = """
 [Triggers]
-Ambush=Nod,<none>,Ambush,1,1,1,1,0
+Ambush=Nod,<none>,Ambush,0,1,1,1,0
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, reason in survey.faults(Cause.DISABLED):
        forced = " (Force Trigger passes over it)" if trigger.id in survey.forced else ""
        yield survey.never_fires(trigger, trigger.row, reason.text + forced)
