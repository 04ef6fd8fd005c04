"""A persistent trigger raises a team on every frame, for good.

A persistent tag fires on every offer that satisfies it, and the lists make an offer each frame. Once its events stay
true and nothing disables it, teams pile up until the game grinds to a halt.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import countdowns, repeats_for_good
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import listed
from openrts.scenario.meanings import RAISES_TEAM

SEVERITY = Severity.WARNING
FIX = "Make the tag volatile (0), add an Elapsed Time, or have the trigger disable itself."
EXAMPLE = """
 [Events]
-Ambush=1,47,0,30
+Ambush=1,13,0,30
 [Tags]
 AmbushTag=2,Ambush,Ambush
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, call in survey.actions(*RAISES_TEAM):
        events = survey.wiring.events[trigger.id]
        if call.team and repeats_for_good(survey, trigger):
            delays = countdowns(survey, trigger)
            if not delays or delays[0].number("seconds") <= 0:
                message = (
                    f"{named(trigger)} is persistent and nothing stops it, so once "
                    f"{listed(map(survey.words, events))}, it raises a team on every frame."
                )
                yield Problem(call.item.row, message)
