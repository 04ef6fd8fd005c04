"""An object, a task force, a base node or a parameter names a type that the rules don't list.

The game leaves such an object out. A type exists only if its kind's list, such as `[VehicleTypes]`, has it.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Correct the type, or name the mod that has it with --game."
EXAMPLE = """
 [Units]
-7=Nod,KART,256,50,50,64,Guard,None,0,-1,0,-1,1,1
+7=Nod,CART,256,50,50,64,Guard,None,0,-1,0,-1,1,1
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("type")
