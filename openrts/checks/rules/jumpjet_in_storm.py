"""An ion storm starts on a map that has jumpjet soldiers.

The original game goes down if one of them is flying or taking off at that moment. CnCNet's patches mend that, so this
is judged only where the engine is named as `ts`. Soldiers that are built in play are not judged.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import Kind, Locomotor

SEVERITY = Severity.WARNING
FIX = "Take out the jumpjet soldiers, or ship the map with CnCNet's patches."
EXAMPLE = """
 ; with --engine ts
 [Actions]
 Ambush=1,44,0,60,0,0,0,0,A
 [RUNNER]
 Locomotor={92612C46-F71F-11d1-AC9F-006008055BB5}
 [Infantry]
-0=GDI,RUNNER,256,44,47,2,Guard,64,None,0,-1,0,1,1
+0=GDI,HIKER,256,44,47,2,Guard,64,None,0,-1,0,1,1
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    is_at_risk = survey.quirks.storm_crashes_jumpjets and scenario.loaded_with.engine
    for trigger, call in survey.live_actions("start_ion_storm")[:1] if is_at_risk else ():
        types = (kind for house in scenario.houses.values() for kind in survey.forces.own_types(house))
        flyer = next(
            (each for each in types if each.kind is Kind.INFANTRY and each.locomotor is Locomotor.JUMPJET), None
        )
        if flyer:
            message = (
                f"{named(trigger)} starts an ion storm, and a {flyer.id} that is in the air then brings the game down."
            )
            yield Problem(call.item.row, message)
