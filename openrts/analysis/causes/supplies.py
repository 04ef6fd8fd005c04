"""This module says how a house may come by objects that it doesn't have. Where there is doubt, it may."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property

from openrts.formats.values import optional_name
from openrts.scenario import House, Kind, Scenario, Team

# An object with one of these keys turns into another, brings another along, or takes over other houses' objects.
_BREEDING_KEYS = ("DeploysInto", "UndeploysInto", "FreeUnit", "Spawns", "Enslaves")
_TAKING_FLAGS = ("Engineer", "Thief", "VehicleThief", "CanDrive")
_WEAPON_KEY = re.compile(r"(Elite)?(Primary|Secondary|Weapon\d+)")
# The game makes the types that these sections name by itself: crews, paratroopers, what a crate holds and so on.
_SECTIONS_OF_THE_GAME = ("General", "SpecialWeapons", "CrateRules")


class Supplies:
    """This knows which types a team needs, and which bring a house others. Type IDs are in capitals here."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._leads_to_more: dict[str, bool] = {}

    def roster(self, team: Team) -> Counter[str]:
        """Count what a team has to have before it starts. Of two lines of one type, it counts only the smaller."""
        force, roster = self._scenario.task_force(team.task_force), Counter[str]()
        for member in force.members if force else ():
            if member.count > 0 and self._scenario.rules.kind_of(member.type) not in (None, Kind.STRUCTURE):
                name = member.type.upper()
                roster[name] = min(roster.get(name, member.count), member.count)
        return roster

    def is_free_for(self, house: House, type_id: str) -> bool:
        """Say whether a house may get the type as long as it has anything. The player may find anything in a crate."""
        is_played = house is self._scenario.player or house.player_control
        return is_played or type_id in self._made_by_the_game or self._takes_over(type_id)

    def leads_to_more(self, type_id: str) -> bool:
        """Say whether a house may come by other objects through one of this type. It may then come by any."""
        if type_id not in self._leads_to_more:
            found = self._scenario.rules.find_type(type_id)
            self._leads_to_more[type_id] = (
                found is None
                or found.factory is not None
                or any(optional_name(found.section.get_str(key)) for key in _BREEDING_KEYS)
                or self._takes_over(type_id)
            )
        return self._leads_to_more[type_id]

    def _takes_over(self, type_id: str) -> bool:
        rules = self._scenario.rules
        section = rules.section(found.id if (found := rules.find_type(type_id)) else type_id)
        weapons = (rules.section(section.get_str(key)) for key in filter(_WEAPON_KEY.fullmatch, section.rows))
        return any(map(section.get_bool, _TAKING_FLAGS)) or any(
            weapon.get_bool("Abductor") or rules.section(weapon.get_str("Warhead")).get_bool("MindControl")
            for weapon in weapons
        )

    @cached_property
    def _made_by_the_game(self) -> frozenset[str]:
        rows = (row for name in _SECTIONS_OF_THE_GAME for row in self._scenario.rules.section(name))
        return frozenset(field.strip().upper() for row in rows for field in row.fields)
