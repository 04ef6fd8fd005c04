"""The rules name a weapon, a projectile or a warhead that has no section, or a weapon lacks one of its two parts.

The game makes up what is missing, with only the built-in defaults. A weapon like that has no projectile, which crashes
the game when it is aimed. Sections are found only in their own letter case. In the game's rules, a crash is an error if
a type that can be built has the weapon. Do Explosion At names a weapon by its number, and all but OpenTS read past the
end of their list for one that is too high.
"""

from collections.abc import Iterator

from openrts.checks.definitions import Definitions
from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey
from openrts.checks.wording import located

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
    yield from _in_explosions(survey)


def find_in_mod(survey: ModSurvey) -> Iterator[Problem | Gap]:
    yield from survey.broken("part")


def _in_explosions(survey: Survey) -> Iterator[Problem]:
    """A weapon has a Projectile, and those are quick to count, so only a high number needs the exact figure."""
    rules, explosions = survey.scenario.rules, survey.actions("explosion")
    if not explosions or rules.stand_in or not survey.quirks.unknown_weapon_crashes:
        return
    roughly = sum(file.text.count("\nProjectile=") for file in rules.base.files[:1]) * 3 // 4
    for trigger, call in (pair for pair in explosions if pair[1].number("weapon") >= roughly):
        if (number := call.number("weapon")) >= (count := Definitions(rules, survey.quirks).most_weapons()):
            lead = f"{located(call, trigger)} names weapon {number}, and the rules have only {count}"
            message = f"{lead}, which can crash the game."
            yield Problem(call.item.row, message, survey.if_used(trigger, SEVERITY), "Choose the weapon again.")
