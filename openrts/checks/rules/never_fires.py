"""A trigger can never fire, because of something that lies further back.

The message follows the flow through variables, teams, scripts and other triggers to the first cause. Where that cause
is another trigger's own fault, which has a finding of its own, this is a note under it.
"""

from collections.abc import Iterator

from openrts.analysis.flow import Cause, Reason
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.scenario import Trigger

SEVERITY = Severity.WARNING
FIX = "Mend the first cause, or delete the trigger."
EXAMPLE = """
 [Events]
 Defeat=1,36,0,0
 [Raid]
 1=39,0
 [Actions]
-Ambush=1,11,0,1,0,0,0,0,A
+Ambush=1,7,1,Raiders,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    flow = survey.flow
    for trigger in survey.scenario.triggers.values():
        first = flow.first_cause(trigger)
        if first is None or first.subject is None:
            continue
        obstacles = flow.obstacles(trigger)
        if any(_has_own_rule(survey, trigger, reason) for reason in obstacles):
            continue
        nearest = flow.nearest_cause(trigger) or first
        behind = "" if nearest == first else f" The first cause: {first.text}."
        follows = isinstance(first.subject, Trigger) and first.subject is not trigger
        severity = Severity.NOTE if follows or survey.is_leftover(trigger) else None
        message = f"{nearest.text}, so it never fires.{behind}"
        yield Problem(nearest.row or trigger.row, message, severity, cause=survey.cause_of(first.subject))


def _has_own_rule(survey: Survey, trigger: Trigger, reason: Reason) -> bool:
    if not reason.is_first or reason.cause is Cause.TIMER:
        return False
    # No Event is no fault in a trigger that is meant to be forced, even by one that never fires.
    return not (reason.call and reason.call.spec.slug == "no_event" and trigger.id in survey.forced)
