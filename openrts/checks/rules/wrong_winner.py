"""A win or a loss names a house that the player doesn't play, and so does the opposite of what is meant.

The game compares the house of Winner Is and Loser Is with the player's. Any other house's win is the player's loss, an
ally's too, and any other house's loss is the player's win. That is a usual way to end a mission, so it is reported only
where it goes against the trigger's name or events, where the house is on the player's side, or where it leaves no way
to win. A defeat that waits for the end of an enemy, or a win that waits for the player's, is reported too.
"""

import re
from collections.abc import Iterator
from functools import partial

from openrts.analysis.causes import WIN, Outcome
from openrts.analysis.causes.endings import endings_of
from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import ONLY_TIME_TELLS
from openrts.checks.survey import Survey
from openrts.checks.wording import named, words_of
from openrts.scenario import House, Trigger
from openrts.scenario.meanings import Condition, Effect
from openrts.scenario.parameters import Call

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
        if len(endings) != 1:
            continue
        (outcome,) = endings
        if not house or call.number("house") == survey.scenario.player_country:
            if event := _contrary_event(survey, trigger, outcome, only_whole_houses=True):
                message = f"{named(trigger)} {outcome}s the mission just when {survey.words(event)}."
                yield Problem(event.item.row, message, fix="Name the other house in the event, or swap the action.")
        elif clash := _clash(survey, trigger, house, outcome):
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
    if event := _contrary_event(survey, trigger, outcome, only_whole_houses=False):
        return f"just when {survey.words(event)}"
    if outcome is Outcome.LOSE and not forces.types(house) and not forces.teams(house):
        return f"though {house.name} has nothing on the map"
    is_sole = outcome is Outcome.LOSE and not survey.graph.causes(WIN) and not _awaits_the_players_end(survey, trigger)
    return "and nothing wins it" if is_sole else None


def _awaits_the_players_end(survey: Survey, trigger: Trigger) -> bool:
    return _contrary_event(survey, trigger, Outcome.WIN, only_whole_houses=False) is not None


def _contrary_event(survey: Survey, trigger: Trigger, outcome: Outcome, *, only_whole_houses: bool) -> Call | None:
    """Return the trigger's one event, if that is the end of what the other outcome would fit."""
    scenario, events = survey.scenario, survey.wiring.events[trigger.id]
    awaited = [each for each in events if each.spec.condition not in ONLY_TIME_TELLS]
    if len(awaited) != 1 or not survey.is_mission or (only_whole_houses and trigger.disabled):
        return None
    (event,) = awaited
    if event.spec.condition is Condition.NONE_LEFT:
        beaten = [event.house]
    elif event.spec.condition is Condition.HOLDER_DESTROYED and not only_whole_houses and outcome is Outcome.WIN:
        holders = (each for tag in survey.graph.tags_of(trigger) for each in survey.wiring.objects.get(tag.id, ()))
        beaten = [scenario.house(each.owner) for each in holders]
    else:
        return None
    is_contrary = survey.forces.is_played if outcome is Outcome.WIN else partial(_is_a_foe, survey)
    return event if beaten and all(each and is_contrary(each) for each in beaten) else None


def _is_a_foe(survey: Survey, house: House) -> bool:
    alliances = survey.alliances
    return not house.country.passive and not any(
        alliances.trusts(house, each) or alliances.trusts(each, house) or not alliances.is_settled(house, each)
        for each in survey.forces.played
    )
