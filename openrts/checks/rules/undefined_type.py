"""A list of the rules, such as `[VehicleTypes]`, or a key such as `DeploysInto`, has a name with no section.

The game keeps the type, with only the built-in defaults. A listed weapon, warhead or piece of scenery is reported only
if its section is there in another letter case, since what uses it has a finding of its own.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Correct the name, or add the section. Deleting the row would renumber the types after it."
EXAMPLE = """
 [VehicleTypes]
 90=TROLLEY
+[TROLLEY]
+Strength=100
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("section")


def find_in_mod(survey: ModSurvey) -> Iterator[Problem | Gap]:
    yield from survey.broken("section")
