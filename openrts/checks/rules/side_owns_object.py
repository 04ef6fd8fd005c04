"""An object of a multiplayer map belongs to a side, such as GDI or Nod.

A side is a house only if somebody plays it. Where nobody does, the original game can crash as the map loads, which is
reported where the engine is named as `ts`. CnCNet's patches leave such an object out.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import placed
from openrts.scenario.hazards import fate_of_sides
from openrts.scenario.risks import objects_of_sides

SEVERITY = Severity.WARNING
FIX = "Give the object to Neutral or Special."
EXAMPLE = """
 ; with --engine ts
 [Basic]
 Player=<none>
 MultiplayerOnly=1
 [Triggers]
 Victory=Neutral,<none>,Victory,0,1,1,1,0
 Defeat=Neutral,<none>,Defeat,0,1,1,1,0
 Ambush=Neutral,<none>,Ambush,0,1,1,1,0
 [Units]
-0=GDI,CART,256,45,47,64,Guard,None,0,-1,0,-1,1,1
+0=Neutral,CART,256,45,47,64,Guard,None,0,-1,0,-1,1,1
 9=Special,CART,256,60,47,64,Guard,None,0,-1,0,-1,1,1
"""


def find(survey: Survey) -> Iterator[Problem]:
    for thing in objects_of_sides(survey.scenario) if fate_of_sides(survey.scenario) == "crash" else ():
        message = f"{placed(thing)} can crash the game on loading, unless somebody plays {thing.owner}."
        yield Problem(thing.row, message, cause=f"side {thing.owner}")
