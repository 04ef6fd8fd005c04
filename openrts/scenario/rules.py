"""The rules in force on a map are the game's files with the map's own sections on top."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from openrts.formats.ini import Ini, IniFile, Section
from openrts.formats.values import optional_name
from openrts.scenario.gamedata import GameData
from openrts.scenario.ground import Land, SpeedType
from openrts.scenario.objecttypes import ObjectType, read_object_type
from openrts.scenario.profile import GameProfile
from openrts.scenario.records import Kind, lowered
from openrts.scenario.strings import StringTable, read_strings

# In the order that the game tries them for a bare type name.
REGISTRIES = {
    Kind.INFANTRY: "InfantryTypes",
    Kind.UNIT: "VehicleTypes",
    Kind.AIRCRAFT: "AircraftTypes",
    Kind.STRUCTURE: "BuildingTypes",
}


class Registry:
    """A registry lists type IDs in the game's order. Keys decide nothing, and an ID counts once in any letter case."""

    def __init__(self, ids: Iterable[str]) -> None:
        spellings: dict[str, str] = {}
        for name in ids:
            spellings.setdefault(name.lower(), name)
        self.ids = tuple(spellings.values())
        self._positions = {name: index for index, name in enumerate(spellings)}

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._positions

    def index(self, name: str) -> int | None:
        return self._positions.get(name.lower())

    def spelling(self, name: str) -> str:
        """Return an ID as the list spells it, or as given if it is not listed."""
        index = self.index(name)
        return name if index is None else self.ids[index]

    def at(self, index: int) -> str | None:
        return self.ids[index] if 0 <= index < len(self.ids) else None


@lru_cache(maxsize=128)
def _registry_of(files: tuple[IniFile, ...], name: str) -> Registry:
    return Registry(row.value for file in files for row in file.section(name))


def stand_in_countries(profile: GameProfile, map_ini: Ini) -> Registry:
    """Return the countries of a map that comes without its rules: the stock game's, and then its own.

    A copy of the rules' list that lacks the stock game's first country is a mod's, and tells that mod's numbers.
    """
    listing, copy = profile.country_list, _copied_countries(profile, map_ini)
    stock = _registry_of((profile.stand_in_rules,), listing)
    if copy and stock.ids[0] not in copy:
        return copy
    return Registry([*stock, *(row.value for row in map_ini.section(listing))])


def _copied_countries(profile: GameProfile, map_ini: Ini) -> Registry | None:
    """FinalAlert 2 copies the rules' whole list into a map, as its countries or, for multiplayer, as its houses.

    Such a copy has the passive countries, which a list of only the map's own lacks.
    """
    if not (key := profile.country_key):
        return None
    rules, listing = profile.stand_in_rules, profile.country_list
    houses = (row.value for row in map_ini.section("Houses"))
    own = [row.value for row in map_ini.section(listing)]
    copy = Registry(own or (name for name in houses if map_ini.section(name).get_str(key, name) == name))
    passive = (name for name in _registry_of((rules,), listing) if rules.section(name).get_bool("MultiplayPassive"))
    return copy if all(name in copy for name in passive) else None


@lru_cache(maxsize=4096)
def _type_of(
    rules: tuple[IniFile, ...], art: tuple[IniFile, ...], name: str, kind: Kind, index: int, *, stand_in: bool
) -> ObjectType:
    """A type that a map leaves alone is read once for all the maps of a batch."""
    return read_object_type(Ini(rules).section(name), Ini(art), kind, index, stand_in=stand_in)


class Rules:
    """`stand_in` says that the game's rules were not to be had, so that a type unknown here may well exist."""

    def __init__(self, data: GameData, map_ini: Ini) -> None:
        self.profile = data.profile
        self.base = Ini(data.rules)  # without the map's overrides
        self.ini = Ini([*data.rules, *map_ini.files])
        self.art = data.art
        self.stand_in = data.stand_in
        self._data = data
        self._map = map_ini
        self._registries: dict[str, Registry] = {}
        self._kinds: dict[str, Kind | None] = {}
        self._types: dict[tuple[str, Kind | None], ObjectType] = {}

    def section(self, name: str) -> Section:
        return self.ini.section(name)

    def registry(self, name: str) -> Registry:
        """Return a list such as `BuildingTypes`, `Weapons` or `SuperWeaponTypes`, with the map's additions."""
        if name not in self._registries:
            listed = _registry_of(self.base.files, name)
            general, keys = self.base.section("General"), self.profile.table("game.ini").section("NamedTypes")
            added = [each for key in keys.get_list(name) if (each := optional_name(general.get_str(key)))]
            added += [row.value for row in self._map.section(name)]
            self._registries[name] = Registry([*listed, *added]) if added else listed
        return self._registries[name]

    def media(self, kind: str) -> Registry:
        """Return one of the profile's `media_lists`, such as the sounds. It is empty where its files are missing."""
        listing = self.profile.media_lists[kind]
        return _registry_of(tuple(filter(None, map(self._data.ini, listing.files))), listing.section)

    def nth_list(self, name: str, position: int) -> tuple[str, ...]:
        """Return one of the lists in a section that holds a list on each row, such as `AITargetTypes`."""
        section = self.section(name)
        keys = list(section.rows)
        return section.get_list(keys[position]) if 0 <= position < len(keys) else ()

    @cached_property
    def listed_countries(self) -> Registry:
        if self.stand_in:
            return stand_in_countries(self.profile, self._map)
        return self.registry(self.profile.country_list)

    @cached_property
    def foreign_countries(self) -> tuple[str, ...]:
        """These are the countries that a map uses and the stand-in rules lack, which shows that it is for a mod."""
        key, houses = self.profile.country_key, self._map.section("Houses")
        if not self.stand_in or not key:
            return ()
        used = [self._map.section(row.value).get_str(key) for row in houses]
        used += [self.section(name).get_str("ParentCountry") for name in used]
        if not houses:
            owners = (row.value.partition(",")[0] for row in self._map.section("Triggers"))
            used += [owner for owner in owners if self.profile.starts.position(owner) is None]
        return Registry(name for name in used if optional_name(name) and name not in self.listed_countries).ids

    @cached_property
    def knows_countries(self) -> bool:
        """The stand-in rules can't number the houses of a map that has other countries, or another order of them."""
        is_copied = self.stand_in and self.profile.country_list in self._map
        copy = _copied_countries(self.profile, self._map) if is_copied else None
        is_in_order = all(self.listed_countries.index(name) == place for place, name in enumerate(copy or ()))
        return is_in_order and not self.foreign_countries

    @cached_property
    def countries(self) -> Registry:
        """A house parameter is a position in this list. A house that names an unlisted country adds it."""
        listed, key = self.listed_countries, self.profile.country_key
        named = (self._map.section(row.value).get_str(key) for row in self._map.section("Houses") if key)
        added = [name for name in named if name and name.lower() not in self._country_names]
        return Registry([*listed, *added]) if added else listed

    def country_named(self, name: str) -> str | None:
        """Return the first country that has this as its ID or, in a game with countries, as its `Name`."""
        known = self._country_names.get(name.lower())
        return known or (self.countries.spelling(name) if name in self.countries else None)

    def side_of(self, country: int) -> int | None:
        """Return the position in `[Sides]` of the side of the country with this number."""
        name, sides = self.countries.at(country) or "", self.section("Sides")
        named = self.section(name).get_str("Side")
        for position, row in enumerate(sides):
            if row.key == named or (not named and name in sides.get_list(row.key)):
                return position
        return None

    @cached_property
    def _country_names(self) -> dict[str, str]:
        titled = self.profile.country_key is not None
        pairs = ((each, self.section(each).get_str("Name", each) if titled else each) for each in self.listed_countries)
        return lowered((name, country) for country, title in pairs for name in (country, title))

    @cached_property
    def strings(self) -> StringTable:
        return read_strings(self._data, self._map)

    def title_of(self, name: str) -> str:
        """Return what the player sees a type called, or else what the rules call it, or else its ID."""
        section = self.section(name)
        shown = self.strings.get(section.get_str("UIName")) if "UIName" in section else None
        return shown or section.get_str("Name", name)

    def kind_of(self, name: str) -> Kind | None:
        if name not in self._kinds:
            kinds = (kind for kind, listing in REGISTRIES.items() if name in self.registry(listing))
            self._kinds[name] = next(kinds, None)
        return self._kinds[name]

    def object_type(self, name: str, kind: Kind | None = None) -> ObjectType:
        """Return the type of that name. One that the rules don't list gets the defaults of `kind`, or of a vehicle."""
        found = self._types.get((name, kind))
        if found is None:
            actual = kind or self.kind_of(name) or Kind.UNIT
            registry = self.registry(REGISTRIES[actual])
            index = registry.index(name)
            listed = registry.spelling(name)
            found = self._types.get((listed, actual)) or self._read_type(listed, actual, -1 if index is None else index)
            self._types[name, kind] = self._types[listed, actual] = found
        return found

    def _read_type(self, name: str, kind: Kind, index: int) -> ObjectType:
        if name in self._map:
            found = read_object_type(self.section(name), self.art, kind, index, stand_in=self.stand_in)
        else:
            found = _type_of(self.base.files, self.art.files, name, kind, index, stand_in=self.stand_in)
        return replace(found, name=self.title_of(name)) if "UIName" in found.section else found

    def find_type(self, name: str, kind: Kind | None = None) -> ObjectType | None:
        """Return the type of that name, if the rules list it."""
        found = self.object_type(name, kind)
        return found if found.known else None

    def types(self, kind: Kind) -> list[ObjectType]:
        return [self.object_type(name, kind) for name in self.registry(REGISTRIES[kind])]

    def buildings_for(self, prerequisite: str) -> tuple[str, ...]:
        """Return, in capitals, the types of which any one meets a prerequisite, which may be a group such as POWER."""
        return self.prerequisite_groups.get(prerequisite.upper()) or (prerequisite.upper(),)

    @cached_property
    def prerequisite_groups(self) -> dict[str, tuple[str, ...]]:
        """This gives the members of each group, with the vehicles that may stand in for them. All are in capitals."""
        table = self.profile.table("definitions.ini").section("Prerequisites")
        general = {row.key.upper(): row.fields for row in self.section("General")}
        groups = {name: general.get(f"PREREQUISITE{name}", ()) for name in table.get_list("Groups")}
        groups |= {row.key.upper(): row.fields for row in self.section(table.get_str("MoreGroups"))}
        return {
            name: tuple(each.strip().upper() for each in (*members, *general.get(f"PREREQUISITE{name}ALTERNATE", ())))
            for name, members in groups.items()
        }

    @property
    def has_land_types(self) -> bool:
        return any(land.name.title() in self.base for land in Land)

    @cached_property
    def land_speeds(self) -> tuple[tuple[int, ...], ...]:
        """These are percentages of full speed, as `[land][speed type]`. Only a figure of exactly zero bars the way."""
        ini = self.ini if self.has_land_types else Ini([self.profile.stand_in_rules, *self._map.files])
        sections = (ini.section(land.name.title()) for land in Land)
        figures = ([section.get_float(speed.name.title()) for speed in SpeedType] for section in sections)
        return tuple(tuple(min(max(round(100 * f), 1), 100) if f else 0 for f in row) for row in figures)
