"""What has to be destroyed or attacked belongs to an ally.

The player's units never pick an ally's object, and attack one only with forced fire. An engineer mends it and does not
capture it. A team that is sent against a type of building looks among its enemies alone, and skips the step if it finds
none. In Red Alert 2 it also takes those of a passive house.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Outcome
from openrts.checks.findings import Problem, Severity
from openrts.checks.objectives import awaited_losses
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import listed
from openrts.scenario import House, ObjectType
from openrts.triggers.words import type_words

SEVERITY = Severity.WARNING
FIX = "Take the house out of Allies, add a Make Enemy action, or give the target to another house."
EXAMPLE = """
 [GDI]
-Allies=GDI,Nod
+Allies=GDI
"""


def find(survey: Survey) -> Iterator[Problem]:
    if survey.is_mission:
        yield from _of_the_player(survey)
        yield from _of_teams(survey)


def _is_ally_for_good(survey: Survey, house: House, other: House) -> bool:
    alliances = survey.alliances
    is_kept = other.name not in survey.forces.surrendering
    return house is not other and alliances.trusts(house, other) and alliances.is_settled(house, other) and is_kept


def _of_the_player(survey: Survey) -> Iterator[Problem]:
    forces, player = survey.forces, survey.scenario.player
    for house in survey.scenario.houses.values():
        if not player or forces.is_played(house):
            continue
        if not all(_is_ally_for_good(survey, each, house) for each in forces.played):
            continue
        losses = awaited_losses(survey, house)
        if loss := next((each for each in losses if each.outcome is Outcome.WIN), None):
            message = (
                f"{player.name} counts {house.name} as an ally, so the player's units leave it alone, yet "
                f"{named(loss.trigger)} waits until {survey.words(loss.event)} on the way to the win."
            )
            yield Problem(survey.alliances.row(player), message)


def _of_teams(survey: Survey) -> Iterator[Problem]:
    scenario, forces = survey.scenario, survey.forces
    for script, call in survey.steps("attack_building"):
        wanted = scenario.rules.find_type(call.type_id() or "")
        if not wanted or scenario.rules.stand_in or _may_be_built(survey, wanted):
            continue
        owners = [house for house in scenario.houses.values() if any(each is wanted for each in forces.types(house))]
        if survey.quirks.building_steps_take_any_foe and any(each.country.passive for each in owners):
            continue
        for team in sorted(survey.teams_running(script), key=survey.flow.may, reverse=True):
            house = scenario.house_of(team.house)
            if house and owners and all(_is_ally_for_good(survey, house, each) for each in owners):
                message = (
                    f"{named(team)} is to {survey.words(call)}, but every {type_words(scenario, wanted.id)} belongs to "
                    f"{listed(each.name for each in owners)}, which {house.name} counts as an ally, so it skips "
                    "the step."
                )
                severity, cause = survey.if_used(team, SEVERITY), f"{house.name} allied with {wanted.id}"
                yield Problem(survey.alliances.row(house), message, severity, cause=cause)
                break


def _may_be_built(survey: Survey, wanted: ObjectType) -> bool:
    """An enemy may yet build one, if there is a construction yard to be had."""
    houses = survey.scenario.houses.values()
    is_in_reach = any(0 <= wanted.tech_level <= each.tech_level for each in houses)
    return is_in_reach and any(map(survey.forces.may_build, houses))
