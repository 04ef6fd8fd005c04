"""Two houses on one side are not allies, and open fire on each other.

Houses are on one side if the player commands both, or commands one while the mission is lost without the other's units.
They also are if both are allied with a third, or are enemies of the player that act as the same country. Those are
reported if they start within range of each other, or if a team of one is sent within range of the other. It is a note
if two allies of the player may meet later, and both have armed units or the mission is lost without those of one.
"""

from collections.abc import Iterator
from itertools import combinations

from openrts.checks.findings import Problem, Severity
from openrts.checks.objectives import guarded_by, may_meet_as_friends
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import House

SEVERITY = Severity.WARNING
FIX = "Name each house in the other's Allies."
EXAMPLE = """
 [Nod]
-Allies=Nod,Special
+Allies=Nod,Special,Neutral
 [Neutral]
-Allies=Neutral,Special
+Allies=Neutral,Special,Nod
 [Special]
 Allies=Special,Nod,Neutral
 [Units]
 1=Neutral,CART,256,61,47,64,Guard,None,0,-1,0,-1,1,1
 [CART]
 Primary=Cannon
"""
_MEETING = "their units open fire when they meet"


def find(survey: Survey) -> Iterator[Problem]:
    alliances, forces, player = survey.alliances, survey.forces, survey.scenario.player
    houses = survey.scenario.houses.values() if survey.is_mission else ()
    present = [each for each in houses if forces.placed(each) or forces.delivered(each)]
    for house, other in combinations(present, 2):
        if alliances.trusts(house, other) or alliances.trusts(other, house) or not alliances.is_settled(house, other):
            continue
        if player and (clash := _clash(survey, player, house, other)):
            message = f"{house.name} and {other.name} {clash[0]}, but are not allies, so {clash[1]}."
            yield Problem(alliances.row(other if house is player else house), message)
        elif may_meet_as_friends(survey, house, other):
            message = (
                f"{house.name} and {other.name} are both allied with the player, but are not allies, so {_MEETING}."
            )
            yield Problem(alliances.row(house), message, Severity.NOTE)


def _clash(survey: Survey, player: House, house: House, other: House) -> tuple[str, str] | None:
    """Return what puts two houses on one side, and what comes of their not being allies."""
    alliances, pair = survey.alliances, (house, other)
    if all(map(survey.forces.is_played, pair)):
        return ("are both the player's", _MEETING) if _may_fight(survey, house, other) else None
    if player in pair:
        theirs = other if house is player else house
        ward = guarded_by(survey, theirs) if alliances.is_armed(player) else None
        # An armed house may be an enemy that has to be taken alive, unless the player starts out shooting at it.
        if ward is None or (alliances.is_armed(theirs) and not alliances.first_shot(player, theirs)):
            return None
        return "are on one side", f"the player's units open fire on what {named(ward)} loses the mission for"
    bond = _bond(survey, player, house, other)
    shot = bond and (alliances.shot(house, other) or alliances.shot(other, house))
    return (bond, shot) if bond and shot else None


def _bond(survey: Survey, player: House, house: House, other: House) -> str | None:
    alliances = survey.alliances
    is_friend = alliances.trusts(player, house)
    if alliances.trusts(player, other) != is_friend:
        return None
    if third := alliances.mutual_ally(house, other):
        return f"are both allied with {third.name}"
    if is_friend:
        return "are both the player's allies"
    return "are both the player's enemies" if house.acts_like == other.acts_like else None


def _may_fight(survey: Survey, house: House, other: House) -> bool:
    alliances = survey.alliances
    pairs = (house, other), (other, house)
    return any(
        alliances.is_armed(one) and (alliances.targets(two) or survey.forces.delivered(two)) for one, two in pairs
    )
