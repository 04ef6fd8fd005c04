"""An action or a type names a sound, a line of speech or a tune that the game doesn't list.

Red Alert 2 finds them by name in `[SoundList]` of sound.ini, `[DialogList]` of eva.ini and `[Themes]` of theme.ini, and
plays nothing for any other name. Yuri's Revenge has those files with `md` in their names. In the game's own rules, it
is a note unless a type that can be built has the sound.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey

SEVERITY = Severity.WARNING
FIX = "Choose it again in the editor, or add it to the list."
EXAMPLE = """
 ; with --engine yr
 [Actions]
-Ambush=1,19,7,Klaxn,0,0,0,0,A
+Ambush=1,19,7,Klaxon,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    yield from survey.broken("sound")


def find_in_mod(survey: ModSurvey) -> Iterator[Problem | Gap]:
    yield from survey.broken("sound")
