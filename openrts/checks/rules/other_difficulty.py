"""A trigger enables, disables or forces one that is for other difficulties only.

The two are never in play together, so this is often a copy whose target was not changed. A trigger's difficulty comes
from its flags, where the engine reads them, and from waiting for a global named such as `Difficulty Hard`.
"""

import re
from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import listed
from openrts.formats.values import DIFFICULTIES
from openrts.scenario import Trigger
from openrts.scenario.meanings import Condition, Effect

SEVERITY = Severity.WARNING
FIX = "Name the copy of that trigger that is for the same difficulty."
EXAMPLE = """
 ; with --engine opents
 [Triggers]
 Ambush=Nod,<none>,Ambush,0,1,0,0,0
-Defeat=GDI,<none>,Defeat,0,0,0,1,0
+Defeat=GDI,<none>,Defeat,0,1,0,1,0
 [Actions]
 Ambush=1,53,2,Defeat,0,0,0,0,A
"""
_LEVELS = {"easy": "easy", "medium": "normal", "normal": "normal", "hard": "hard"}


def find(survey: Survey) -> Iterator[Problem]:
    played = {key: _played_on(survey, trigger) for key, trigger in survey.scenario.triggers.items()}
    for trigger, call in survey.actions(Effect.ENABLES_TRIGGER, Effect.DISABLES_TRIGGER, Effect.FORCES_TRIGGER):
        target = call.trigger
        if target and (own := played[trigger.id]) and (other := played[target.id]) and set(own).isdisjoint(other):
            message = (
                f"{named(trigger)} is for {listed(own)}, but its {call.spec.name} names {named(target)}, which is for "
                f"{listed(other)}, so the action does nothing."
            )
            yield Problem(call.item.row, message, Severity.NOTE if call.spec.has(Effect.DISABLES_TRIGGER) else None)


def _played_on(survey: Survey, trigger: Trigger) -> list[str]:
    levels = [name for name in DIFFICULTIES if getattr(trigger, name) or not survey.quirks.honours_difficulty_flags]
    for call in survey.wiring.events[trigger.id]:
        variable = (
            survey.scenario.globals.get(call.number("variable"))
            if call.spec.condition is Condition.VARIABLE_SET and call["variable"].parameter.kind == "global"
            else None
        )
        words = re.findall(r"\w+", variable.name.lower()) if variable else []
        if "difficulty" in words and (awaited := {_LEVELS[word] for word in words if word in _LEVELS}):
            levels = [name for name in levels if name in awaited]
    return levels
