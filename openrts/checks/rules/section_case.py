"""A section's name is in the wrong letter case, or has blanks in its brackets.

The game finds sections by their exact names, so it reads nothing of this one. That goes for a type's section too.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.scenario import Scenario
from openrts.scenario.rules import REGISTRIES

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Spell the header as the game does."
EXAMPLE = """
-[celltags]
+[CellTags]
 44040=AmbushTag
"""


def find(survey: Survey) -> Iterator[Problem]:
    for misreading in survey.misreadings("section-case"):
        message = f"the game reads only [{misreading.meant}], spelled so, and nothing of [{misreading.row.section}]."
        yield Problem(misreading.row, message, fix=f"Write [{misreading.meant}].")
    for name, meant in _miscased_types(survey.scenario):
        if header := survey.scenario.ini.section(name).header:
            message = f"the rules spell this type [{meant}], so the game reads nothing of [{name}]."
            yield Problem(header, message, fix=f"Write [{meant}].")


def _miscased_types(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """A house or a team may have the name of a type, in another case."""
    rules = scenario.rules
    others = {*scenario.houses, *rules.countries, *scenario.teams, *scenario.scripts, *scenario.task_forces}
    for name in () if rules.stand_in else scenario.ini.section_names():
        if name not in others and name not in rules.base and (kind := rules.kind_of(name)):
            meant = rules.registry(REGISTRIES[kind]).spelling(name)
            if meant != name and not any(row.value == name for row in scenario.ini.section("Houses")):
                yield name, meant
