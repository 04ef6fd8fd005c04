"""Winner Is or Loser Is names a house that the player doesn't play, and so does the opposite of what is meant.

The game compares the house with the player's. Any other house's win is the player's loss, an ally's too, and any other
house's loss is the player's win. That is a usual way to end a mission, so it is reported only where it goes against
the trigger's name or events, or where the house is on the player's side.
"""

import re
from collections.abc import Iterator

from openrts.analysis.causes import Outcome
from openrts.analysis.causes.endings import endings_of
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named, words_of
from openrts.scenario import House, Trigger
from openrts.scenario.meanings import Condition, Effect

SEVERITY = Severity.WARNING
FIX = "Name the player's house."
EXAMPLE = """
 [Actions]
-Victory=1,1,0,1,0,0,0,0,A
+Victory=1,1,0,0,0,0,0,0,A
"""
_CALLED = {
    Outcome.WIN: re.compile(r"\b(win|won|victory|accomplished|success)\b"),
    Outcome.LOSE: re.compile(r"\b(lose|loss|defeat|fail(ed|ure)?)\b"),
}


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, call in survey.live_actions(Effect.WINS, Effect.LOSES):
        house, endings = call.house, endings_of(survey.scenario, call)
        if not house or call.number("house") == survey.scenario.player_country or len(endings) != 1:
            continue
        (outcome,) = endings
        if clash := _clash(survey, trigger, house, outcome):
            lead = f"{named(trigger)} has {call.spec.name} for {house.name}, which is not the player's house"
            yield Problem(call.item.row, f"{lead}, so it {outcome}s the mission, {clash}.")


def _clash(survey: Survey, trigger: Trigger, house: House, outcome: Outcome) -> str | None:
    """Say what shows that the other outcome is meant. A name such as "Nod wins" is about that house."""
    name = words_of(trigger.name)
    called = [each for each in Outcome if _CALLED[each].search(name) and words_of(house.name) not in name]
    if len(called) == 1:
        return None if outcome in called else "against its name"
    if not survey.is_mission:
        return None
    forces, alliances = survey.forces, survey.alliances
    if forces.is_played(house) or all(alliances.are_allied(house, each) for each in forces.played):
        return f"though {house.name} is on the player's side"
    for event in survey.wiring.events[trigger.id]:
        beaten = event.house if event.spec.condition is Condition.NONE_LEFT else None
        if beaten and (forces.is_played(beaten) if outcome is Outcome.WIN else beaten is house):
            return f"just when {survey.words(event)}"
    return None
