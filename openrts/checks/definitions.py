"""One pass over the sections of the rules that name other sections. The game's definitions.ini says which keys do."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from fnmatch import translate
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.names import NAME_CHECKS
from openrts.checks.wording import nearest
from openrts.formats.ini import Ini, IniFile, Row, Section
from openrts.formats.values import optional_name
from openrts.scenario import Kind
from openrts.scenario.engines import Quirks
from openrts.scenario.profile import GameProfile
from openrts.scenario.risks import fatal_values
from openrts.scenario.rules import REGISTRIES, Rules

# The kind is "section" for a type's or a listed one, "part", "prerequisite", "crash", or one of `NAME_CHECKS`.
Broken = tuple[str, Problem | Gap]
_INHERITS = ("BaseSection", "$Inherits")
_HIGHEST_TECH_LEVEL = 10
_NUMBERED_WEAPON = re.compile(r"(?:Elite)?Weapon([0-9]+)")
_WITHOUT = {
    "type": "that has only the built-in defaults",
    "weapon": "it has no projectile, and the game can crash when it is aimed",
    "projectile": "the shot has none of the settings that were meant",
    "warhead": "it does full damage to every armor, and draws no explosion",
}


class _Table(NamedTuple):
    lists: dict[str, tuple[str, ...]]
    settings: tuple[str, ...]
    keys: dict[str, re.Pattern[str]]  # for each kind of section. The group that matches is named for a kind


@cache
def _table(profile: GameProfile) -> _Table:
    table = profile.table("definitions.ini")
    lists = table.section("Lists")

    def pattern(kind: Section) -> re.Pattern[str]:
        keys = (f"(?P<{row.key}>{'|'.join(map(translate, kind.get_list(row.key)))})" for row in kind)
        return re.compile("|".join(keys))

    return _Table(
        lists={row.key: lists.get_list(row.key) for row in lists},
        settings=table.section("Settings").get_list("Sections"),
        keys={name: pattern(table.section(name)) for name in table.blocks if name.islower()},
    )


def _is_read(section: Section, key: str) -> bool:
    """A type with several turrets has `WeaponCount` numbered weapons in place of its usual ones."""
    if numbered := _NUMBERED_WEAPON.fullmatch(key):
        return int(numbered[1]) <= section.get_int("WeaponCount")
    return not key.endswith(("Primary", "Secondary")) or section.get_int("TurretCount") <= 0


@lru_cache(maxsize=8)
def _known_names(files: tuple[IniFile, ...], profile: GameProfile) -> frozenset[str]:
    """Return, in lower case, the name of each section that these rules have, list or could have as settings."""
    table = _table(profile)
    lists = [name for names in table.lists.values() for name in names]
    listed = (row.value for file in files for name in lists for row in file.section(name))
    return frozenset(name.lower() for name in (*Ini(files).section_names(), *listed, *table.settings))


class _Holder(NamedTuple):
    """This is a section that the game reads. `in_play` says that a type which can be built leads to it."""

    kind: str
    name: str
    in_play: bool = False


class Definitions:
    """This finds what is broken in the game's own rules, or in the rows that a map lays over them."""

    def __init__(self, rules: Rules, quirks: Quirks) -> None:
        self._rules, self._ini, self._quirks = rules, rules.ini, quirks
        self._table = _table(rules.profile)

    def of_game(self) -> Iterator[Broken]:
        yield from self._judged(self._listed_in(self._ini.files), self._everything, lambda _: True)

    def of_map(self, map_ini: Ini) -> Iterator[Broken]:
        """Only the sections that the map has are looked at, and those that they lead to."""
        # Most sections are the map's teams and the like, which the rules neither have nor list.
        added = self._listed_in(map_ini.files)
        new = {row.value.lower() for _, row in added}
        known = _known_names(self._rules.base.files, self._rules.profile)
        names = (name for name in map_ini.section_names() if name.lower() in known or name.lower() in new)
        holders = [_Holder(kind, name) for name in names for kind in self._kinds_of(name)]
        own = {file.path for file in map_ini.parts}
        yield from self._judged(added, self._reached(holders), lambda row: row.file in own)

    def most_weapons(self) -> int:
        """Count the weapons that the game comes to know: those that are listed, and those that something names."""
        named = (row.value for each in self._everything for kind, row in self._references(each) if kind == "weapon")
        return len({name.lower() for name in (*self._rules.registry("Weapons"), *named)})

    def _judged(
        self, listed: Iterable[tuple[str, Row]], holders: Iterable[_Holder], is_own: Callable[[Row], bool]
    ) -> Iterator[Broken]:
        found: list[Broken] = [each for pair in listed for each in self._undefined(*pair)]
        found += (each for holder in holders for each in self._faults(holder))
        is_partial = self._rules.stand_in or any(file.missing_parts for file in self._ini.files)
        for kind, problem in found:
            if isinstance(problem, Gap):
                yield kind, problem
            elif is_own(problem.row):
                yield kind, Gap.RULES if is_partial else problem

    # Which sections the game reads

    def _listed_in(self, files: Iterable[IniFile]) -> list[tuple[str, Row]]:
        lists = [(kind, name) for kind, names in self._table.lists.items() for name in names]
        return [(kind, row) for file in files for kind, name in lists for row in file.section(name)]

    def _kinds_of(self, name: str) -> Iterator[str]:
        """No list has the projectiles, and few have all the weapons, so those are known by their keys."""
        if name in self._table.settings:
            yield "settings"
        for kind, lists in self._table.lists.items():
            if any(name in self._rules.registry(listing) for listing in lists):
                yield kind
                return
        if name in self._rules.base:
            section = self._rules.base.section(name)
            yield from ["weapon"] if "Projectile" in section else ["projectile"] if "AirburstWeapon" in section else []

    @cached_property
    def _everything(self) -> list[_Holder]:
        lists = self._table.lists.items()
        listed = [(kind, name) for kind, names in lists for each in names for name in self._rules.registry(each)]
        holders = [_Holder(kind, name, kind == "type" and self._can_be_built(name)) for kind, name in listed]
        holders += (_Holder("settings", name) for name in self._table.settings)
        return self._reached(holders)

    def _can_be_built(self, name: str) -> bool:
        section = self._ini.section(name)
        return "Owner" in section and 0 <= section.get_int("TechLevel", -1) <= _HIGHEST_TECH_LEVEL

    def _reached(self, roots: list[_Holder]) -> list[_Holder]:
        """Those in play go first, so that all that they lead to is known to be in play."""
        reached: dict[tuple[str, str], _Holder] = {}
        waiting = sorted(roots, key=lambda holder: holder.in_play)
        while waiting:
            holder = waiting.pop()
            if (holder.kind, holder.name) not in reached and holder.name in self._ini:
                reached[holder.kind, holder.name] = holder
                waiting += (_Holder(kind, row.value, holder.in_play) for kind, row in self._references(holder))
        return list(reached.values())

    def _references(self, holder: _Holder) -> Iterator[tuple[str, Row]]:
        if keys := self._table.keys.get(holder.kind):
            for row in (section := self._ini.section(holder.name)):
                match = keys.match(row.key)
                if match and match.lastgroup and optional_name(row.value) and _is_read(section, row.key):
                    yield match.lastgroup, row

    # What is wrong with them

    def _undefined(self, kind: str, row: Row) -> Iterator[tuple[str, Problem]]:
        if row.value in self._ini or not optional_name(row.value) or self._is_known_as(kind, row.value):
            return
        if other := self._spelled.get(row.value.lower()):
            lack = f"its section is spelled [{other}], which the game doesn't read"
        elif kind in ("type", "superweapon"):
            unlisted = (name for name in self._spelled.values() if not any(self._kinds_of(name)))
            lack = f"has no section{nearest(row.value, unlisted)}"
        else:
            return  # whatever uses a weapon or the like has a finding of its own, and an unused one does no harm
        message = f"{row.value} is in [{row.section}] but {lack}, so it has only the built-in defaults."
        yield "section", Problem(row, message, cause=f"no section {row.value}")

    def _faults(self, holder: _Holder) -> Iterator[Broken]:
        section, crash = self._ini.section(holder.name), Severity.ERROR if holder.in_play else None
        for kind, row in self._references(holder):
            if kind in ("prerequisite", "type") and not 0 <= section.get_int("TechLevel", 0) <= _HIGHEST_TECH_LEVEL:
                continue  # nobody builds it, whatever it needs or brings
            if kind == "prerequisite":
                yield from self._prerequisites(holder, row)
            elif judge := NAME_CHECKS.get(kind):
                matters = holder.in_play or row != self._rules.base.section(row.section).row(row.key)
                yield from ((kind, each) for each in judge(self._rules, row, None if matters else Severity.NOTE))
            elif row.value not in self._ini and not self._is_known_as(kind, row.value):
                yield "section" if kind == "type" else "part", self._dangling(holder, kind, row)
        for row, why in fatal_values(self._rules, self._quirks, section):
            yield "crash", Problem(row, f"{why}, which can crash the game.", crash)
        if holder.kind == "weapon" and section.header and not any(key in section for key in _INHERITS):
            yield from (("part", each) for each in self._missing_parts(section, crash))

    def _dangling(self, holder: _Holder, kind: str, row: Row) -> Problem:
        what = f"{row.key}={row.value}" if kind == "type" else f"the {kind} {row.value}"
        lead = f"{holder.name} has {what}, and there is no such section{self._hint(kind, row)}"
        severity = Severity.ERROR if kind == "weapon" and holder.in_play else None
        return Problem(row, f"{lead}, so {_WITHOUT[kind]}.", severity, cause=f"no section {row.value}")

    def _missing_parts(self, weapon: Section, severity: Severity | None) -> Iterator[Problem]:
        for key, moment in (("Projectile", "it is aimed"), ("Warhead", "its shot lands")):
            if not optional_name(weapon.get_str(key)):
                message = f"the weapon {weapon.name} has no {key}, so the game can crash when {moment}."
                yield Problem(weapon.row(key) or self._first_header(weapon), message, severity, f"Give it a {key}.")

    def _first_header(self, section: Section) -> Row:
        """A file that only changes a weapon is not the one that left something out."""
        return next(header for file in self._ini.files if (header := file.section(section.name).header))

    def _prerequisites(self, holder: _Holder, row: Row) -> Iterator[tuple[str, Problem]]:
        buildings = self._rules.registry(REGISTRIES[Kind.STRUCTURE])
        groups = self._rules.prerequisite_groups
        for name in filter(optional_name, map(str.strip, row.fields)):
            if name not in buildings and name.upper() not in groups:
                is_type = holder.kind == "type"
                effect = f"{holder.name} can be built without it" if is_type else "it counts for nothing"
                close = nearest(name, (*buildings, *groups))
                lead = f"{row.key} has {name}, which is no building and no group{close}"
                yield "prerequisite", Problem(row, f"{lead}, so {effect}.", cause=f"missing type {name}")

    def _is_known_as(self, kind: str, name: str) -> bool:
        """The game finds what it already has in any letter case, so one right spelling may serve all the others."""
        return (other := self._spelled.get(name.lower())) is not None and any(
            holder.name == other and holder.kind == kind for holder in self._everything
        )

    @cached_property
    def _spelled(self) -> dict[str, str]:
        return {name.lower(): name for name in self._ini.section_names()}

    def _hint(self, kind: str, row: Row) -> str:
        if other := self._spelled.get(row.value.lower()):
            return f" (the game minds the case of [{other}])"
        mark = {"weapon": "Projectile", "warhead": "Verses"}.get(kind)
        return nearest(
            row.value, (name for name in self._spelled.values() if not mark or mark in self._ini.section(name))
        )
