"""A trigger forces itself, directly or through others.

Forcing goes round the guard that keeps a tag from firing inside itself, so the game recurses until it crashes. A
trigger that is disabled or destroyed earlier in the round breaks the circle.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import counted
from openrts.scenario.loops import loops
from openrts.scenario.meanings import STOPS_TRIGGER, Effect

SEVERITY = Severity.ERROR
FIX = "Remove one Force Trigger. To repeat a trigger, make its tag persistent."
EXAMPLE = """
 [Actions]
-Ambush=1,22,2,Ambush,0,0,0,0,A
+Ambush=1,22,2,Defeat,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    triggers = survey.scenario.triggers
    forces: dict[str, list[str]] = {}
    stops: dict[str, set[str]] = {}
    for key in {trigger.id: None for trigger, _ in survey.actions(Effect.FORCES_TRIGGER) if survey.flow.may(trigger)}:
        stopped: set[str] = set()
        for call in survey.wiring.actions[key]:
            if call.trigger and call.spec.has(*STOPS_TRIGGER):
                stopped.add(call.trigger.id)
            elif call.trigger and call.spec.has(Effect.ENABLES_TRIGGER):
                stopped.discard(call.trigger.id)
            elif call.trigger and call.spec.has(Effect.FORCES_TRIGGER) and call.trigger.id not in stopped:
                forces.setdefault(key, []).append(call.trigger.id)
                stops[key] = stopped.copy()
    for circle in loops(forces):
        broken = set().union(*(stops[key] for key in circle))
        for rest in loops({key: forces[key] for key in circle if key not in broken}):
            through = "" if len(rest) == 1 else f" through {counted(len(rest) - 1, 'other')}"
            for trigger in (triggers[key] for key in rest):
                message = f"{named(trigger)} forces itself{through}, so the game crashes when it fires."
                yield Problem(trigger.actions_row or trigger.row, message, cause=f"force loop {rest[0]}")
