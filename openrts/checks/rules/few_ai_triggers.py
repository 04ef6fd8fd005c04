"""A computer house has almost no AI triggers on one difficulty, and plenty on another.

It then barely attacks on that difficulty, which is seldom meant and hard to notice. The rule fires at a quarter of the
most or fewer, and no more than eight, where the most is at least four.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey
from openrts.english import listed
from openrts.formats.values import DIFFICULTIES
from openrts.scenario import AITrigger, House, Scenario

SEVERITY = Severity.WARNING
FIX = "Switch more of its AI triggers on for that difficulty."
EXAMPLE = """
 [Actions]
 Ambush=1,74,0,1,0,0,0,0,A
 [AITriggerTypes]
 AI1=First,Raiders,Nod,0,-1,<none>,0,50,10,70,1,0,0,0,<none>,1,1,1
 AI2=Second,Raiders,Nod,0,-1,<none>,0,50,10,70,1,0,0,0,<none>,1,1,0
 AI3=Third,Raiders,Nod,0,-1,<none>,0,50,10,70,1,0,0,0,<none>,1,1,0
-AI4=Fourth,Raiders,Nod,0,-1,<none>,0,50,10,70,1,0,0,0,<none>,1,1,0
+AI4=Fourth,Raiders,Nod,0,-1,<none>,0,50,10,70,1,0,0,0,<none>,1,1,1
 [AITriggerTypesEnable]
 AI1=yes
 AI2=yes
 AI3=yes
 AI4=yes
"""
_PLENTY = 4  # the fewest on the best difficulty, and how many times as many as on a starved one
_FEW = 8


def find(survey: Survey) -> Iterator[Problem | Gap]:
    scenario = survey.scenario
    begun = {call.house.name: (call.house, call) for _, call in survey.actions("begin_ai_triggers") if call.house}
    if not begun or not survey.is_mission:
        return
    if not scenario.basic.ignore_global_ai_triggers and not scenario.global_ai.ai_triggers:
        yield Gap.AI
        return
    shared = {} if scenario.basic.ignore_global_ai_triggers else scenario.global_ai.ai_triggers
    usable = [each for each in (shared | scenario.ai_triggers).values() if each.team and scenario.switches_on(each)]
    for house, call in begun.values():
        own = [trigger for trigger in usable if _is_for(scenario, trigger, house)]
        counts = {name: sum(getattr(trigger, name) for trigger in own) for name in DIFFICULTIES}
        most = max(counts, key=lambda name: counts[name])
        starved = [
            f"{count} on {name}" for name, count in counts.items() if count <= min(counts[most] // _PLENTY, _FEW)
        ]
        if starved and counts[most] >= _PLENTY:
            message = (
                f"{house.name} has {counts[most]} AI triggers on {most} but {listed(starved)}, so there it barely acts."
            )
            yield Problem(next((each.row for each in own if not each.is_global), call.item.row), message)


def _is_for(scenario: Scenario, trigger: AITrigger, house: House) -> bool:
    is_its_own = (trigger.owner or "").lower() == "<all>" or scenario.house_of(trigger.owner) is house
    return is_its_own and (not trigger.side or trigger.side - 1 == scenario.rules.side_of(house.acts_like))
