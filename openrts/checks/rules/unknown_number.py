"""An event, action or script step has a number that no engine of the game has.

Such an event counts as satisfied, such an action does nothing, and a team stays on such a step for good. Each game
has its own numbers, so look for logic that was copied from another.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.unknown import some_engine_has, unknown_items
from openrts.checks.wording import named
from openrts.scenario.parameters import category_of

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Choose it again in the editor."
EXAMPLE = """
 [Raid]
-1=58,0
+1=5,10
"""
_EFFECTS = {"event": "it counts as satisfied", "action": "it does nothing", "step": "the team stays on it for good"}


def find(survey: Survey) -> Iterator[Problem]:
    for holder, item in unknown_items(survey.scenario):
        if not some_engine_has(survey.scenario, item):
            category = category_of(item)
            message = f"{named(holder)} has {category} {item.number}, which no engine has, so {_EFFECTS[category]}."
            yield Problem(item.row, message, survey.if_used(holder, SEVERITY), cause=f"{category} {item.number}")
