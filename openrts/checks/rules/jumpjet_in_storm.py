"""An ion storm starts on a map that has jumpjet soldiers.

The original game crashes if one of them is flying or taking off at that moment. CnCNet's patches mend that, so this
is judged only where the engine is named as `ts`. Soldiers that are built in play are not judged.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.risks import dreads_storms

SEVERITY = Severity.WARNING
FIX = "Take out the jumpjet soldiers, or ship the map with CnCNet's patches."
EXAMPLE = """
 ; with --engine ts
 [Actions]
 Ambush=1,44,0,60,0,0,0,0,A
 [General]
 IonStormWarning=0
 [RUNNER]
 Locomotor={92612C46-F71F-11d1-AC9F-006008055BB5}
 [Infantry]
-0=GDI,RUNNER,256,44,47,2,Guard,64,None,0,-1,0,1,1
+0=GDI,HIKER,256,44,47,2,Guard,64,None,0,-1,0,1,1
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    for trigger, call in survey.live_actions("start_ion_storm")[:1]:
        types = (kind for house in scenario.houses.values() for kind in survey.forces.own_types(house))
        if flyer := next((each for each in types if dreads_storms(scenario, each)), None):
            message = f"{named(trigger)} starts an ion storm, which can crash the game if a {flyer.id} is in the air."
            yield Problem(call.item.row, message)
