"""A mission's briefing, texts or name have a character that the game's font lacks.

Tiberian Sun's font has the characters of code page 437. The curly quotes, long dashes and ellipses that word processors
put in are not among them. Letters of other alphabets are a note, since a translated game brings its own font, and are
not reported where an encoding is given.
"""

import unicodedata
from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.english import listed

SEVERITY = Severity.WARNING
FIX = "Use plain quotes, hyphens and full stops."
EXAMPLE = """
 [Briefing]
-1=Hold the enemy\N{RIGHT SINGLE QUOTATION MARK}s bridge.
+1=Hold the enemy's bridge.
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    if not scenario.profile.font:
        return
    in_the_font = frozenset(bytes(range(256)).decode(scenario.profile.font))
    name = scenario.basic.section.row("Name") if survey.is_mission else None
    for row in filter(None, (name, *scenario.ini.section("Briefing"), *scenario.ini.section("Tutorial"))):
        lacking = [each for each in dict.fromkeys(row.value) if each not in in_the_font]
        if signs := [each for each in lacking if not each.isalpha()]:
            yield Problem(
                row, f"the game's font has no {listed(map(_name, signs), 'or')}, so the player sees something else."
            )
        elif lacking and not scenario.loaded_with.encoding:
            message = (
                f"the English game's font has no {listed(map(_name, lacking), 'or')}, so this needs a font of its own."
            )
            yield Problem(
                row, message, Severity.NOTE, "Ship a font that has them, and give the encoding.", "foreign letters"
            )


def _name(character: str) -> str:
    return f"{unicodedata.name(character, 'character').lower()} (U+{ord(character):04X})"
