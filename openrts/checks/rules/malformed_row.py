"""A row has too few fields, too many, or a count that doesn't match them.

The game reads fields by position, and skips an empty one, so a missing field or a comma in a name moves all the rest. A
row of events or actions that promises more than it has is an error: the game reads past its end.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.references import PLACING_FIELDS
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import counted
from openrts.formats.ini import Row
from openrts.formats.values import atoi
from openrts.scenario import Kind, Trigger
from openrts.scenario.risks import counted_rows, rows_that_end_early
from openrts.scenario.scripting import ACTION_FIELDS, EVENT_FIELDS
from openrts.scenario.world import CURRENT_FORMAT

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Write the row out in full, or save it again from the editor."
EXAMPLE = """
 [Actions]
-Ambush=1,11,0,1,0,0,0,0,A,7,1,Raiders,0,0,0,0,A
+Ambush=2,11,0,1,0,0,0,0,A,7,1,Raiders,0,0,0,0,A
"""
# The fewest fields that say all that matters, and how many an editor writes.
_FIELDS = {
    Kind.UNIT: (8, 14),
    Kind.AIRCRAFT: (8, 12),
    Kind.INFANTRY: (9, 14),
    Kind.STRUCTURE: (7, 17),
    "Triggers": (4, 8),
    "Tags": (3, 3),
    "AITriggerTypes": (14, 18),
}
_NAMED = ("Triggers", "Tags", "AITriggerTypes")


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    for name, (fewest, usual) in _FIELDS.items():
        has_one_number_for_a_cell = scenario.basic.ini_format < CURRENT_FORMAT and name not in _NAMED
        for row in scenario.ini.section(name):
            if row.value.count(",") != usual - 1 or ",," in row.value:
                yield from _fixed_row(row, fewest - has_one_number_for_a_cell, usual)
    for trigger in scenario.triggers.values():
        for row, read, used in counted_rows(trigger):
            yield from _counted_row(survey, trigger, row, read, used)
    for script in scenario.scripts.values():
        for row in (step.row for step in script.steps if "," not in step.row.value):
            yield Problem(row, f"this line of {named(script)} should be a step, a comma and an argument.")
    for force in scenario.task_forces.values():
        for row in (member.row for member in force.members if not member.type):
            yield Problem(row, f"this line of {named(force)} should be a count, a comma and a type, so it adds nobody.")


def _fixed_row(row: Row, fewest: int, usual: int) -> Iterator[Problem]:
    count = len(row.fields)
    lead = f"this row of [{row.section}] has {counted(count, 'field')} where {usual} belong"
    if count < fewest:
        effect = "it places no object" if count < PLACING_FIELDS and row.section not in _NAMED else "the rest are blank"
        yield Problem(row, f"{lead}, so {effect}.")
    elif ",," in row.value.rstrip(",") and count < usual:
        yield Problem(row, f"{lead}: the game skips an empty one, so those after it are read one place early.")
    elif count > usual and row.section in _NAMED and not _only_a_surplus(row):
        yield Problem(
            row, f"{lead}, so those after its name are read out of place.", fix="Take the comma out of its name."
        )


def _only_a_surplus(row: Row) -> bool:
    """Say whether the field after the name is still what belongs there."""
    return row.section == "Triggers" and row.fields[3].strip() in ("0", "1")


def _counted_row(survey: Survey, trigger: Trigger, row: Row, read: int, used: int) -> Iterator[Problem]:
    count, *fields = row.fields or ["0"]
    promised, noun = atoi(count), "action" if row is trigger.actions_row else "event"
    if row in survey.lines_cut_short:
        return
    if row in rows_that_end_early(trigger):
        message = (
            f"{named(trigger)} promises {counted(promised, noun)}, but the row ends early, which can crash the game."
        )
        yield Problem(row, message, Severity.ERROR)
    elif ",," in row.value.rstrip(",") and len(fields) < used:
        message = f"{named(trigger)} has an empty field, which the game skips, so the {noun}s after it are misread."
        yield Problem(row, message, fix="Fill in the field. A waypoint that is not used is A.")
    elif (surplus := len(fields) - used) > 0:
        message = (
            f"{named(trigger)} has {counted(surplus, 'field')} past its {counted(read, noun)}, which the game ignores."
        )
        is_whole = surplus >= (ACTION_FIELDS - 1 if noun == "action" else EVENT_FIELDS)
        yield Problem(row, message, None if is_whole else Severity.NOTE, "Correct the count at the start of the row.")
