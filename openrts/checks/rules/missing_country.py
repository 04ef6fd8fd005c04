"""A house, trigger, team or type names a country that doesn't exist, or a house stands where a country belongs.

In Red Alert 2, objects, `Allies` and `Player` name houses. Triggers, teams and house parameters name countries, and
reach the first house of each. A house's `Country` joins the two, and a house without one is of the first country. A
type's `Owner`, `RequiredHouses` and `ForbiddenHouses` name countries too.
"""

from collections.abc import Iterator

from openrts.checks.countries import broken_countries
from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Name a country of the rules, or one that the map adds in [Countries]."
EXAMPLE = """
 ; with --engine yr
 [Raiders]
-House=Nod House
+House=Nod
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from broken_countries(survey.scenario)
    yield from survey.broken("country")


def find_in_mod(survey: ModSurvey) -> Iterator[Problem | Gap]:
    yield from survey.broken("country")
