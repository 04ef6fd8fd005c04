"""A win, a loss or an entry names a house that the player doesn't play, and that seems a slip.

Winner Is and Loser Is compare their house with the player's, so any other house's win is his loss, an ally's too, and
any other house's loss is his win. They are reported where that goes against what the trigger waits for or is called. An
entry, line or zone event is reported if the house that it names never moves, or if only one of the player's houses is
named where another can make the capture that the story hangs on.
"""

import re
from collections.abc import Iterator

from openrts.analysis.causes import Outcome, Relation, node_of
from openrts.analysis.causes.endings import endings_of
from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named, words_of
from openrts.scenario import House, Kind, Trigger
from openrts.scenario.meanings import ENTRIES, Condition, Effect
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


def find(survey: Survey) -> Iterator[Problem | Gap]:
    if survey.is_mission and (player := survey.scenario.player):
        yield from _verdicts(survey, player)
        yield from _entries(survey)


def _verdicts(survey: Survey, player: House) -> Iterator[Problem]:
    for trigger, call in survey.live_actions(Effect.WINS, Effect.LOSES):
        house = call.house
        if not house or house.number == player.number:
            continue
        endings = endings_of(survey.scenario, call)
        outcome = next(each for each, relation in endings.items() if relation is Relation.DECIDES)
        if clash := _against(survey, trigger, house, outcome):
            message = (
                f"{named(trigger)} has {call.spec.name} for {house.name} and the player is {player.name}, so it "
                f"{outcome}s the mission, {clash}."
            )
            yield Problem(call.item.row, message)


def _against(survey: Survey, trigger: Trigger, house: House, outcome: Outcome) -> str | None:
    """Say what shows that the other outcome is meant."""
    forces, name = survey.forces, words_of(trigger.name)
    if forces.is_played(house) or all(survey.alliances.are_allied(house, each) for each in forces.played):
        return f"though {house.name} is on the player's side"
    for event in survey.wiring.events[trigger.id]:
        if event.spec.condition is Condition.NONE_LEFT and event.house:
            is_ours = forces.is_played(event.house)
            is_foe = not any(survey.alliances.trusts(each, event.house) for each in forces.played)
            if is_ours if outcome is Outcome.WIN else is_foe and event.house is house:
                return f"just when {survey.words(event)}"
    is_misnamed = _CALLED[outcome.opposite].search(name) and not _CALLED[outcome].search(name)
    return "against its name" if is_misnamed and words_of(house.name) not in name else None


def _entries(survey: Survey) -> Iterator[Problem | Gap]:
    forces = survey.forces
    for trigger, call in survey.live_events(*ENTRIES):
        house = call.house
        if not house or trigger.id in survey.forced or survey.flow.meets_the_undeclared:
            continue
        if survey.scenario.rules.stand_in and not forces.is_played(house):
            yield Gap.RULES
        elif why := _why_it_stays_put(survey, house):
            message = f"{named(trigger)} waits until {survey.words(call)}, but {why}."
            yield Problem(call.item.row, message, cause=f"{house.name} never moves")
        elif forces.is_played(house) and (other := _other_captor(survey, trigger, call)):
            message = (
                f"{named(trigger)} waits until {survey.words(call)}, but the player commands {other.name} too, and a "
                "capture by its engineers goes unnoticed."
            )
            yield Problem(
                call.item.row, message, fix=f"Link a second trigger for {other.name}, or name any house (-1)."
            )


def _why_it_stays_put(survey: Survey, house: House) -> str | None:
    forces = survey.forces
    if forces.teams(house) or forces.gifts(house) or forces.may_produce(house):
        return None
    if house is survey.scenario.player and "StartingDropships" in survey.scenario.basic.section:
        return None
    units = [each for each in forces.placed(house) if each.kind is not Kind.STRUCTURE]
    if not units:
        return f"{house.name} has no units and never gets any"
    is_sent = any(call.house is house for _, call in survey.live_actions("all_hunt"))
    roams = any(each.mission.lower() not in ("guard", "sleep", "sticky", "harmless") for each in units)
    if forces.is_played(house) or is_sent or roams:
        return None
    return f"the player doesn't command {house.name}, and nothing sends its units anywhere"


def _moves_the_story(survey: Survey, trigger: Trigger) -> bool:
    """Say whether a trigger, or one that it wakes, sets a variable or ends the mission. Many only hand things on."""
    graph, node = survey.graph, node_of(trigger)
    woken = (edge.effect for edge in graph.effects(node, Relation.ENABLES, Relation.FORCES))
    return any(graph.effects(each, Relation.SETS, Relation.DECIDES) for each in (node, *woken))


def _other_captor(survey: Survey, trigger: Trigger, event: Call) -> House | None:
    """Return a house of the player's that can capture the trigger's building, and that no trigger of the tag names."""
    forces = survey.forces
    if event.spec.condition is not Condition.ENTRY or len(forces.played) < 2 or not _moves_the_story(survey, trigger):
        return None
    if not any(each.section.get_bool("Capturable") for each in forces.holder_types(trigger)):
        return None
    chains = (each for tag in survey.graph.tags_of(trigger) for each in survey.wiring.nearest_links(tag))
    heard = [
        call.house
        for each in chains
        for call in survey.wiring.events[each.id]
        if call.spec.condition is Condition.ENTRY
    ]
    unheard = (each for each in forces.played if each not in heard and None not in heard)
    return next((each for each in unheard if forces.may_capture(each)), None)
