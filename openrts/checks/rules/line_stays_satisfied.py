"""A persistent trigger waits for one house to cross a line or enter a zone, and then fires for every house.

The event is remembered for good once it is satisfied. From then on the trigger fires on every offer to its tag: any
house's step on the line, and every frame if another of its events puts the tag on a list.
"""

from collections.abc import Iterator

from openrts.analysis.causes.wiring import LISTS
from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import stops_itself
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.meanings import Condition

SEVERITY = Severity.WARNING
FIX = "Make the tag volatile (0), have the trigger disable itself, or use Entered by on a strip of cells."
EXAMPLE = """
 [Events]
 Ambush=1,26,0,0
 [Tags]
-AmbushTag=2,Ambush,Ambush
+AmbushTag=0,Ambush,Ambush
 [CellTags]
 44040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, call in survey.events(Condition.ENTRY_ON_ROW, Condition.ENTRY_ON_COLUMN, Condition.ENTRY_IN_ZONE):
        places = survey.wiring.places[trigger.id]
        if "cell" in places and survey.is_persistent(trigger) and not stops_itself(survey, trigger):
            if places & LISTS:
                then = "whenever its other events hold, with nobody there"
            elif call.house:
                then = "for a unit of any house"
            else:
                continue
            message = (
                f"{named(trigger)} is persistent, so once {survey.words(call)} that stays true, and it fires {then}."
            )
            yield Problem(call.item.row, message, survey.if_used(trigger, SEVERITY))
