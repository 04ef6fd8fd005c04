"""A map, the rules or the AI include a file that is not there, or a section inherits from one that is not.

Ares and Phobos pass over both without a word. They look for an included file in the game folder and its archives. A
section can inherit only within its own file and those included with it, so a map's can't from the rules. The base of
`[Child]:[Base]` has to come first.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey
from openrts.formats.directives import JoinedFile
from openrts.formats.ini import IniFile

SEVERITY = Severity.WARNING
FIX = "Correct the name, or add what it names."
EXAMPLE = """
 ; with --engine ares
 [#include]
-1=shared.ini
+1=
"""


def find(survey: Survey) -> Iterator[Problem | Gap]:
    for file in survey.scenario.ini.files:
        yield from _in_file(file) if survey.scenario.game or not file.missing_parts else [Gap.RULES]


def find_in_mod(survey: ModSurvey) -> Iterator[Problem]:
    sources = (*(rules.base for rules in survey.rules), *(each.scenario.ini for each in survey.ai))
    for file in dict.fromkeys(file for ini in sources for file in ini.files):
        yield from _in_file(file)


def _in_file(file: IniFile) -> Iterator[Problem]:
    """A section that is not there may well be in a file that is not."""
    for row in file.missing_parts:
        yield Problem(row, f"there is no file {row.value} to include, so the game goes without all that it holds.")
    for row, parent in file.missing_parents() if isinstance(file, JoinedFile) and not file.missing_parts else ():
        yield Problem(row, f"[{row.section}] inherits from [{parent}], which is not there to inherit from.")
