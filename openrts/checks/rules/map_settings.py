"""`[Basic]` or `[Map]` lacks a setting, or has one that can't be right.

`NewINIFormat` tells the game how to read every cell number, and `LocalSize` is the playable part of `Size`.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.english import listed

SEVERITY = Severity.WARNING
FIX = "Set it in the editor's map settings."
EXAMPLE = """
 [Basic]
-NewINIFormat=
+NewINIFormat=4
"""


def find(survey: Survey) -> Iterator[Problem]:
    basic, theaters = survey.scenario.basic, survey.scenario.profile.theaters
    if not basic.section:
        yield Problem(survey.top, "the map has no [Basic], so it has no name, no player and no format.", Severity.ERROR)
    else:
        if not basic.name and survey.scenario.name == survey.scenario.path.stem:
            yield Problem(survey.top, "[Basic] has no Name, so the map is listed without one.", Severity.NOTE)
        if "NewINIFormat" not in basic.section:
            message = "[Basic] has no NewINIFormat, so the game reads cells and objects in an older format."
            yield Problem(survey.top, message, fix="Add NewINIFormat=4.")
    header = basic.map_section.header or survey.top
    if basic.theater not in theaters and not survey.scenario.game:
        message = f"the stock game has only the theaters {listed(theaters)}, so {basic.theater} needs a mod."
        yield Problem(basic.map_section.row("Theater") or header, message, Severity.NOTE)
    row, area, (width, height) = basic.map_section.row("LocalSize"), basic.local_size, survey.scenario.size
    if row is None or len(row.fields) < len(area) or min(area.width, area.height) < 1:
        yield Problem(row or header, "[Map] has no usable LocalSize, so the playable area is not what was drawn.")
    elif min(area.x, area.y) < 0 or area.x + area.width > width or area.y + area.height > height:
        yield Problem(row, f"LocalSize reaches outside the map's {width} by {height}, so the game cuts it down.")
