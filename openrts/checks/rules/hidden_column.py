"""A row and a column cross on a cell that units can reach, and there the column is not offered.

On a cell of both lines the original game offers only the row, so a unit that passes the column there goes unnoticed.
Where the terrain is guessed, this is a note, since the cell may be out of reach.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import listed
from openrts.scenario import cell_words
from openrts.scenario.marks import rows_that_skip_the_column

SEVERITY = Severity.WARNING
FIX = "Tag the crossing cell with an Entered by trigger that does the same, or move one of the lines."
EXAMPLE = """
 [Events]
 Ambush=1,26,0,0
 Defeat=1,25,0,1
 [CellTags]
 44040=AmbushTag
-47050=DefeatTag
+8050=DefeatTag
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    rows = sorted(rows_that_skip_the_column(scenario))
    for line in survey.lines if rows else ():
        if line.is_column:
            crossings = [(line.number, y) for y in rows if survey.terrain.is_playable((line.number, y))]
            known = survey.terrain.is_known
            if crossings := [cell for cell in crossings if not known or survey.terrain.can_reach(cell)]:
                where = listed(map(cell_words, crossings))
                message = (
                    f"column {line.number} of {named(line.tag)} meets a marked row at {where}, "
                    f"so a unit that crosses it there{'' if known else ', if one can,'} goes unnoticed."
                )
                yield Problem(survey.row_of_cell(line.cells[0]), message, None if known else Severity.NOTE)
