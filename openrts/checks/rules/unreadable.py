"""The file, or a packed section of it, can't be read.

The game refuses such a map or loads garbage. The other files of the run are checked all the same, and the exit status
is 2.
"""

from collections.abc import Iterator

from openrts.checks.findings import UNREADABLE_FIX, Problem, Severity
from openrts.checks.survey import Survey

SEVERITY = Severity.ERROR
FIX = UNREADABLE_FIX
EXAMPLE = """
-[IsoMapPack5]
-1=BAAAIP////8=
"""


def find(survey: Survey) -> Iterator[Problem]:
    survey.scenario.verify_packs()  # the runner turns an InputError, from any rule, into this rule's finding
    yield from ()
