"""A persistent trigger raises a team, shows a text or plays a sound on every frame, for good.

A persistent tag fires on every offer that satisfies it, and the lists make an offer each frame. Once its events stay
true and nothing disables it, teams pile up until the game grinds to a halt, or the message never stops.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import countdowns, is_noticed, repeats_for_good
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
    for trigger in filter(survey.is_persistent, survey.scenario.triggers.values()):
        actions, delays = survey.wiring.actions[trigger.id], countdowns(survey, trigger)
        raising = [each for each in actions if each.spec.has(*RAISES_TEAM) and each.team]
        if (delays and delays[0].number("seconds") > 0) or not repeats_for_good(survey, trigger):
            continue
        for call in raising or list(filter(is_noticed, actions))[:1]:
            effect = "raises a team" if raising else f"will {survey.words(call)}"
            when = listed(map(survey.words, survey.wiring.events[trigger.id]))
            message = (
                f"{named(trigger)} is persistent and nothing stops it, so once {when}, it {effect} on every frame."
            )
            yield Problem(call.item.row, message)
