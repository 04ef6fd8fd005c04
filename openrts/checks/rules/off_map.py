"""An object or a cell tag is on a cell that the map doesn't have.

The game leaves it out. This is what shrinking a map leaves behind, or x and y swapped in a cell's number, which is
x + 1000 * y. Objects of a start position are not judged, since mods park each player's helpers off the map.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.references import PLACING_FIELDS
from openrts.checks.survey import Survey
from openrts.checks.wording import placed
from openrts.scenario import cell_words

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
            yield Problem(
                each.row, f"{placed(each)} is off the map, so the game leaves it out.", cause="objects off the map"
            )
    for cell_tag in scenario.cell_tags:
        if cell_tag.tag and not scenario.on_playfield(cell_tag.cell):
            message = f"cell {cell_words(cell_tag.cell)} is off the map, so tag {cell_tag.tag} is not put on it."
            yield Problem(cell_tag.row, message, cause=f"{cell_tag.tag} off the map")
