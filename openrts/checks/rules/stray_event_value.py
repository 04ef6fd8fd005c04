"""An event that takes no parameter has a huge number in its value field.

The game looks an event's value up as a house even where it has no use for one. A value of 10000000 there has crashed a
shipped mission. From a thousand up this is a warning, and from a million an error; small leftovers do no harm.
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
_FATAL = 1_000_000


def find(survey: Survey) -> Iterator[Problem]:
    for holder, call in survey.calls:
        if isinstance(event := call.item, Event) and has_stray_value(survey.scenario, event):
            message = (
                f"{located(call, holder)} takes no value but has {event.value}, "
                "which can crash the game when the event is tested."
            )
            yield Problem(event.row, message, None if abs(event.value) >= _FATAL else Severity.WARNING)
