"""An AI trigger's team has `Max=0`, or in Tiberian Sun no `Max` at all.

A house draws an AI trigger only while it has fewer of each of its teams than their `Max`. A negative figure is no
limit, and is what Red Alert 2 gives a team that has none.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Set the team's Max to 1 or more."
EXAMPLE = """
 [AITriggerTypes]
 Harass=Harass,Raiders,Nod,0,-1,<none>,0,50,10,70,1,0,0,0,<none>,1,1,1
 [AITriggerTypesEnable]
 Harass=yes
 [Raiders]
-Max=0
+Max=2
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    seen = set()
    for trigger in scenario.ai_triggers.values():
        for team in filter(None, map(scenario.team, (trigger.team, trigger.second_team))):
            if trigger.enabled and team.max == 0 and not team.is_global and team.id not in seen:
                seen.add(team.id)
                has = "Max=0" if "Max" in team.section else "no Max"
                message = f"{named(team)} has {has}, so {named(trigger)} never raises it."
                yield Problem(team.section.row("Max") or team.section.header or team.row, message)
