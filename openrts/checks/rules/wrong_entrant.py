"""An entry, line or zone event names a house that is not the one that will come.

It is reported if that house has no units, or is the computer's and moves none before the trigger has fired, or if it is
an enemy and its coming wins the mission or meets one of its objectives.

Where the player commands several houses, a capture that the story hangs on has to be awaited for each that can have
engineers.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Outcome, Relation, node_of
from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.forces import stands_still
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import House, Kind, Trigger
from openrts.scenario.meanings import ENTRIES, Condition
from openrts.scenario.parameters import Call

SEVERITY = Severity.WARNING
FIX = "Name the house that is to come, or -1 for any."
EXAMPLE = """
 [Events]
-Ambush=1,26,0,2
+Ambush=1,26,0,0
 [CellTags]
 44040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    for trigger, call in survey.live_events(*ENTRIES) if survey.is_mission else ():
        house = call.house
        if not house or trigger.id in survey.forced or survey.flow.meets_the_undeclared:
            continue
        if survey.forces.is_played(house):
            why = _why_no_units(survey, house) or _why_not_only(survey, trigger, call)
        elif survey.scenario.rules.stand_in:
            yield Gap.RULES
            continue
        else:
            why = _why_no_units(survey, house) or _why_still(survey, trigger, house)
            why = why or _why_hostile(survey, trigger, house)
        if why:
            yield Problem(call.item.row, f"{named(trigger)} waits until {survey.words(call)}, but {why}.", cause=why)


def _may_get_units(survey: Survey, house: House) -> bool:
    """Say whether a house may come by units in other ways than as the map's teams."""
    forces, scenario = survey.forces, survey.scenario
    is_dropped = house is scenario.player and "StartingDropships" in scenario.basic.section
    return bool(is_dropped or forces.gifts(house) or forces.may_produce(house))


def _why_no_units(survey: Survey, house: House) -> str | None:
    forces = survey.forces
    has_units = forces.teams(house) or any(each.kind is not Kind.STRUCTURE for each in forces.placed(house))
    return None if has_units or _may_get_units(survey, house) else f"{house.name} has no units and never gets any"


def _why_still(survey: Survey, trigger: Trigger, house: House) -> str | None:
    forces = survey.forces
    roams = house.name in forces.sent_hunting or not all(map(stands_still, forces.placed(house)))
    if roams or _may_get_units(survey, house):
        return None
    lead = f"the player doesn't command {house.name}, and nothing sends its units anywhere"
    if not (teams := forces.teams(house)):
        return lead
    return None if any(map(survey.flow.without(trigger).may, teams)) else f"{lead} until this trigger has fired"


def _why_hostile(survey: Survey, trigger: Trigger, house: House) -> str | None:
    is_enemy = not survey.alliances.is_trusted_by_the_player(house)
    is_sole = len(trigger.events) == 1 and not trigger.disabled
    if not (is_enemy and is_sole and survey.stakes.is_objective(trigger)):
        return None
    effect = "wins the mission" if survey.stakes.brings(trigger, Outcome.WIN) else "is on the way to the win"
    return f"{house.name} is the player's enemy, and that {effect}"


def _why_not_only(survey: Survey, trigger: Trigger, event: Call) -> str | None:
    forces = survey.forces
    if event.spec.condition is not Condition.ENTRY or len(forces.played) < 2 or not _moves_the_story(survey, trigger):
        return None
    if not any(each.section.get_bool("Capturable") for each in forces.holder_types(trigger)):
        return None
    heard = [each.house for each in survey.events_beside(trigger) if each.spec.condition is Condition.ENTRY]
    unheard = [] if None in heard else [each for each in forces.played if each not in heard]
    other = next(filter(forces.may_capture, unheard), None)
    return f"the player commands {other.name} too, and a capture by its engineers goes unnoticed" if other else None


def _moves_the_story(survey: Survey, trigger: Trigger) -> bool:
    """Say whether a trigger, or one that it wakes, sets a variable or ends the mission. Many only hand things on."""
    graph, node = survey.graph, node_of(trigger)
    woken = (edge.effect for edge in graph.effects(node, Relation.ENABLES, Relation.FORCES))
    return any(graph.effects(each, Relation.SETS, Relation.DECIDES) for each in (node, *woken))
