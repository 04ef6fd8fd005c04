"""A line is longer than the engine reads, or a trigger has more actions than editors allow.

All but OpenTS read 511 characters of a line. A row of events or actions that is cut there can crash the game, and is
an error. More than 18 actions that do fit are a note, since one more edit may push them over.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.ERROR
JUDGES_AI = True
FIX = "Split it. Move some of a trigger's actions to a linked trigger."
_RAID = ",7,1,Raiders,0,0,0,0,A"
EXAMPLE = f"""
 [Actions]
-Ambush=24{_RAID * 24}
+Ambush=12{_RAID * 12}
"""
_MOST_ACTIONS = 18


def find(survey: Survey) -> Iterator[Problem]:
    longest = survey.quirks.longest_line
    for misreading in survey.misreadings("long-line"):
        row = misreading.row
        lead = f"this line has {len(row.text)} characters, and {survey.scenario.engine.name} reads only {longest}"
        if row.section in ("Events", "Actions"):
            yield Problem(row, f"{lead}, so the row ends early, which can crash the game.")
        else:
            is_for_the_client = row.section == "Basic" and row.key == "Briefing"
            yield Problem(
                row, f"{lead}, so the rest is lost to it.", Severity.NOTE if is_for_the_client else Severity.WARNING
            )
    for trigger in survey.scenario.triggers.values() if longest else ():
        count, actions = len(trigger.actions), trigger.actions_row
        if count > _MOST_ACTIONS and actions and actions not in survey.lines_cut_short:
            message = (
                f"{named(trigger)} has {count} actions, in {len(actions.text)} of the {longest} characters allowed."
            )
            yield Problem(actions, message, Severity.NOTE)
