"""Create Team asks for a type that the team's computer house neither has nor can build.

Create Team only recruits. A team starts on its script once it has every member of its task force, so this one stands
idle for good. It is a note unless the script changes a variable or ends the mission.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.forces import members
from openrts.checks.prospects import BuildProspects
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import House, ObjectType, Team
from openrts.scenario.meanings import ENDS_GAME, WRITES_VARIABLE, Effect

SEVERITY = Severity.WARNING
FIX = "Use a Reinforcement action, or give the house the units or a factory for them."
EXAMPLE = """
 [Actions]
-Ambush=1,4,1,Raiders,0,0,0,0,A
+Ambush=1,7,1,Raiders,0,0,0,0,A
 [Carts]
 0=2,WAGON
 [Raid]
 1=39,0
"""
_TAKERS = ("Engineer", "VehicleThief", "Thief")


def find(survey: Survey) -> Iterator[Problem | Gap]:
    scenario, prospects, judged = survey.scenario, BuildProspects(survey), set()
    for trigger, call in survey.live_actions(Effect.RECRUITS_TEAM) if survey.is_mission else ():
        team, house = call.team, scenario.house_of(call.team.house) if call.team else None
        if not team or not house or team.id in judged or survey.flow.meets_the_undeclared:
            continue
        judged.add(team.id)
        lacking = next((each for each in members(scenario, team) if not _may_get(survey, prospects, house, each)), None)
        if lacking and scenario.rules.stand_in:
            yield Gap.RULES
        elif lacking:
            message = (
                f"{named(trigger)} creates {named(team)}, but {house.name} has no {lacking.id} and no way to get one, "
                "so the team never starts."
            )
            yield Problem(call.item.row, message, None if _matters(survey, team) else Severity.NOTE)


def _may_get(survey: Survey, prospects: BuildProspects, house: House, wanted: ObjectType) -> bool:
    """A crew, a paratrooper, or what a player finds in a crate or a thief takes, is not to be foreseen."""
    owned = survey.forces.types(house)
    return (
        any(each is wanted for each in owned)
        or prospects.obstacle(house, wanted, only_to_own=True) is None
        or survey.graph.supplies.is_free_for(house, wanted.id.upper())
        or any(survey.forces.controls_minds(each) or any(map(each.section.get_bool, _TAKERS)) for each in owned)
    )


def _matters(survey: Survey, team: Team) -> bool:
    script = survey.scenario.script(team.script)
    return bool(script and any(each.spec.has(*WRITES_VARIABLE, *ENDS_GAME) for each in survey.wiring.steps(script)))
