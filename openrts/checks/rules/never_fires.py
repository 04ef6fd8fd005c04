"""A trigger can never fire, because of something that lies further back.

The message follows the flow through variables, teams, scripts and other triggers to the first cause. Where that cause
is another trigger's own fault, which has a finding of its own, this is a note under it.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Cause
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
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
        if any(reason.is_first and reason.cause is not Cause.TIMER for reason in flow.obstacles(trigger)):
            continue  # each such fault has a rule of its own
        nearest = flow.nearest_cause(trigger) or first
        behind = "" if nearest == first else f" The first cause: {first.text}."
        follows = isinstance(first.subject, Trigger) and first.subject is not trigger
        severity = Severity.NOTE if follows or survey.is_leftover(trigger) else None
        if nearest.subject is trigger:
            row, why = nearest.row or trigger.row, "it" + nearest.text.removeprefix(named(trigger))
        else:
            row, why = trigger.row, f"it has to be forced, and {nearest.text}"
        message = f"{named(trigger)} never fires: {why}.{behind}"
        yield Problem(row, message, severity, cause=survey.cause_of(first.subject))
