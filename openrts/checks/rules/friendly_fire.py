"""Two houses on one side are not allies, and open fire on each other.

Houses are on one side if the player commands both, if both are allied with a third, or if both are enemies of the
player that act as the same country. It is a warning if the player commands both, or if they start within range of each
other. It is a note if two allies of the player may meet later, or if two enemies of the player with nothing else in
common start within range.
"""

from collections.abc import Iterator
from itertools import combinations

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import placed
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
        if player and (found := _clash(survey, player, house, other)):
            bond, consequence, severity = found
            message = f"{house.name} and {other.name} {bond}, but are not allies, so {consequence}."
            yield Problem(alliances.row(other if house is player else house), message, severity)


def _clash(survey: Survey, player: House, house: House, other: House) -> tuple[str, str, Severity] | None:
    """Return what puts two houses on one side, what comes of their not being allies, and how grave that is."""
    alliances, pair = survey.alliances, (house, other)
    played = sum(map(survey.forces.is_played, pair))
    if played == 2:
        return ("are both the player's", _MEETING, Severity.WARNING) if _may_fight(survey, house, other) else None
    is_friend = alliances.trusts(player, house)
    if player in pair or alliances.trusts(player, other) != is_friend:
        return None
    shot = alliances.first_shot(house, other) or alliances.first_shot(other, house)
    if not shot:
        is_risk = (
            not played
            and all(alliances.are_allied(player, each) for each in pair)
            and all(map(alliances.is_armed, pair))
        )
        return ("are both allied with the player", _MEETING, Severity.NOTE) if is_risk else None
    consequence = f"{placed(shot[0])} fires on {placed(shot[1])} from the start"
    if third := alliances.mutual_ally(house, other):
        return f"are both allied with {third.name}", consequence, Severity.WARNING
    if is_friend:
        return "are both the player's allies", consequence, Severity.WARNING
    return (
        "are both the player's enemies",
        consequence,
        Severity.WARNING if house.acts_like == other.acts_like else Severity.NOTE,
    )


def _may_fight(survey: Survey, house: House, other: House) -> bool:
    alliances = survey.alliances
    pairs = (house, other), (other, house)
    return any(
        alliances.is_armed(one) and (alliances.targets(two) or survey.forces.delivered(two)) for one, two in pairs
    )
