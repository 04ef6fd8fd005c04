"""The rules, or a map's own, have a value that can crash the game.

The game divides by `ShakeScreen` and `LeptonsPerSightIncrease`, and reads one of the `DebrisMaximums` for each of the
`DebrisTypes` without counting them. In the game's rules it is an error for a type that can be built.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Write a value that the game can work with."
EXAMPLE = """
 [CART]
 MaxDebris=4
 DebrisTypes=TIRE,PIECE
-DebrisMaximums=2
+DebrisMaximums=2,2
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("crash")


def find_in_mod(survey: ModSurvey) -> Iterator[Problem | Gap]:
    yield from survey.broken("crash")
