"""One house counts another as an ally, the other doesn't return it, and somebody is shot who won't shoot back.

Each house's `Allies` binds only itself. Most alliances that go one way are harmless, so one is reported only if the
player is fired on by an ally, if the trusting house starts within range of the other's guns, if an enemy that has a
base, gets reinforcements or has to be beaten never fires on the player, or if the player's units open fire on what the
mission is lost without. Between two allies of the player that may meet later, it is a note.
"""

from collections.abc import Iterator
from itertools import permutations

from openrts.analysis.causes import Outcome
from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.objectives import awaited_losses, guarded_by, may_meet_as_friends
from openrts.checks.survey import Survey
from openrts.checks.wording import named, placed
from openrts.scenario import House, Kind

SEVERITY = Severity.WARNING
FIX = "Name each house in the other's Allies, or neither."
EXAMPLE = """
 [GDI]
-Allies=GDI,Nod
+Allies=GDI
 [CART]
 Primary=Cannon
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    alliances = survey.alliances
    for house, other in permutations(survey.scenario.houses.values() if survey.is_mission else (), 2):
        if alliances.trusts(house, other) and not alliances.trusts(other, house) and alliances.is_settled(house, other):
            lead = f"{house.name} counts {other.name} as an ally, but {other.name} doesn't return it"
            if survey.scenario.rules.stand_in:
                yield Gap.RULES
            elif consequence := _consequence(survey, house, other):
                yield Problem(alliances.row(house), f"{lead}, so {consequence}.")
            elif may_meet_as_friends(survey, house, other):
                message = f"{lead}, so one ally of the player fires on another when they meet."
                yield Problem(alliances.row(house), message, Severity.NOTE)


def _consequence(survey: Survey, trusting: House, hostile: House) -> str | None:
    forces, alliances = survey.forces, survey.alliances
    if forces.is_played(trusting):
        is_there = alliances.targets(trusting) or forces.delivered(trusting)
        shooter = next(_shooters(survey, hostile), None) if is_there else None
        return shooter and f"{shooter} fires on the player, whose units don't fire back"
    if forces.is_played(hostile):
        if not alliances.is_armed(hostile):
            return None
        if consequence := _against_the_player(survey, trusting, hostile):
            return consequence
    shot = alliances.shot(hostile, trusting)
    return shot and f"{shot}, and nothing fires back"


def _shooters(survey: Survey, house: House) -> Iterator[str]:
    """Name what a house has that fires, other than what is there to be handed to the player."""
    alliances, forces = survey.alliances, survey.forces
    handed = {kind.id for each in forces.played for kind in forces.gifts(each)}
    yield from (placed(each) for each in alliances.guards(house) if survey.scenario.type_of(each).id not in handed)
    yield from (f"{house.name}'s {each.id}" for each in alliances.armed_arrivals(house) if each.id not in handed)


def _against_the_player(survey: Survey, trusting: House, hostile: House) -> str | None:
    if ward := guarded_by(survey, trusting):
        return f"the player's units open fire on it, and {named(ward)} loses the mission for that"
    losses = awaited_losses(survey, trusting)
    has_base = any(each.kind is Kind.STRUCTURE for each in survey.alliances.targets(trusting))
    is_reinforced = any(
        0 <= each.tech_level <= hostile.tech_level for each in survey.alliances.armed_arrivals(trusting)
    )
    if hostile is survey.scenario.player and (
        has_base or is_reinforced or any(each.outcome is Outcome.WIN for each in losses)
    ):
        shooter = next(_shooters(survey, trusting), None)
        return shooter and f"{shooter} never fires on the player, whose units fire on it"
    return None
