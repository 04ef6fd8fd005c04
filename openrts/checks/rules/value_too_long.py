"""A house's name, a label or a list is longer than the game reads.

Red Alert 2 keeps 19 characters of a house's name, so it never finds the section of a longer one, and 31 of a label.
Without Ares it reads 127 characters of a list such as `Allies` or `Owner`.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.lengths import lists_longer_than
from openrts.checks.survey import Survey
from openrts.checks.wording import located

SEVERITY = Severity.WARNING
FIX = "Shorten it."
EXAMPLE = """
 ; with --engine yr
 [Houses]
-4=Soviet Reinforcements
+4=Soviet Reserve
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario, longest = survey.scenario, survey.scenario.engine.longest
    if (most := longest.get("house")) and survey.is_mission:
        for row in scenario.ini.section("Houses"):
            if len(row.value) > most:
                yield Problem(row, f"the game cuts this name to {row.value[:most]!r}, so it finds no settings for it.")
    if most := longest.get("label"):
        for holder, call in survey.calls:
            for label in (each.written for each in call.arguments if each.parameter.kind == "text" and each.by_name):
                if len(label) > most:
                    message = f"{located(call, holder)} has a label that the game cuts to {label[:most]!r}."
                    yield Problem(call.item.row, message, survey.if_used(holder, SEVERITY))
    if most := longest.get("list"):
        for row in lists_longer_than(scenario.ini, most):
            lost = row.value[row.value.rfind(",", 0, most + 1) + 1 :]
            yield Problem(row, f"the game reads {most} characters of this list, so it loses {lost}.")
