"""Building Exists waits for a type that the trigger's computer house never has.

The event looks at the house that owns the trigger. That house has no such building, no base node for one, no vehicle
that deploys into one, and is handed nothing by an action.
"""

from collections.abc import Iterator

from openrts.analysis.causes.rosters import names_drawn_by_ai
from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import House, Kind, Scenario
from openrts.scenario.meanings import Condition, Effect

SEVERITY = Severity.WARNING
FIX = "Give the trigger to the house that has the building, or correct the type."
EXAMPLE = """
 [Events]
 Ambush=1,32,0,0
+[Structures]
+0=Nod,HUT,256,50,50,0,None,1,0,1,0,0,None,None,None,0,0
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    scenario = survey.scenario
    events = survey.events(Condition.TYPE_OWNED) if survey.is_mission and not survey.flow.meets_the_undeclared else []
    if not events:
        return
    gifts = (*survey.actions(Effect.GIVES_OBJECTS), *survey.steps(Effect.GIVES_OBJECTS))
    lucky = {call.house.name for _, call in gifts if call.house}
    lucky |= {house.name for each, _ in survey.actions("auto_base_building") if (house := scenario.owner_of(each))}
    stock: dict[str, set[str] | None] = {}
    for trigger, call in events:
        house, wanted = scenario.owner_of(trigger), call.type_id()
        if not house or not wanted or house is scenario.player or house.player_control or house.name in lucky:
            continue
        if scenario.rules.stand_in:
            yield Gap.RULES
            continue
        if house.name not in stock:
            stock[house.name] = _buildings_of(scenario, house)
        if (owned := stock[house.name]) is not None and wanted.lower() not in owned:
            message = (
                f"{named(trigger)} waits until {survey.words(call)}, but {house.name} has none and no way to get one, "
                "so the event never happens."
            )
            yield Problem(call.item.row, message)


def _buildings_of(scenario: Scenario, house: House) -> set[str] | None:
    """Return the types that a house may come to own, in lower case, or None if that could be any."""
    objects = [each for each in scenario.objects if scenario.house(each.owner) is house]
    names = {name for each in objects for name in (each.type, *each.upgrades)} | {node.type for node in house.nodes}
    by_ai = names_drawn_by_ai(scenario)
    for team in scenario.all_teams:
        may_get_it = team.id.lower() in by_ai or scenario.house_of(team.house) is house
        if may_get_it and (force := scenario.task_force(team.task_force)):
            names.update(member.type for member in force.members)
    types = [scenario.rules.object_type(name) for name in names]
    captures = any(each.section.get_bool("Engineer") for each in types)
    anyones = {each.type for each in scenario.objects if captures and each.kind is Kind.STRUCTURE}
    if captures and scenario.player and any(each.factory for each in map(scenario.rules.object_type, anyones)):
        return None  # its engineers may take whatever another house builds
    if any(each.section.get_bool("Occupier") for each in types):  # a garrison owns the building that it holds
        anyones |= {each.type for each in scenario.objects if scenario.type_of(each).section.get_bool("CanBeOccupied")}
    return {name.lower() for name in (*names, *anyones, *filter(None, (each.deploys_into for each in types)))}
