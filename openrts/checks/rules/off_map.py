"""An object or a cell tag is on a cell that the map doesn't have.

The game leaves it out. This is what shrinking a map leaves behind, or x and y swapped in a cell's number, which is
x + 1000 * y. Objects of a start position are not judged, since mods park each player's helpers off the map. Lamp
posts and other scenery with no tag are notes.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.forces import is_scenery
from openrts.checks.references import PLACING_FIELDS
from openrts.checks.survey import Survey
from openrts.checks.wording import placed
from openrts.scenario import PlacedObject, cell_words

SEVERITY = Severity.WARNING
FIX = "Move it onto the map, or delete it."
EXAMPLE = """
 [CellTags]
-4040=AmbushTag
+44040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    for each in scenario.objects:
        if scenario.on_playfield(each.cell) or len(each.row.fields) < PLACING_FIELDS:
            continue
        if scenario.profile.starts.position(each.owner) is None:
            message = f"{placed(each)} is off the map, so the game leaves it out."
            if _is_for_show(survey, each):
                yield Problem(each.row, message, Severity.NOTE, cause="scenery off the map")
            else:
                yield Problem(each.row, message, cause="objects off the map")
    for cell_tag in scenario.cell_tags:
        if cell_tag.tag and not scenario.on_playfield(cell_tag.cell):
            message = f"cell {cell_words(cell_tag.cell)} is off the map, so tag {cell_tag.tag} is not put on it."
            yield Problem(cell_tag.row, message, cause=f"{cell_tag.tag} off the map")


def _is_for_show(survey: Survey, item: PlacedObject) -> bool:
    kind, owner = survey.scenario.type_of(item), survey.scenario.house(item.owner)
    is_bystander = owner is not None and owner.country.passive and not survey.forces.range_of(kind)
    is_lamp = "LightIntensity" in kind.section and not kind.factory and not survey.forces.range_of(kind)
    return not item.tag and (is_bystander or is_lamp or is_scenery(kind))
