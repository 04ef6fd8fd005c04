"""An event that takes no parameter has a huge number in its value field.

This rests on one report: 10000000 there crashed a shipped mission under CnCNet's client, whose patches change how such
a value is looked up as a house. So only values from that size up are judged, and only on the engines that the report
may have been about. Smaller leftovers are common, and are not known to do harm.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import located
from openrts.scenario import Event
from openrts.scenario.risks import has_stray_value

SEVERITY = Severity.ERROR
FIX = "Set the value to 0."
EXAMPLE = """
 [Events]
-Ambush=1,8,0,10000000
+Ambush=1,8,0,0
"""


def find(survey: Survey) -> Iterator[Problem]:
    for holder, call in survey.calls:
        if isinstance(event := call.item, Event) and has_stray_value(survey.scenario, event):
            message = f"{located(call, holder)} takes no value but has {event.value}, which can crash the game."
            yield Problem(event.row, message, cause=f"stray {event.value}")
