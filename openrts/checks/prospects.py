"""What a house can come to build, at the most generous: with money to spare, and with all that it might capture."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from openrts.checks.survey import Survey
from openrts.english import listed
from openrts.scenario import House, Kind, ObjectType
from openrts.scenario.parameters import Call

_OTHER_LIST = re.compile(r"Prerequisite\.List[0-9]+")
_KIND_NAMES = {Kind.UNIT: "vehicles", Kind.INFANTRY: "infantry", Kind.AIRCRAFT: "aircraft", Kind.STRUCTURE: "buildings"}


class BuildProspects:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._scenario = survey.scenario
        self._forces = survey.forces
        self._owned: dict[str, dict[str, ObjectType]] = {}  # by house, what it is so far known to be able to get

    def obstacle(self, house: House, wanted: ObjectType, *, only_to_own: bool) -> str | None:
        """Say why a house can never build a type, or never come to own one in any way.

        Of a multiplayer game the lobby decides so much that it is only told where nobody can build the type.
        """
        wanted = self._at_its_lowest_level(wanted)
        if not self._survey.is_mission:
            obstacle = None if only_to_own else _beyond_all(wanted)
            return obstacle if obstacle and not _comes_of(self._stepping_stones, wanted) else None
        if house.name not in self._owned:
            self._owned[house.name] = {each.id.lower(): each for each in self._starting_types(house)}
        owned = self._owned[house.name]
        while obstacle := self._obstacle(house, wanted, owned):
            if (only_to_own and wanted.id.lower() in owned) or _comes_of(owned.values(), wanted):
                return None
            if not (news := self._next_types(house, owned)):
                return obstacle
            owned |= {each.id.lower(): each for each in news}
        return None

    def _at_its_lowest_level(self, kind: ObjectType) -> ObjectType:
        """An action may set a type's tech level."""
        levels = [call.number("level") for call in self._level_changes if call.type_id() == kind.id]
        usable = [level for level in (kind.tech_level, *levels) if level >= 0]
        return replace(kind, tech_level=min(usable)) if levels and usable else kind

    @cached_property
    def _level_changes(self) -> list[Call]:
        return [call for _, call in self._survey.live_actions("set_tech_level")]

    def _obstacle(self, house: House, wanted: ObjectType, owned: dict[str, ObjectType]) -> str | None:
        if wanted.tech_level < 0:
            return _beyond_all(wanted)
        is_played = self._forces.is_played(house)
        factories = [each for each in owned.values() if each.factory is wanted.kind]
        if not factories:
            return f"{house.name} has no factory for {_KIND_NAMES[wanted.kind]} and no way to get one"
        # The computer builds its base nodes whatever their level.
        if wanted.tech_level > house.tech_level and (is_played or wanted.kind is not Kind.STRUCTURE):
            return f"{wanted.id} has TechLevel={wanted.tech_level} and {house.name} only {house.tech_level}"
        if not is_played:
            return None
        if wanted.section.get_int("BuildLimit", 1) == 0:
            return f"{wanted.id} has BuildLimit=0"
        if not any(_share_an_owner(each, wanted) for each in factories) or self._needs_foreign_yard(house, wanted):
            return f"{wanted.id} has Owner={','.join(wanted.owners)} and {house.name} can get no factory of theirs"
        if any(name.lower() in owned for name in wanted.section.get_list("PrerequisiteOverride")):
            return None
        # Ares lets any one of a type's further lists stand in for its own.
        others = (row.fields for row in wanted.section if _OTHER_LIST.fullmatch(row.key))
        if any(not any(self._lacks(name.strip(), owned) for name in names) for names in others):
            return None
        lacking = [name for name in wanted.prerequisites if self._lacks(name, owned)]
        return f"{wanted.id} needs {listed(lacking)}, which {house.name} can't get" if lacking else None

    def _needs_foreign_yard(self, house: House, wanted: ObjectType) -> bool:
        """A yard builds only for the country of the house that first had it, whoever its type's owners are."""
        if wanted.kind is not Kind.STRUCTURE or not wanted.owners:
            return False
        builders = (each for each in self._scenario.houses.values() if each is house or self._forces.may_build(each))
        countries = {self._scenario.rules.countries.at(each.acts_like) or "" for each in builders}
        return {name.lower() for name in wanted.owners}.isdisjoint(map(str.lower, countries))

    def _lacks(self, prerequisite: str, owned: dict[str, ObjectType]) -> bool:
        """One that stands for nothing that the rules list is taken as met."""
        rules = self._scenario.rules
        names = list(filter(rules.kind_of, rules.buildings_for(prerequisite)))
        return bool(names) and not any(name.lower() in owned for name in names)

    def _starting_types(self, house: House) -> list[ObjectType]:
        forces, scenario = self._forces, self._scenario
        captures = forces.is_played(house) or any(each.section.get_bool("Engineer") for each in forces.types(house))
        loot = (kind for each in scenario.houses.values() if captures for kind in self._held_by(each))
        return [*self._held_by(house), *filter(_may_be_taken, loot)]

    def _held_by(self, house: House) -> list[ObjectType]:
        names = {node.type for node in house.nodes}
        names.update(upgrade for placed in self._forces.placed(house) for upgrade in placed.upgrades)
        return [*self._forces.types(house), *filter(None, map(self._scenario.rules.find_type, sorted(names)))]

    def _next_types(self, house: House, owned: dict[str, ObjectType]) -> list[ObjectType]:
        names = {name for each in owned.values() for name in _by_products(each)}.difference(owned)
        news = list(filter(None, map(self._scenario.rules.find_type, sorted(names))))
        if self._forces.is_played(house):
            unowned = (each for each in self._stepping_stones if each.id.lower() not in owned)
            news += (each for each in unowned if not self._obstacle(house, each, owned))
        return news

    @cached_property
    def _stepping_stones(self) -> list[ObjectType]:
        """These are the types that somebody can build and that may open the way to others."""
        rules = self._scenario.rules
        changed = {call.type_id() for call in self._level_changes}
        buildable = (
            self._at_its_lowest_level(rules.object_type(name, kind))
            for kind, listing in ((Kind.STRUCTURE, "BuildingTypes"), (Kind.UNIT, "VehicleTypes"))
            for name in rules.registry(listing)
            if rules.section(name).get_int("TechLevel", -1) >= 0 or name in changed
        )
        return [each for each in buildable if each.kind is Kind.STRUCTURE or each.deploys_into]


def _beyond_all(kind: ObjectType) -> str | None:
    return f"{kind.id} has TechLevel={kind.tech_level}" if kind.tech_level < 0 else None


def _may_be_taken(kind: ObjectType) -> bool:
    """An upgrade goes with its building, a deployed vehicle can be stolen, and a garrison owns what it holds."""
    goes_otherwise = "PowersUpBuilding" in kind.section or "UndeploysInto" in kind.section
    is_open = any(map(kind.section.get_bool, ("Capturable", "CanBeOccupied")))
    return kind.kind is not Kind.STRUCTURE or is_open or goes_otherwise


def _comes_of(types: Iterable[ObjectType], wanted: ObjectType) -> bool:
    """Say whether one of the types deploys into another or comes with it, which the game may count as building it."""
    return any(wanted.id.lower() in _by_products(each) for each in types)


def _by_products(kind: ObjectType) -> list[str]:
    return [name.lower() for name in (kind.deploys_into, kind.section.get_str("FreeUnit")) if name]


def _share_an_owner(factory: ObjectType, product: ObjectType) -> bool:
    theirs, its = ({name.lower() for name in each.owners} for each in (factory, product))
    return not theirs or not its or not theirs.isdisjoint(its)
