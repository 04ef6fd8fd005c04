"""One tag watches for both a horizontal and a vertical crossing.

Its cells then draw only their rows. The vertical event is offered only where another tag has drawn the same column.
The whole chain of linked triggers counts.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.lines import events_of
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import listed

SEVERITY = Severity.WARNING
FIX = "Use two tags on two cells, one for each line."
EXAMPLE = """
 [Events]
-Ambush=2,25,0,0,26,0,0
+Ambush=1,26,0,0
 [CellTags]
 44040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    for key, cells in survey.wiring.cells.items():
        tag = scenario.tags[key]
        if {"crosses_row", "crosses_column"} <= survey.wiring.watches(tag):
            lead = f"{named(tag)} watches for both crossings, so it draws only its row"
            row = next((call.item.row for _, call in events_of(survey.wiring, tag, "crosses_column")), tag.row)
            if undrawn := sorted({x for x, _ in cells}.difference(scenario.marked_columns)):
                yield Problem(row, f"{lead}, and crossing column {listed(undrawn)} does nothing.")
            else:
                yield Problem(row, f"{lead}. Its column works only because another tag draws it.", Severity.NOTE)
