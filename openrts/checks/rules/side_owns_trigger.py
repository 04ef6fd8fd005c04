"""A trigger of a multiplayer map belongs to a side, such as GDI or Nod.

A side is a house only if somebody plays it. Where nobody does, the original game crashes as the map loads, which is an
error where the engine is named as `ts`. CnCNet's patches have a fix that leaves such a trigger out, which is a note.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.hazards import fate_of_sides, triggers_of_sides

SEVERITY = Severity.ERROR
FIX = "Give the trigger to Neutral or Special."
EXAMPLE = """
 ; with --engine ts
 [Basic]
 Player=<none>
 MultiplayerOnly=1
 [Triggers]
-Victory=GDI,<none>,Victory,0,1,1,1,0
-Defeat=GDI,<none>,Defeat,0,1,1,1,0
-Ambush=Nod,<none>,Ambush,0,1,1,1,0
+Victory=Neutral,<none>,Victory,0,1,1,1,0
+Defeat=Neutral,<none>,Defeat,0,1,1,1,0
+Ambush=Neutral,<none>,Ambush,0,1,1,1,0
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, side in triggers_of_sides(survey.scenario):
        lead, cause = f"{named(trigger)} belongs to {side.name}", f"side {side.name}"
        if fate_of_sides(survey.scenario) == "crash":
            yield Problem(trigger.row, f"{lead}, so the game crashes on loading unless somebody plays it.", cause=cause)
        elif fate_of_sides(survey.scenario) == "skipped":
            message = f"{lead}, so CnCNet's patches may leave it out of a multiplayer game."
            yield Problem(trigger.row, message, Severity.NOTE, cause=cause)
