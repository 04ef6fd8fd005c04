"""A trigger waits for a house to build a type that it can't build.

The Build events look at the house that owns the trigger. It needs a factory, and a `TechLevel` no lower than the
type's, where -1 is beyond everyone. The player also needs the type's prerequisites, and a factory of one of its
`Owner`s. All that can be captured or stolen counts as something that the player may get. Building Exists is judged
likewise for the player.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.forces import is_scenery
from openrts.checks.prospects import BuildProspects
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.meanings import Condition

SEVERITY = Severity.WARNING
FIX = "Choose the type again, give the trigger to the house that builds it, or let that house build it."
EXAMPLE = """
 [Events]
 Ambush=1,21,0,1
 [Structures]
 0=Nod,WORKSHOP,256,58,45,0,None,0,0,1,0,0,None,None,None,0,0
 [RUNNER]
-TechLevel=-1
+TechLevel=1
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    scenario, prospects = survey.scenario, BuildProspects(survey)
    for trigger, call in survey.live_events(Condition.TYPE_BUILT, Condition.TYPE_OWNED):
        house, wanted = scenario.owner_of(trigger), scenario.rules.find_type(call.type_id() or "")
        if not house or not wanted or survey.flow.meets_the_undeclared:
            continue
        only_to_own = call.spec.condition is Condition.TYPE_OWNED
        if only_to_own and (call.spec.takes("house") or not survey.forces.is_played(house)):
            continue  # `building-never-exists` judges the computer's houses
        if scenario.rules.stand_in:
            yield Gap.RULES
        elif obstacle := prospects.obstacle(house, wanted, only_to_own=only_to_own):
            lack = f"there is none to capture and {obstacle}" if only_to_own else obstacle
            message = f"{named(trigger)} waits until {survey.words(call)}, but {lack}, so that never happens."
            # The event holds a number, so one change to a list of types can shift many onto scenery.
            what = "scenery" if is_scenery(wanted) else wanted.id
            yield Problem(call.item.row, message, cause=f"{house.name} can't build {what}")
