"""A trigger has more than one Elapsed Time or Random Delay.

They share one countdown, which the one written first sets. The others are ignored, not added.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import countdowns
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.WARNING
FIX = "Keep one of them, with the whole delay."
EXAMPLE = """
 [Events]
-Ambush=2,13,0,30,13,0,60
+Ambush=1,13,0,90
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger in survey.scenario.triggers.values():
        delays = countdowns(survey, trigger)
        if len(delays) > 1:
            is_same = len({(call.spec.slug, call.number("seconds")) for call in delays}) == 1
            message = (
                f"{named(trigger)} has {len(delays)} countdowns, and only the first counts: it waits until "
                f"{survey.words(delays[0])}."
            )
            yield Problem(delays[0].item.row, message, Severity.NOTE if is_same else survey.if_used(trigger, SEVERITY))
