"""An entry, zone or line event names a house that is not in play.

The original game, CnCNet's patches and Vinifera crash when a unit first springs the event. Under OpenTS it is never
satisfied, which is a warning. House -1 means any house.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.references import is_later_house, knows_houses
from openrts.checks.survey import Survey
from openrts.checks.wording import house_name, named
from openrts.scenario.meanings import ENTRIES, Effect

SEVERITY = Severity.ERROR
FIX = "Name a house that is in play, or -1 for any."
EXAMPLE = """
 [Events]
-Ambush=1,26,0,7
+Ambush=1,26,0,-1
 [CellTags]
 44040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    for trigger, call in survey.events(*ENTRIES):
        if not call["house"].missing or (survey.quirks.spawn_houses and is_later_house(survey, call, call["house"])):
            continue
        if not knows_houses(survey.scenario):
            yield Gap.RULES
            continue
        house = house_name(survey.scenario, call["house"])
        lead = f"{named(trigger)} has {call.spec.name} for {house}, which is not in play"
        places = survey.wiring.places[trigger.id]
        is_offered = places & call.spec.offered_at or ("team" in places and "object" in call.spec.offered_at)
        is_asleep = trigger.disabled and trigger.id not in survey.targets(Effect.ENABLES_TRIGGER)
        if survey.quirks.absent_house_crashes and is_offered and not is_asleep:
            message = f"{lead}, so the game crashes when any unit springs the event."
            cause = survey.numbering.cause_of(call["house"]) or f"crash on house {call['house'].value}"
            yield Problem(call.item.row, message, cause=cause)
        else:
            message = f"{lead}, so the event is never satisfied."
            yield Problem(call.item.row, message, Severity.WARNING, cause=survey.cause_of(trigger))
