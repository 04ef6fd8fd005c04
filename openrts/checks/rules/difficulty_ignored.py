"""A trigger's difficulty flags leave out a difficulty, and the engine ignores them or they leave out all three.

Tiberian Sun and CnCNet's patches run every trigger on every difficulty. Every other engine reads the flags.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Cause
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import listed
from openrts.formats.values import DIFFICULTIES

SEVERITY = Severity.WARNING
FIX = "Wait for a global that tells the difficulty instead, or check with the --engine that the map is for."
EXAMPLE = """
 [Triggers]
-Ambush=Nod,<none>,Ambush,0,0,0,1,0
+Ambush=Nod,<none>,Ambush,0,1,1,1,0
"""


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, _ in survey.faults(Cause.DIFFICULTY):
        why = f"{named(trigger)} is switched off on all three difficulties"
        yield survey.never_fires(trigger, trigger.row, why, "Switch it on for a difficulty, or delete it.")
    if survey.quirks.honours_difficulty_flags:
        return
    for trigger in survey.scenario.triggers.values():
        if not (trigger.easy and trigger.normal and trigger.hard):
            left_out = listed(name for name in DIFFICULTIES if not getattr(trigger, name))
            message = (
                f"{named(trigger)} is switched off on {left_out}, but {survey.scenario.engine.name} runs it there too."
            )
            yield Problem(trigger.row, message, survey.if_used(trigger, SEVERITY), cause="difficulty flags")
