"""Allow Win holds back the victory, and nothing lifts the hold.

The action does nothing when it runs: having it holds the win from the start. Only Destroy Tag lifts the hold, or the
death of a tag that still has an unfired trigger in its chain. Firing a tag with one trigger doesn't.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.scenario import Tag
from openrts.scenario.meanings import Effect

SEVERITY = Severity.ERROR
FIX = "Remove Allow Win and make the winning trigger wait for a local, or destroy this tag from another trigger."
EXAMPLE = """
 [Triggers]
 Ambush=GDI,<none>,Ambush,0,1,1,1,0
 [Actions]
 Ambush=1,15,0,0,0,0,0,0,A
-Victory=1,1,0,0,0,0,0,0,A
+Victory=2,70,3,AmbushTag,0,0,0,0,A,1,0,0,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    for reason in survey.flow.holds():
        if isinstance(tag := reason.subject, Tag):
            head = survey.wiring.head[tag.id]
            has_it = any(call.spec.has(Effect.HOLDS_BACK_WIN) for call in survey.wiring.actions[head.id])
            row = head.actions_row if has_it and head.actions_row else tag.row
            yield Problem(row, f"{reason.text}, so the mission can't be won.")
