"""A section's header appears twice.

The original game and CnCNet's patches read only one of the blocks, so the other's settings are lost. Vinifera and
OpenTS merge them. Where nothing is lost, this is a note.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.english import listed

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Move the rows under one header."
EXAMPLE = """
 [CART]
 TechLevel=-1
-[CART]
 Speed=9
"""


def find(survey: Survey) -> Iterator[Problem]:
    files = {file.path: file for file in survey.scenario.ini.parts}
    for misreading in survey.misreadings("repeated-section"):
        row, file = misreading.row, files[misreading.row.file]
        lead = f"[{row.section}] is also on line {(misreading.earlier or row).line}"
        block = next(block for block in file.blocks[row.section] if block.line == row.line) if misreading.lost else None
        read = file.section(row.section)
        lost = [each.key for each in file.rows_of(block) if read.get_str(each.key) != each.value] if block else []
        if lost:
            effect = f"{survey.scenario.engine.name} reads only one of the two, so it loses this one's {listed(lost)}"
            yield Problem(row, f"{lead}, and {effect}.")
        else:
            yield Problem(
                row, f"{lead}. Nothing is lost here, but some engines read only one of the two.", Severity.NOTE
            )
