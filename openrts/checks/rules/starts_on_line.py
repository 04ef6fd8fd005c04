"""A unit starts on a line that its house is to cross.

Standing there offers nothing. Its first step along the line then counts as a crossing, and a step off it doesn't.
"""

from collections import defaultdict
from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named, placed
from openrts.scenario import Kind, PlacedObject
from openrts.scenario.parameters import ANY_HOUSE

SEVERITY = Severity.WARNING
FIX = "Move the unit or the tagged cell."
EXAMPLE = """
 [Events]
 Ambush=1,26,0,0
 [CellTags]
 44040=AmbushTag
 [Units]
-0=GDI,CART,256,40,47,64,Guard,None,0,-1,0,-1,1,1
+0=GDI,CART,256,39,47,64,Guard,None,0,-1,0,-1,1,1
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    if not survey.lines:
        return
    standing: defaultdict[tuple[bool, int], list[PlacedObject]] = defaultdict(list)
    for unit in scenario.objects:
        if unit.kind in (Kind.UNIT, Kind.INFANTRY):
            standing[True, unit.cell[0]].append(unit)
            standing[False, unit.cell[1]].append(unit)
    for line in survey.lines:
        awaited = [call for trigger, call in line.events if not trigger.disabled]
        for unit in standing[line.is_column, line.number]:
            if any(call.number("house") == ANY_HOUSE or call.house is scenario.house(unit.owner) for call in awaited):
                message = (
                    f"{placed(unit)} starts on {line.name} of {named(line.tag)}, so a step along the line counts as "
                    "crossing it, and a step off it doesn't."
                )
                yield Problem(unit.row, message, cause=f"{line.name} {line.tag.id}")
