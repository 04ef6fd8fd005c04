"""A trigger waits for a house to enter cells, and every unit of that house cloaks.

A cloaked unit springs no cell tag, line or zone. It does only while it shows, as after a shot or beside an enemy's
soldier. Where only some of the player's units cloak, and entering wins the mission, it is a note.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Outcome
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.english import listed
from openrts.scenario import Kind
from openrts.scenario.meanings import ENTRIES
from openrts.scenario.parameters import ANY_HOUSE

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


def find(survey: Survey) -> Iterator[Problem]:
    forces, general = survey.forces, survey.scenario.rules.section("General")
    if not survey.is_mission or (
        survey.quirks.reads_event_settings and not general.get_bool("CellTagsIgnoreStealth", True)
    ):
        return
    for trigger, call in survey.live_events(*ENTRIES):
        if survey.wiring.places[trigger.id] & {"cell", "object", "team"} != {"cell"} or trigger.id in survey.forced:
            continue
        wins = survey.stakes.outcome_of(trigger) is Outcome.WIN
        is_for_all = call.number("house") == ANY_HOUSE
        houses = (
            [call.house] if call.house else forces.played if is_for_all and survey.stakes.is_objective(trigger) else []
        )
        movers = [each for house in houses for each in forces.types(house) if each.kind is not Kind.STRUCTURE]
        cloaking = [each.id for each in movers if each.section.get_bool("Cloakable")]
        if not cloaking:
            continue
        lead = f"{named(trigger)} waits until {survey.words(call)}"
        if len(cloaking) == len(movers) and not any(map(forces.may_produce, houses)):
            whose = listed(each.name for each in houses)
            message = f"{lead}, but all that {whose} has is {listed(cloaking)}, and a cloaked unit springs no cell tag."
            yield Problem(call.item.row, message)
        elif wins and all(map(forces.is_played, houses)):
            yield Problem(
                call.item.row, f"{lead}, which {listed(cloaking, 'or')} won't set off while cloaked.", Severity.NOTE
            )
