"""A trigger waits for a house to be destroyed, and the house starts with nothing.

The Destroyed All events only count what a house owns now, so they are true on the first frame for a house whose forces
arrive later. A mission can be won or lost at once that way.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import Kind
from openrts.scenario.meanings import Condition, Effect

SEVERITY = Severity.WARNING
FIX = "Start the trigger disabled, and enable it when the house's forces arrive."
EXAMPLE = """
 [Events]
-Victory=1,10,0,1
+Victory=1,11,0,1
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    alone = [
        (trigger, call)
        for trigger, call in survey.events(Condition.NONE_LEFT)
        if len(trigger.events) == 1 and not trigger.disabled and "house" in survey.wiring.places[trigger.id]
    ]
    if not alone or not survey.is_mission or survey.flow.meets_the_undeclared:
        return
    owned = {(each.owner.lower(), each.kind) for each in scenario.objects}
    early = _supplied_at_once(survey)
    for trigger, call in alone:
        house = call.house
        if (
            not house
            or house.name in early
            or (house is scenario.player and "StartingDropships" in scenario.basic.section)
        ):
            continue
        # A building may be a deployed vehicle, which counts as a unit.
        kinds = (*call.spec.counts, Kind.STRUCTURE)
        if not any((house.name.lower(), kind) in owned for kind in kinds):
            message = f"{named(trigger)} fires at once, since {survey.words(call)} from the first frame."
            yield Problem(call.item.row, message)


def _supplied_at_once(survey: Survey) -> set[str]:
    """Return the houses that may be given something before their list is first examined."""
    houses = set()
    for trigger, call in survey.actions(Effect.DELIVERS_TEAM, Effect.GIVES_OBJECTS):
        arguments = (argument for event in survey.wiring.events[trigger.id] for argument in event.arguments)
        waits = any(argument.parameter.name == "seconds" and argument.value > 0 for argument in arguments)
        if not waits or trigger.id in survey.forced:
            houses.add(survey.scenario.house_of(call.team.house) if call.team else call.house)
    return {house.name for house in houses if house}
