"""What a mission wants destroyed, and what it wants kept alive."""

from collections.abc import Iterator
from typing import NamedTuple

from openrts.analysis.causes import Outcome
from openrts.checks.area import cells_around
from openrts.checks.forces import is_counted, is_scenery, members
from openrts.checks.survey import Survey
from openrts.scenario import House, Kind, ObjectType, PlacedObject, Trigger
from openrts.scenario.meanings import Condition, Effect
from openrts.scenario.parameters import Call

_BLAST = 2  # cells
_ROAMS = frozenset({"hunt", "harvest"})


class Loss(NamedTuple):
    """A trigger waits for objects of these types to be gone, and the outcome hangs on it."""

    trigger: Trigger
    event: Call
    outcome: Outcome
    types: list[ObjectType]

    def includes(self, *kinds: Kind) -> bool:
        """Say whether something of these kinds is among them that draws fire."""
        return any(each.kind in kinds and not is_scenery(each) for each in self.types)


def awaited_losses(survey: Survey, house: House) -> Iterator[Loss]:
    """Yield each loss of a house's objects that loses the mission or is one of its objectives, captures too."""
    stakes = survey.stakes
    for trigger, call in survey.live_events(Condition.NONE_LEFT, Condition.HOLDER_DESTROYED, Condition.ENTRY):
        if call.spec.condition is Condition.ENTRY and call.house not in survey.forces.played:
            continue
        if stakes.outcome_of(trigger) is Outcome.LOSE:
            outcome = Outcome.LOSE
        elif stakes.is_objective(trigger):
            outcome = Outcome.WIN
        else:
            continue
        if types := _awaited_types(survey, trigger, call, house):
            yield Loss(trigger, call, outcome, types)


def guarded_by(survey: Survey, house: House) -> Trigger | None:
    """Return a trigger that loses the mission when units of a house die, if those draw fire."""
    losses = (each for each in awaited_losses(survey, house) if each.outcome is Outcome.LOSE)
    return next((each.trigger for each in losses if each.includes(Kind.UNIT, Kind.INFANTRY)), None)


def may_meet_as_friends(survey: Survey, house: House, other: House) -> bool:
    """Say whether two computer houses are allies of the player, and the troops of one have the other's to shoot at."""
    alliances, player, pair = survey.alliances, survey.scenario.player, (house, other)
    if not player or not all(alliances.are_allied(player, each) and not survey.forces.is_played(each) for each in pair):
        return False
    return any(
        alliances.has_troops(shooter)
        and not alliances.trusts(shooter, victim)
        and (alliances.has_troops(victim) or guarded_by(survey, victim))
        for shooter, victim in (pair, pair[::-1])
    )


def _awaited_types(survey: Survey, trigger: Trigger, event: Call, house: House) -> list[ObjectType]:
    scenario, wiring = survey.scenario, survey.wiring
    if event.spec.condition is Condition.NONE_LEFT:
        owned = survey.forces.own_types(house) if event.house is house else []
        return [each for each in owned if is_counted(each, event.spec)]
    types: list[ObjectType] = []
    for tag in survey.graph.tags_of(trigger):
        holders = (each for each in wiring.objects.get(tag.id, ()) if scenario.house(each.owner) is house)
        types += (scenario.type_of(each) for each in holders if not survey.forces.is_acted_on(each))
        teams = (each for each in wiring.teams.get(tag.id, ()) if scenario.house_of(each.house) is house)
        types += (kind for team in teams for kind in members(scenario, team))
    is_capture = event.spec.condition is Condition.ENTRY
    return [each for each in types if not is_capture or (each.section.get_bool("Capturable") and not each.passengers)]


def left_in_place(survey: Survey, house: House, things: list[PlacedObject]) -> Iterator[PlacedObject]:
    """Yield those of a house's objects that neither go anywhere by themselves nor are done away with by an action."""
    scenario, forces = survey.scenario, survey.forces
    defeated = (call.house for _, call in survey.live_actions(Effect.DEFEATS_HOUSE))
    if house.name in forces.surrendering or house in defeated:
        return
    sells_up = house in (call.house for _, call in survey.live_actions("fire_sale"))
    recruited = {kind.id for team in forces.recruited(house) for kind in members(scenario, team)}
    strikes = {call.cell for _, call in survey.live_actions(Effect.DEALS_DAMAGE)}
    for thing in things:
        if thing.kind is Kind.STRUCTURE:
            leaves = sells_up
        else:
            leaves = (
                house.name in forces.sent_hunting
                or thing.mission.lower() in _ROAMS
                or scenario.type_of(thing).id in recruited
            )
        if not leaves and not forces.is_acted_on(thing) and strikes.isdisjoint(cells_around(thing.cell, _BLAST)):
            yield thing
