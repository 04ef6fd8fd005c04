"""Two houses on one side are not allies, and open fire on each other.

Houses are on one side if the player commands both, if both are allied with a third, or if both are computer houses of
one side of the rules and enemies of the player. Unless one is the player's, they are reported only if they start within
range of each other.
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
 [Cannon]
 Damage=50
"""


def find(survey: Survey) -> Iterator[Problem]:
    alliances, forces = survey.alliances, survey.forces
    houses = survey.scenario.houses.values() if survey.is_mission else ()
    present = [each for each in houses if forces.placed(each) or forces.delivered(each)]
    for house, other in combinations(present, 2):
        if alliances.trusts(house, other) or alliances.trusts(other, house) or not alliances.is_settled(house, other):
            continue
        if (bond := _bond(survey, house, other)) and (shots := _shots(survey, house, other)):
            message = f"{house.name} and {other.name} {bond}, but are not allies, so {shots}."
            yield Problem(alliances.row(other if house is survey.scenario.player else house), message)


def _bond(survey: Survey, house: House, other: House) -> str | None:
    alliances, forces, player = survey.alliances, survey.forces, survey.scenario.player
    if forces.is_played(house) and forces.is_played(other):
        return "are both the player's"
    if player is None or forces.is_played(house) or forces.is_played(other):
        return None
    if alliances.trusts(player, house) != alliances.trusts(player, other):
        return None
    for third in survey.scenario.houses.values():
        if alliances.are_allied(house, third) and alliances.are_allied(other, third):
            return f"are both allied with {third.name}"
    is_one_side = house.acts_like == other.acts_like and not alliances.trusts(player, house)
    return "fight the player for one side" if is_one_side else None


def _shots(survey: Survey, house: House, other: House) -> str | None:
    alliances = survey.alliances
    if survey.forces.is_played(house):
        is_armed = alliances.is_armed(house) or alliances.is_armed(other)
        return "their units fire on each other when they meet" if is_armed else None
    shot = alliances.first_shot(house, alliances.targets(other)) or alliances.first_shot(
        other, alliances.targets(house)
    )
    return shot and f"{placed(shot[0])} fires on {placed(shot[1])} from the start"
