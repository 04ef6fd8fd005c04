"""The values that a map or a mod gives to keys of the rules, and how the game would misread them.

No table says what each of the thousands of keys holds, and mods add more. The game's own rules show it instead: a key
that they always give one number holds a number.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from openrts.checks.wording import nearest
from openrts.formats.ini import IniFile, Row, Section
from openrts.formats.values import optional_name, parse_float
from openrts.scenario import Scenario
from openrts.scenario.ground import MovementZone, SpeedType, spellings
from openrts.scenario.rules import Rules

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?f? ?%?|\$[0-9a-f]+|[0-9a-f]+h", re.ASCII | re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[+-]?\d{0,2},\d+%?", re.ASCII)
_SLIP = re.compile(r"-?\d{0,2},\d+%?|\d+[Ool]+\d*", re.ASCII)  # a decimal comma, or a letter for a digit
_PLURAL_KEY = re.compile(r"(s|\d|Offset|Size|Point|XY|Cell|Location|Coord)$")  # the keys of lists and places end so
_ASSIGNMENT = re.compile(r"\n([A-Za-z][\w.]*+) *=([^;\n]*+)")
_CLASS_ID = re.compile(r"\{[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\}", re.IGNORECASE)
_FLAGS = frozenset({"yes", "no", "true", "false"})
_SWITCHES = frozenset({"on", "off"})  # the game reads neither as a flag
_LIGHTING = "Lighting"
_NEARLY_ALL = 0.9
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,000)+")
_NUMBERS_OF_A_HOUSE = frozenset({"Credits", "TechLevel", "IQ", "ActsLike", "NodeCount", "PercentBuilt"})
_WORDS = {"SpeedType": SpeedType, "MovementZone": MovementZone}


class Holds(Enum):
    NUMBER = auto()
    FLAG = auto()
    OTHER = auto()


def misread_values(scenario: Scenario) -> Iterator[tuple[Row, str, str]]:
    """Yield each row that is not read as written, with what the game makes of it and the fix."""
    for row in _rows(scenario):
        if misreading := _misreading(scenario, row):
            yield row, *misreading


def misread_in_game(rules: Rules) -> Iterator[tuple[Row, str, str]]:
    """Do as `misread_values` does for the game's own rules. With nothing to compare them to, only plain slips tell."""
    holds = _keys_of(rules.base.files).holds
    for row in (row for name in rules.base.section_names() for row in rules.base.section(name)):
        if row.key == "Armor" and rules.kind_of(row.section):
            misreading = _of_armor(rules, row.value)
        elif row.key == "Verses":
            misreading = _of_verses(rules, row)
        elif _SLIP.fullmatch(row.value):
            usual = None if _PLURAL_KEY.search(row.key) else Holds.NUMBER
            misreading = _of_value(row.key, row.value, holds.get(row.key, usual))
        else:
            continue
        if misreading:
            yield row, *misreading


def _rows(scenario: Scenario) -> Iterator[Row]:
    """Yield the rows of the map's sections of rules, which are those that the rules have or that another names."""
    ini, rules = scenario.ini, scenario.rules
    fixed = scenario.profile.table("sections.ini").section("Sections")
    others = {row.key for row in fixed if row.value != "rules"}.union(
        scenario.teams, scenario.scripts, scenario.task_forces
    )
    names = [name for name in ini.section_names() if name not in others and (name in rules.base or rules.kind_of(name))]
    names = list(dict.fromkeys([*names, *scenario.houses, _LIGHTING]))
    seen = others.union(names)
    for name in names:
        for row in ini.section(name):
            if not row.key.isdigit():
                yield row
            if row.value in ini and row.value not in seen:
                seen.add(row.value)
                names.append(row.value)


def _misreading(scenario: Scenario, row: Row) -> tuple[str, str] | None:
    is_type = scenario.rules.kind_of(row.section) is not None and row.section not in scenario.houses
    if row.key == "Armor" and is_type:
        return _of_armor(scenario.rules, row.value)
    if row.key == "Owner" and is_type and not scenario.profile.country_key:  # or else `missing-country` has it
        return _of_owners(scenario.rules, row)
    if row.key in _WORDS and is_type:
        return _of_word(scenario.rules, row)
    if row.key == "Locomotor" and row.value.startswith("{") and not _CLASS_ID.fullmatch(row.value):
        return f"{row.value} is not a whole class ID, so the Locomotor stays as it was", "Copy it from another type."
    if row.key == "Verses":
        return _of_verses(scenario.rules, row)
    if row.key in _NUMBERS_OF_A_HOUSE and row.section in scenario.houses:
        return _of_value(row.key, row.value, Holds.NUMBER)
    keys = _keys_of(scenario.rules.base.files)
    overridden = scenario.rules.base.section(row.section)
    if _kind_of(overridden.get_str(row.key)) is Holds.OTHER and not _DECIMAL_COMMA.fullmatch(row.value):
        return None  # one key may mean two things, as Speed does in [Powerups]
    holds = Holds.NUMBER if row.section == _LIGHTING else keys.holds.get(row.key)
    meant = keys.spellings.get(row.key.lower(), row.key)
    if holds is None and meant != row.key and meant in overridden:
        return f"the game minds the case of keys, so it doesn't read {row.key}", f"Write {meant}."
    if holds is None and is_type and (meant := _misspelt(row.key, overridden)) != row.key:
        return f"no section of the rules has a key {row.key}, so it is likely not read", f"Write {meant}."
    return _of_value(row.key, row.value, holds)


def _misspelt(key: str, overridden: Section) -> str:
    """Return the key of the section that this one is but for two swapped letters or a lost one, or else itself."""
    swapped = {key[:at] + key[at + 1] + key[at] + key[at + 2 :] for at in range(len(key) - 1)}
    for known in overridden.rows:
        shortened = {known[:at] + known[at + 1 :] for at in range(1, len(known) - 1) if known[at].islower()}
        if known in swapped or key in shortened:
            return known
    return key


def _of_value(key: str, value: str, holds: Holds | None) -> tuple[str, str] | None:
    if _kind_of(value) in (holds, None):
        return None
    if _DECIMAL_COMMA.fullmatch(value) and (holds is Holds.NUMBER or (holds is None and not _PLURAL_KEY.search(key))):
        fix = f"Write {value.replace(',', '' if _THOUSANDS.fullmatch(value) else '.')}."
        return f"a comma ends a number, so {key}={value} is read as {parse_float(value):g}", fix
    if holds is Holds.NUMBER:
        return f"{key} holds a number, and {value!r} is read as {parse_float(value):g}", "Write the number alone."
    if (holds is Holds.FLAG or (holds is None and value.lower() in _SWITCHES)) and value[0].lower() not in "ytnf01":
        return f"{key} holds yes or no, so {value!r} changes nothing", "Write yes or no."
    return None


def _of_armor(rules: Rules, value: str) -> tuple[str, str] | None:
    """Some engines let the rules add armors, as the keys or the values of a list."""
    armors = rules.profile.armors
    added = (word.lower() for row in rules.section("ArmorTypes") for word in (row.key, row.value))
    if value.lower() in (*armors, *added) or rules.stand_in:
        return None
    return f"the game has no armor {value}, so it takes {armors[0]}", f"Write one of {', '.join(armors)}."


def _of_owners(rules: Rules, row: Row) -> tuple[str, str] | None:
    """Rules name owners that are long gone, so only a name that is close to a real one is taken for a slip."""
    for name in () if rules.stand_in else map(str.strip, row.fields):
        if not rules.country_named(name) and (hint := nearest(name, set(rules.countries).difference(row.fields))):
            return f"Owner has {name}, which the rules don't list{hint}, so it counts for nothing", "Correct the name."
    return None


def _of_word(rules: Rules, row: Row) -> tuple[str, str] | None:
    """An engine may know more words than the game, and then its rules use them."""
    word = row.value.upper()
    if word in spellings(_WORDS[row.key]) or not optional_name(word) or rules.stand_in:
        return None
    if any(rules.base.section(name).get_str(row.key).upper() == word for name in rules.base.section_names()):
        return None
    hint = nearest(word, map(str.title, spellings(_WORDS[row.key])))
    return f"the game knows no {row.key} {row.value}{hint}, so the type is left without one", "Correct the word."


def _of_verses(rules: Rules, row: Row) -> tuple[str, str] | None:
    if slip := next((each for each in map(str.strip, row.fields) if each and not _NUMBER.fullmatch(each)), None):
        return f"Verses has {slip!r}, which is read as {parse_float(slip):g}", "Write each figure as in 50%."
    count, wanted = len(row.fields), len(rules.profile.armors)
    if count == wanted or rules.stand_in or rules.section("ArmorTypes"):
        return None
    effect = "the game can crash as it reads past them" if count < wanted else "the last are dropped"
    return f"Verses has {count} figures for {wanted} armors, so {effect}", "Give one figure for each armor."


def _kind_of(value: str) -> Holds | None:
    """Any key may say that it holds nothing, for which this is None."""
    if _NUMBER.fullmatch(value):
        return Holds.NUMBER
    return Holds.FLAG if value.lower() in _FLAGS else Holds.OTHER if optional_name(value) else None


class _Keys(NamedTuple):
    holds: dict[str, Holds]
    spellings: dict[str, str]  # by the key in lower case


@lru_cache(maxsize=8)
def _keys_of(files: tuple[IniFile, ...]) -> _Keys:
    """Rules have slips of their own, so a key holds what nearly all of its values are, the likely slips aside."""
    seen: defaultdict[str, Counter[Holds]] = defaultdict(Counter)
    for (key, value), times in Counter(pair for file in files for pair in _ASSIGNMENT.findall(file.text)).items():
        if (kind := _kind_of(value.strip())) and not (times == 1 and _SLIP.fullmatch(value.strip())):
            seen[key][kind] += times
    holds = {}
    for key, kinds in seen.items():
        kind, times = kinds.most_common(1)[0]
        holds[key] = kind if times >= _NEARLY_ALL * kinds.total() else Holds.OTHER
    return _Keys(holds, {key.lower(): key for key in sorted(seen, key=lambda each: seen[each].total())})
