"""A tag rides on nothing, while another tag of the same trigger does.

The trigger waits for something to happen to a cell or an object, so the spare tag never fires it. This is what copying
a trigger leaves behind, and it often means that the tag was meant for something that now has none.
"""

from collections.abc import Iterator

from openrts.analysis.causes.wiring import LISTS
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.NOTE
FIX = "Attach the tag to what it is meant for, or delete it."
EXAMPLE = """
 [Events]
 Ambush=1,1,0,0
 [Tags]
 SpareTag=0,Spare,Ambush
 [CellTags]
 44040=AmbushTag
+44041=SpareTag
"""


def find(survey: Survey) -> Iterator[Problem]:
    wiring = survey.wiring
    for key, trigger in wiring.head.items():
        tag = survey.scenario.tags[key]
        if wiring.holders(tag) or key in wiring.teams or survey.is_idle(tag):
            continue
        used = next(
            (each for each in survey.graph.tags_of(trigger) if wiring.holders(each) or each.id in wiring.teams), None
        )
        needs_rider = any(
            each.spec.needs_own_offer and not each.spec.offered_at & LISTS for each in wiring.events[trigger.id]
        )
        if used and wiring.head[used.id] is trigger and (needs_rider or not wiring.watches(tag) & LISTS):
            message = f"{named(tag)} is on no object, cell or team, so only {named(used)} can fire {named(trigger)}."
            yield Problem(tag.row, message)
