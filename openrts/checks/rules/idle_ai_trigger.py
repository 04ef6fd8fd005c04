"""A mission has AI triggers of its own that no house will ever draw.

In a mission, a house looks at AI triggers only after the action AI triggers begin has named it. That is a warning
on a house's first one, and a note on the rest. One that is not switched on in `[AITriggerTypesEnable]` is passed over
too, which is a note.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Add the action AI triggers begin for the house."
EXAMPLE = """
 [AITriggerTypes]
 Harass=Harass,Raiders,Nod,0,-1,<none>,0,50,10,70,1,0,0,0,<none>,1,1,1
 [AITriggerTypesEnable]
 Harass=yes
+[Actions]
+Ambush=1,74,0,1,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    if not scenario.ai_triggers or not survey.is_mission:
        return
    starters = [call for trigger, call in survey.actions("begin_ai_triggers") if survey.flow.may(trigger)]
    begun = {call.house.name for call in starters if call.house}
    switches = scenario.ini.section("AITriggerTypesEnable")
    told: set[str] = set()
    for trigger in scenario.ai_triggers.values():
        owner = scenario.house_of(trigger.owner)
        if trigger.id not in switches:
            message = "this AI trigger is not in [AITriggerTypesEnable], so it is never drawn."
            yield Problem(trigger.row, message, Severity.NOTE, "List it there with =yes, or with =no if that is meant.")
        elif trigger.enabled and (owner.name not in begun if owner else not starters):
            whom = owner.name if owner else "any house"
            message = f"nothing begins the AI triggers of {whom}, so this one is never drawn."
            yield Problem(trigger.row, message, Severity.NOTE if whom in told else None)
            told.add(whom)
