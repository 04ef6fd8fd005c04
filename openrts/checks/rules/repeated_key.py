"""A key appears twice in a section.

The later row replaces the earlier one, so an object, a trigger or a setting is lost. If both say the same, it is a
note.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Delete one row, or give it a key of its own."
EXAMPLE = """
 [Units]
 7=Nod,CART,256,50,50,64,Guard,None,0,-1,0,-1,1,1
-7=Nod,WAGON,256,51,50,64,Guard,None,0,-1,0,-1,1,1
+8=Nod,WAGON,256,51,50,64,Guard,None,0,-1,0,-1,1,1
"""


def find(survey: Survey) -> Iterator[Problem]:
    for misreading in survey.misreadings("repeated-key"):
        row, earlier = misreading.row, misreading.earlier or misreading.row
        lead = f"[{row.section}] already has {row.key} on line {earlier.line}"
        if earlier.value == row.value:
            yield Problem(row, f"{lead}, with the same value.", Severity.NOTE, cause=f"same rows in {row.section}")
        else:
            yield Problem(row, f"{lead}, and the game reads only this one.", cause=f"lost rows in {row.section}")
