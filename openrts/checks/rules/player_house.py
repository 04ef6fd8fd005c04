"""A mission's `Player` is not one of its houses, or that house lacks `PlayerControl`.

The player commands the house that `[Basic] Player` names.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.references import knows_houses
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Name one of [Houses] as Player, and give it PlayerControl=yes."
EXAMPLE = """
 [Basic]
-Player=Nod
+Player=GDI
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    scenario = survey.scenario
    if not survey.is_mission:
        return
    row = scenario.basic.section.row("Player") or survey.top
    house = scenario.house(scenario.basic.player)
    if house is None and not knows_houses(scenario):
        yield Gap.RULES
    elif scenario.basic.player is None:
        yield Problem(row, "the mission names no Player, so the player gets whichever house comes first.")
    elif house is None:
        message = (
            f"Player is {scenario.basic.player}, which is not in play, so the mission has no house for the player."
        )
        yield Problem(row, message, Severity.ERROR)
    elif not house.player_control:
        message = f"{house.name} is the player's house, but is not marked PlayerControl=yes."
        yield Problem(house.section.row("PlayerControl") or row, message)
