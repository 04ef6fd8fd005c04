"""The map lists its houses in another order than the rules, so a house's number means another house to the game.

An editor writes a house's place in the map's list into events, actions and steps. The game counts the rules' houses
first, and then those that only the map has. So a map that was made with other rules, or whose list was edited by hand,
names the wrong houses throughout. All that follows from it is told under this finding. It is a note if every number
still names a house in play and the mission can be won and lost, since the author may have counted as the game does.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Outcome
from openrts.analysis.causes.endings import endings_of
from openrts.checks.findings import Problem, Severity
from openrts.checks.numbering import HOUSE_LIST
from openrts.checks.survey import Survey
from openrts.english import counted

SEVERITY = Severity.WARNING
FIX = "Check the map against its own mod with --game. Or list the rules' houses first, and choose each house again."
EXAMPLE = """
 [Houses]
-2=Mutants
+4=Mutants
 [Events]
-Ambush=1,11,0,2
+Ambush=1,11,0,4
"""
_MOST_TOLD = 3


def find(survey: Survey) -> Iterator[Problem]:
    numbering, countries = survey.numbering, survey.scenario.rules.countries
    uses = [(call, house) for _, call in survey.calls if (house := numbering.in_doubt(call))]
    if not uses:
        return
    numbers = sorted({house.value for _, house in uses})
    shifts = [
        f"{number} is {numbering.misplaced[number].value} here but {countries.at(number) or 'nobody'} to the game"
        for number in numbers[:_MOST_TOLD]
    ]
    ends_amiss = not all(map(survey.flow.may, Outcome)) and any(endings_of(survey.scenario, call) for call, _ in uses)
    is_harmful = ends_amiss or any(house.missing for _, house in uses)
    row = numbering.misplaced[numbers[0]]
    rest = "; and so on" * (len(numbers) > _MOST_TOLD)
    message = (
        f"[{row.section}] disagrees with the rules' list, which the game counts first: {'; '.join(shifts)}{rest}. "
        f"The map names a house by such a number in {counted(len(uses), 'place')}."
    )
    yield Problem(row, message, None if is_harmful else Severity.NOTE, cause=HOUSE_LIST)
