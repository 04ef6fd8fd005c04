"""A trigger waits for something to happen to a cell or an object, and its tag is on none.

Entered by needs a cell or an object. The line, zone and bridge events need a cell: only `[CellTags]` draws a line. The
events of damage, death, discovery and selection need an object, which may be a team's member.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Cause
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Attach the tag to what the event is about, or delete the trigger."
EXAMPLE = """
 [Events]
 Ambush=1,26,0,0
+[CellTags]
+44040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, reason in survey.faults(Cause.UNATTACHED):
        # Having no events, and a tag that counts holders that it lacks, have rules of their own.
        if trigger.events and not survey.is_idle(survey.wiring.tag_of[trigger.id]):
            yield survey.never_fires(trigger, reason.row or trigger.row, reason.text)
