"""The rules name a weapon, a projectile or a warhead that has no section, or a weapon lacks one of its two parts.

The game makes up what is missing, with only the built-in defaults. A weapon like that has no projectile, which crashes
the game when it is aimed. Sections are found only in their own letter case. In the game's rules, a crash is an error if
a type that can be built has the weapon.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Correct the name, or add the section."
EXAMPLE = """
 [CART]
-Primary=PEASHOOTR
+Primary=PEASHOOTER
 [PEASHOOTER]
 Projectile=Pea
 Warhead=Sting
 [Pea]
 Arcing=yes
 [Sting]
 Verses=100%,50%,25%,10%,0%
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("part")


def find_in_mod(survey: ModSurvey) -> Iterator[Problem | Gap]:
    yield from survey.broken("part")
