"""Two buildings stand on the same cell.

A cell has room for one. The later building may be left out, and when either goes, the cells that they shared are
taken for free. Lamps and other invisible buildings are not counted, and insignificant ones make it a note.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import placed
from openrts.scenario import Cell, Kind, PlacedObject, Scenario
from openrts.scenario.objecttypes import footprint_of

SEVERITY = Severity.WARNING
FIX = "Move or delete one of them."
EXAMPLE = """
 [Structures]
 0=Nod,HUT,256,50,50,0,None,1,0,1,0,0,None,None,None,0,0
-1=Nod,HUT,256,50,50,0,None,1,0,1,0,0,None,None,None,0,0
+1=Nod,HUT,256,50,53,0,None,1,0,1,0,0,None,None,None,0,0
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    scenario = survey.scenario
    buildings = [each for each in scenario.objects if each.kind is Kind.STRUCTURE and scenario.on_playfield(each.cell)]
    if len(buildings) > 1 and scenario.rules.stand_in:
        yield Gap.RULES
        return
    shapes = {name: _footprint(scenario, name) for name in {each.type for each in buildings}}
    taken: dict[Cell, PlacedObject] = {}
    for building in buildings:
        (x, y), other = building.cell, building
        for dx, dy in shapes[building.type]:
            if (first := taken.setdefault((x + dx, y + dy), building)) is not building:
                other = first
        if other is not building:
            is_scenery = scenario.type_of(building).insignificant or scenario.type_of(other).insignificant
            message = f"{placed(building)} overlaps {placed(other)}, and a cell has room for one building."
            yield Problem(building.row, message, Severity.NOTE if is_scenery else None)


def _footprint(scenario: Scenario, name: str) -> list[Cell]:
    section = scenario.rules.section(name)
    if section.get_bool("InvisibleInGame") or "PowersUpBuilding" in section:
        return []
    return footprint_of(section, scenario.rules.art)
