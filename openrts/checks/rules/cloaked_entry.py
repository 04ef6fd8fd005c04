"""A trigger waits for a house to enter cells, and every unit that it can send cloaks.

A cloaked unit springs no cell tag, line or zone. It does only while it shows, as after a shot or beside an enemy's
soldier. Where only some of the player's units cloak, and entering wins the mission, it is a note. So it is where the
cells lie under the house's own cloak generator.
"""

import math
from collections.abc import Iterator

from openrts.analysis.causes import Outcome
from openrts.checks.findings import Problem, Severity
from openrts.checks.forces import members, stands_still
from openrts.checks.survey import Survey
from openrts.checks.wording import named, placed
from openrts.english import listed
from openrts.scenario import House, Kind, ObjectType, Trigger
from openrts.scenario.meanings import ENTRIES, Condition
from openrts.scenario.parameters import ANY_HOUSE, Call

SEVERITY = Severity.WARNING
FIX = "Tag the unit and use Comes near waypoint (34), or give the house a unit that doesn't cloak."
EXAMPLE = """
 [Events]
 Victory=1,1,0,0
 [CellTags]
 44040=VictoryTag
 [CART]
-Cloakable=yes
+Cloakable=no
"""
_USUAL_RADIUS = 20


def find(survey: Survey) -> Iterator[Problem]:
    ignores_stealth = survey.scenario.rules.section("General").get_bool("CellTagsIgnoreStealth", True)
    if not survey.is_mission or (survey.quirks.reads_event_settings and not ignores_stealth):
        return
    for trigger, call in survey.live_events(*ENTRIES):
        is_on_cells_alone = survey.wiring.places[trigger.id] & {"cell", "object", "team"} == {"cell"}
        if is_on_cells_alone and trigger.id not in survey.forced and (houses := _awaited(survey, trigger, call)):
            lead = f"{named(trigger)} waits until {survey.words(call)}"
            if found := _by_their_own(survey, trigger, houses) or _by_a_generator(survey, trigger, call):
                yield Problem(call.item.row, f"{lead}, {found[0]}.", found[1])


def _awaited(survey: Survey, trigger: Trigger, event: Call) -> list[House]:
    """An objective that any house may set off is there for the player."""
    if event.number("house") == ANY_HOUSE:
        houses = survey.forces.played if survey.stakes.is_objective(trigger) else survey.scenario.houses.values()
        return [each for each in houses if survey.forces.types(each)]
    return [event.house] if event.house else []


def _by_their_own(survey: Survey, trigger: Trigger, houses: list[House]) -> tuple[str, Severity] | None:
    forces = survey.forces
    movers = [each for house in houses for each in _movers(survey, house) if each.kind is not Kind.STRUCTURE]
    cloaking = list(dict.fromkeys(each.id for each in movers if each.section.get_bool("Cloakable")))
    if cloaking and all(each.id in cloaking for each in movers) and not any(map(forces.may_produce, houses)):
        whose = listed(each.name for each in houses)
        return f"but all that {whose} can send is {listed(cloaking)}, and a cloaked unit springs no cell tag", SEVERITY
    if cloaking and survey.stakes.outcome_of(trigger) is Outcome.WIN and all(map(forces.is_played, houses)):
        return f"which {listed(cloaking, 'or')} won't set off while cloaked", Severity.NOTE
    return None


def _movers(survey: Survey, house: House) -> list[ObjectType]:
    """The computer's units stay at their posts unless they roam, or a team takes them."""
    scenario, forces = survey.scenario, survey.forces
    if forces.is_played(house) or house.name in forces.sent_hunting:
        return forces.types(house)
    roaming = (scenario.type_of(each) for each in forces.placed(house) if not stands_still(each))
    in_teams = (kind for team in forces.teams(house) for kind in members(scenario, team))
    return list({each.id: each for each in (*roaming, *in_teams, *forces.gifts(house))}.values())


def _by_a_generator(survey: Survey, trigger: Trigger, event: Call) -> tuple[str, Severity] | None:
    """Only single cells are judged, as a line or a zone reaches beyond any generator."""
    house, type_of = event.house, survey.scenario.type_of
    if not house or event.spec.condition is not Condition.ENTRY:
        return None
    if not any(each.section.get_bool("CloakGenerator") for each in survey.forces.types(house)):
        return None
    cells = [cell for tag in survey.graph.tags_of(trigger) for cell in survey.wiring.cells.get(tag.id, ())]
    for each in survey.forces.placed(house):
        section = type_of(each).section
        is_working = each.powered and section.get_bool("CloakGenerator")
        radius = section.get_int("CloakRadiusInCells", _USUAL_RADIUS)
        if is_working and all(math.dist(each.cell, cell) < radius for cell in cells):
            effect = "cloaks whatever gets there, which then springs no cell tag"
            return f"but while it works, {placed(each)} {effect}", Severity.NOTE
    return None
