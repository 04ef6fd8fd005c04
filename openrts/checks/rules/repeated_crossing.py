"""A persistent crossing tag is on several cells of one line.

One cell draws the whole line, and a crossing offers the tag once for each of its cells there, so the trigger fires that
many times at once.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import stops_itself
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.triggers.tags import Persistence

SEVERITY = Severity.WARNING
FIX = "Keep the tag on one cell of each line."
EXAMPLE = """
 [Events]
 Ambush=1,26,0,-1
 [Tags]
 AmbushTag=2,Ambush,Ambush
 [CellTags]
 44040=AmbushTag
-45040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem]:
    for line in survey.lines:
        count, is_persistent = len(line.cells), line.tag.persistence == Persistence.PERSISTENT
        if is_persistent and not all(stops_itself(survey, trigger) for trigger, _ in line.events):
            message = f"{named(line.tag)} is on {count} cells of {line.name}, so one crossing fires it {count} times."
            yield from (Problem(survey.row_of_cell(cell), message) for cell in line.cells[1:])
