"""A prerequisite is neither a building nor a group such as `POWER`.

The game drops it, so the type can be built earlier than was meant. A type that nobody can build is not judged.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Correct the name, or list the building in [BuildingTypes]."
EXAMPLE = """
 [CART]
 Owner=GDI
 TechLevel=1
-Prerequisite=FACTROY
+Prerequisite=FACTORY
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("prerequisite")


def find_in_mod(survey: ModSurvey) -> Iterator[Problem | Gap]:
    yield from survey.broken("prerequisite")
