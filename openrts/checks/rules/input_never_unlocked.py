"""A trigger takes the mouse and keyboard from the player as a matter of course, and nothing gives them back.

Only a trigger that fires with time alone is judged, since a lock before the end of a mission needs no undoing. In a
cinematic, which goes on to its victory without the player, this is a note.
"""

from collections.abc import Iterator

from openrts.checks.cinematics import is_cinematic, locks_for_good
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.WARNING
FIX = "Add Unlock input to the trigger that ends the scene, or mend the one that has it."
EXAMPLE = """
 [Actions]
-Ambush=1,46,0,0,0,0,0,0,A
+Ambush=2,46,0,0,0,0,0,0,A,47,0,0,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    locks = locks_for_good(survey)
    severity = Severity.NOTE if locks and is_cinematic(survey) else None
    for trigger, call in locks:
        message = f"{named(trigger)} locks the player's input, and no trigger that can fire unlocks it."
        yield Problem(call.item.row, message + " That is fine in a cinematic." * bool(severity), severity)
