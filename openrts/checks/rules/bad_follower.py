"""A vehicle's follower is itself, doesn't exist, or follows another vehicle too.

The field is the position in `[Units]` of the next car of a train, from 0, so deleting a vehicle can shift it. A circle
of cars can hang the game, and is an error.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import placed
from openrts.scenario import Kind, PlacedObject
from openrts.scenario.risks import circles_of_cars

SEVERITY = Severity.WARNING
FIX = "Set the follower field to the position of the car behind, or to -1."
EXAMPLE = """
 [Units]
-1=Nod,CART,256,55,47,64,Guard,None,0,-1,0,12,1,1
+1=Nod,CART,256,55,47,64,Guard,None,0,-1,0,-1,1,1
"""


def find(survey: Survey) -> Iterator[Problem]:
    units = [each for each in survey.scenario.objects if each.kind is Kind.UNIT]
    leaders: dict[int, PlacedObject] = {}
    for unit in units:
        if unit.follower is None:
            continue
        if unit.follower >= len(units):
            message = (
                f"{placed(unit)} is followed by vehicle {unit.follower}, but there are only {len(units)}, so by none."
            )
            yield Problem(unit.row, message)
            continue
        if (first := leaders.setdefault(unit.follower, unit)) is not unit:
            message = f"{placed(units[unit.follower])} is to follow both {placed(first)} and this vehicle, and can't."
            yield Problem(unit.row, message, cause=f"follower {unit.follower}")
    for circle in circles_of_cars(survey.scenario):
        for unit in circle:
            message = f"{placed(unit)} follows itself, which can hang or crash the game when it moves."
            yield Problem(unit.row, message, Severity.ERROR, cause=f"train {units.index(circle[0])}")
