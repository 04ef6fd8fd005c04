"""The values that a map gives to keys of the rules, and how the game would misread them.

No table says what each of the thousands of keys holds, and mods add more. The game's own rules show it instead: a key
that they always give one number holds a number.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from openrts.english import listed
from openrts.formats.ini import IniFile, Row
from openrts.formats.values import parse_float
from openrts.scenario import Scenario

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?f? ?%?|\$[0-9a-f]+|[0-9a-f]+h", re.ASCII | re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[+-]?\d{0,2},\d+%?", re.ASCII)
_PLURAL_KEY = re.compile(r"(s|\d|Offset|Size|Point|XY|Cell|Location|Coord)$")  # the keys of lists and places end so
_ASSIGNMENT = re.compile(r"\n([A-Za-z][\w.]*+) *=([^;\n]*+)")
_FLAGS = frozenset({"yes", "no", "true", "false"})
_LIGHTING = "Lighting"


class Holds(Enum):
    NUMBER = auto()
    FLAG = auto()
    OTHER = auto()


def misread_values(scenario: Scenario) -> Iterator[tuple[Row, str, str]]:
    """Yield each row that is not read as written, with what the game makes of it and the fix."""
    for row in _rows(scenario):
        if misreading := _misreading(scenario, row):
            yield row, *misreading


def _rows(scenario: Scenario) -> Iterator[Row]:
    """Yield the rows of the map's sections of rules, which are those that the rules have or that another names."""
    ini, rules = scenario.ini, scenario.rules
    fixed = scenario.profile.table("sections.ini").section("Sections")
    others = {row.key for row in fixed if row.value != "rules"}.union(
        scenario.teams, scenario.scripts, scenario.task_forces
    )
    names = [name for name in ini.section_names() if name not in others and (name in rules.base or rules.kind_of(name))]
    names.append(_LIGHTING)
    seen = others.union(names)
    for name in names:
        for row in ini.section(name):
            if not row.key.isdigit():
                yield row
            if row.value in ini and row.value not in seen:
                seen.add(row.value)
                names.append(row.value)


def _misreading(scenario: Scenario, row: Row) -> tuple[str, str] | None:
    key, value = row.key, row.value
    if (
        key == "Armor"
        and not scenario.rules.stand_in
        and scenario.rules.kind_of(row.section)
        and value.lower() not in _armors(scenario)
    ):
        return (
            f"the game has no armor {value}, so it takes {scenario.profile.armors[0]}",
            f"Write {listed(scenario.profile.armors, 'or')}.",
        )
    if _NUMBER.fullmatch(value) or value.lower() in _FLAGS:
        return None
    holds = Holds.NUMBER if row.section == _LIGHTING else _holds(scenario.rules.base.files, key)
    if _DECIMAL_COMMA.fullmatch(value) and (holds is Holds.NUMBER or (holds is None and not _PLURAL_KEY.search(key))):
        return (
            f"a comma ends a number, so {value} is read as {parse_float(value):g}",
            f"Write {value.replace(',', '.')}.",
        )
    if holds is Holds.NUMBER and value.lower() not in ("none", "<none>"):
        return f"{key} holds a number, and {value!r} is read as {parse_float(value):g}", "Write the number alone."
    if holds is Holds.FLAG and value[0].lower() not in "ytnf01":
        return f"{key} holds yes or no, so {value!r} changes nothing", "Write yes or no."
    return None


def _armors(scenario: Scenario) -> set[str]:
    """Some engines let the rules add more, as the keys or the values of a list."""
    added = (word for row in scenario.rules.section("ArmorTypes") for word in (row.key, row.value))
    return {each.lower() for each in (*scenario.profile.armors, *added)}


def _holds(files: tuple[IniFile, ...], key: str) -> Holds | None:
    """Return what a key holds wherever the rules have it, or None if they never do."""
    return _kinds_of_value(files).get(key)


@lru_cache(maxsize=8)
def _kinds_of_value(files: tuple[IniFile, ...]) -> dict[str, Holds]:
    kinds = defaultdict(set)
    for key, value in {pair for file in files for pair in _ASSIGNMENT.findall(file.text)}:
        if value := value.strip():
            kinds[key].add(
                Holds.NUMBER if _NUMBER.fullmatch(value) else Holds.FLAG if value.lower() in _FLAGS else Holds.OTHER
            )
    return {key: found.pop() if len(found) == 1 else Holds.OTHER for key, found in kinds.items()}
