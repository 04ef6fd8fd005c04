"""A building with a superweapon starts switched off.

The original game can crash when such a mission is restarted, or when a saved game is loaded during it. CnCNet's patches
mend that.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import placed
from openrts.scenario.risks import dark_superweapons

SEVERITY = Severity.WARNING
FIX = "Start it switched on, and keep it from firing by a lack of power or by giving it to another house."
EXAMPLE = """
 [MAST]
 SuperWeapon=IonCannonSpecial
 [Structures]
-0=Nod,MAST,256,58,45,0,None,0,0,0,0,0,None,None,None,0,0
+0=Nod,MAST,256,58,45,0,None,0,0,1,0,0,None,None,None,0,0
"""


def find(survey: Survey) -> Iterator[Problem]:
    for building in dark_superweapons(survey.scenario):
        message = f"{placed(building)} has a superweapon and starts switched off, so a restart can crash the game."
        yield Problem(building.row, message)
