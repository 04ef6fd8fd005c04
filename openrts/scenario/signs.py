"""A map doesn't say which game it is for, but its editor leaves signs. Each game's profile lists its own."""

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from openrts.formats.ini import Ini, IniFile, Row
from openrts.scenario.records import Kind

SURE = 10  # the weight of a sign that no map of another game has


class Sign(NamedTuple):
    weight: int
    words: str  # these follow "it has"


_Test = Callable[[str], str | None]  # it says in words how the map shows a sign, if it does


class Signs:
    """These are the signs that one map shows. The comments of ini_specs/ts/game.ini explain their kinds."""

    def __init__(self, ini: Ini) -> None:
        self._ini = ini

    def listed_in(self, table: IniFile, section: str, least_weight: int = 0) -> list[Sign]:
        """Return those of a table's signs that the map shows, the weightiest first."""
        tests = self._tests()
        found = (sign for row in table.section(section) for sign in _shown(tests, row, least_weight))
        return sorted(found, key=lambda sign: -sign.weight)

    def _tests(self) -> dict[str, _Test]:
        """These are made anew each time: kept, they would tie the map into a cycle that only a sweep can free."""
        ini = self._ini
        return {
            "section": lambda name: f"[{name}]" if name in ini else None,
            "key": self._key,
            "house_key": lambda key: self._listed_key("Houses", key, "a house"),
            "team_key": lambda key: self._listed_key("TeamTypes", key, "a team"),
            "house": lambda pattern: self._among(self._houses, pattern, "the house {}"),
            "first_house": lambda name: self._among(self._listed("Houses")[:1], name, "{} as its first house"),
            "type": lambda pattern: self._among(self._types, pattern, "the type {}"),
            "theater": lambda name: self._among([ini.section("Map").get_str("Theater")], name, "the theater {}"),
            "file": lambda pattern: self._among([ini.files[-1].path.name], pattern, "the name {}"),
        }

    def _key(self, path: str) -> str | None:
        section, key = path.split("/")
        is_set = self._ini.section(section).get_str(key, "0") != "0"
        return f"{key} in [{section}]" if is_set else None

    def _listed_key(self, listing: str, key: str, holder: str) -> str | None:
        has_key = any(key in self._ini.section(name) for name in self._listed(listing))
        return f"{holder} with {key}=" if has_key else None

    def _listed(self, listing: str) -> list[str]:
        return [row.value for row in self._ini.section(listing)]

    @staticmethod
    def _among(names: list[str], pattern: str, words: str) -> str | None:
        return next((words.format(name) for name in names if fnmatchcase(name.lower(), pattern.lower())), None)

    @cached_property
    def _objects(self) -> list[list[str]]:
        return [[*row.value.split(",", 2), ""] for kind in Kind for row in self._ini.section(kind)]

    @cached_property
    def _houses(self) -> list[str]:
        of_triggers = (row.value.partition(",")[0] for row in self._ini.section("Triggers"))
        return sorted({*self._listed("Houses"), *of_triggers, *(fields[0] for fields in self._objects)})

    @cached_property
    def _types(self) -> list[str]:
        return sorted({fields[1] for fields in self._objects})


def _shown(tests: dict[str, _Test], row: Row, least_weight: int) -> Iterator[Sign]:
    (kind, _, choices), weight = row.key.partition(" "), int(row.value)
    if weight >= least_weight and (words := next(filter(None, map(tests[kind], choices.split("|"))), None)):
        yield Sign(weight, words)
