"""A task force has more than six lines, a type twice, or nobody in it.

The game reads the keys 0 to 5. A recruit is counted against the first line of its type, so a team with a type twice
never fills up, though as a reinforcement it arrives whole.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.formats.ini import Row
from openrts.scenario.meanings import Effect

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Keep to the keys 0 to 5, with one line for each type."
EXAMPLE = """
 [Carts]
-6=1,WAGON
+5=1,WAGON
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    teams = [team for team in scenario.teams.values() if survey.flow.may(team)]
    delivered = {call.team.id for _, call in survey.actions(Effect.DELIVERS_TEAM) if call.team}
    used = {(team.task_force or "").lower() for team in teams}
    recruited = {(team.task_force or "").lower() for team in teams if team.id not in delivered}
    for force in scenario.task_forces.values():
        severity = None if force.id.lower() in used else Severity.NOTE
        read = {member.row.key for member in force.members}
        for row in force.section:
            if row.key.isdigit() and row.key not in read:
                yield Problem(
                    row, f"{named(force)} has lines outside the keys 0 to 5, which the game never reads.", severity
                )
        first: dict[str, Row] = {}
        for member in force.members:
            if first.setdefault(member.type.lower(), member.row) is not member.row:
                message = f"{named(force)} lists {member.type} twice, so a team that recruits for it may never fill up."
                yield Problem(member.row, message, None if force.id.lower() in recruited else Severity.NOTE)
        if not severity and not any(member.count > 0 for member in force.members):
            message = f"{named(force)} has nobody in it, so its teams never have a member."
            yield Problem(force.section.header or force.row, message, fix="Give it a line such as 0=3,E1.")
