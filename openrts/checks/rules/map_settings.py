"""`[Basic]` or `[Map]` lacks a setting, or has one that can't be right.

`NewINIFormat` tells the game how to read every cell number, and `LocalSize` is the playable part of `Size`. Red Alert
2's lobby doesn't send a map with `Official=yes` to other players, which is a note for a map that no list offers.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.english import listed
from openrts.scenario import Scenario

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
        if not basic.name and not _is_named_elsewhere(survey.scenario):
            yield Problem(survey.top, "[Basic] has no Name, so the map is listed without one.", Severity.NOTE)
        if "NewINIFormat" not in basic.section:
            message = "[Basic] has no NewINIFormat, so the game reads cells and objects in an older format."
            yield Problem(survey.top, message, fix="Add NewINIFormat=4.")
        if _is_withheld(survey.scenario):
            message = "the map has Official=yes, so the game's lobby doesn't send it to players who lack it."
            yield Problem(basic.section.row("Official") or survey.top, message, Severity.NOTE, "Write Official=no.")
    header = basic.map_section.header or survey.top
    if basic.theater not in theaters and not survey.scenario.game:
        message = f"the stock game has only the theaters {listed(theaters)}, so {basic.theater} needs a mod."
        yield Problem(basic.map_section.row("Theater") or header, message, Severity.NOTE)
    row, area, (width, height) = basic.map_section.row("LocalSize"), basic.local_size, survey.scenario.size
    if row is None or len(row.fields) < len(area) or min(area.width, area.height) < 1:
        yield Problem(row or header, "[Map] has no usable LocalSize, so the playable area is not what was drawn.")
    elif min(area.x, area.y) < 0 or area.x + area.width > width or area.y + area.height > height:
        yield Problem(row, f"LocalSize reaches outside the map's {width} by {height}, so the game cuts it down.")


def _is_named_elsewhere(scenario: Scenario) -> bool:
    """A game with a list of missions takes the names of its own maps from its lists."""
    return "Missions" in scenario.profile.files and (scenario.is_mission or scenario.basic.section.get_bool("Official"))


def _is_withheld(scenario: Scenario) -> bool:
    """The game's own maps have no name, and a mod's are in its client's list. Without the folder, neither is known."""
    is_loose = bool(scenario.game and scenario.lobby and not scenario.lobby.row and scenario.basic.name)
    return scenario.profile.withholds_official_maps and is_loose and scenario.basic.section.get_bool("Official")
