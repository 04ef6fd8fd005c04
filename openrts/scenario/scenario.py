"""A scenario is a map with its rules and its engine. It knows how one part of the map finds another."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from openrts.formats.ini import Ini, Section
from openrts.formats.misreadings import Misreading, find_misreadings
from openrts.formats.packs import PACKS, TILE_PACKS
from openrts.formats.settings import Settings
from openrts.scenario import client, scripting, world
from openrts.scenario.engines import Engine
from openrts.scenario.gamedata import GameData
from openrts.scenario.grid import Grid
from openrts.scenario.houses import read_houses
from openrts.scenario.lobby import Lobby, Players, Seat
from openrts.scenario.marks import find_marks
from openrts.scenario.objecttypes import ObjectType
from openrts.scenario.records import (
    Basic,
    Cell,
    House,
    PlacedObject,
    TerrainObject,
    Tunnel,
    Variable,
    Waypoint,
    lowered,
)
from openrts.scenario.rules import Rules
from openrts.scenario.scripting import Action, CellTag, Event, Tag, Trigger
from openrts.scenario.strings import StringTable
from openrts.scenario.teams import AITrigger, Roster, Script, TaskForce, Team
from openrts.scenario.theater import Theater

_Item = TypeVar("_Item")


def _find(index: Mapping[str, _Item], name: str | None) -> _Item | None:
    return index.get(name.lower()) if name else None


def _at(items: tuple[_Item, ...], position: int) -> _Item | None:
    return items[position] if 0 <= position < len(items) else None


class Reading(NamedTuple):
    """This is what `load_scenario` finds out before it makes a scenario."""

    path: Path
    ini: Ini
    basic: Basic
    triggers: dict[str, Trigger]
    data: GameData
    engine: Engine
    lobby: Lobby | None
    loaded_with: Settings
    notices: tuple[str, ...]


class Scenario:
    """`load_scenario` makes a scenario. Its parts are read when first asked for, and must not be changed.

    Collections hold what the map itself declares, in file order. A resolver gives None for what the game won't find.
    """

    def __init__(self, reading: Reading, players: Players = None, as_written: Scenario | None = None) -> None:
        self.path = reading.path
        self.ini = reading.ini
        self.basic = basic = reading.basic
        self.triggers = reading.triggers
        self.engine = reading.engine
        self.profile = reading.engine.profile
        self.lobby = reading.lobby  # a mission has none
        self.loaded_with = reading.loaded_with  # `load_scenario(path, settings=loaded_with)` reads the map again
        self.size = basic.size.width, basic.size.height
        self.data = data = reading.data  # the files around the map
        self.game = data.mod.path if data.mod else None
        self.rules = Rules(data, self.ini)
        self.players = players
        self._reading = reading
        self._as_written = as_written or self
        self._launches: dict[tuple[str, Players], Scenario] = {}
        self._roster = Roster(self.ini, lambda: data.ai, defaults=self.profile.team_defaults)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r} from {self.path}>"

    @cached_property
    def name(self) -> str:
        """A stock mission of Red Alert 2 has none of its own, but a label in the game's list of missions."""
        return self.basic.name or self._text_under("UIName", self._mission_entry) or self.path.stem

    @cached_property
    def _mission_entry(self) -> Section:
        listing = Ini(filter(None, [self.data.file("Missions")]))
        names = (name for name in listing.section_names() if name.lower() == self.path.name.lower())
        return listing.section(next(names, ""))

    def _text_under(self, key: str, section: Section) -> str | None:
        return self.strings.get(section.get_str(key)) if key in section else None

    def with_data(self, data: GameData) -> Scenario:
        """Return the same map among other files."""
        return Scenario(self._reading._replace(data=data))

    def launched(self, difficulty: str, players: Players = None) -> Scenario:
        """Return the map as the game gets it: with the players seated, and with the client's map code laid over it.

        A game runs on this scenario, whose triggers, teams and houses are its own objects. So an analysis that goes
        with a game has to read this one too. The same arguments give the same scenario, also when asked of the result.
        """
        written = self._as_written
        key = difficulty, players if players is None or isinstance(players, int) else tuple(players)
        if key not in written._launches:
            written._launches[key] = written._launch(*key)
        return written._launches[key]

    def _launch(self, difficulty: str, players: Players) -> Scenario:
        seated = self if players is None else Scenario(self._reading, players, self)
        client.check_players(seated)
        code = client.map_code(seated, difficulty)
        if code == client.MapCode():
            return seated
        ini = Ini((*self.ini.files, *code.files))
        triggers = scripting.read_triggers(ini, self.profile.codec)
        notices = self._reading.notices + code.notices
        return Scenario(self._reading._replace(ini=ini, triggers=triggers, notices=notices), players, self)

    @cached_property
    def notices(self) -> tuple[str, ...]:
        """These say what was assumed in reading the map. The user is told each of them once."""
        notices = [*self._reading.notices, *client.seating_notices(self)]
        if not self.rules.has_land_types:
            notices.append("The rules have no [Clear] or other land type, so the stand-in rules' figures serve.")
        if any(name in self.ini for name in TILE_PACKS[:3]):
            notices.append("Tiles in packs older than [IsoMapPack4] are not read, and count as flat, clear ground.")
        if any(name in self.ini for name in TILE_PACKS[3:]):
            notices += filter(None, [self._theater.notice(lambda: self.grid)])
        if mod := self.data.mod:
            notices += [f"An archive was passed over: {error}." for error in mod.folder.unreadable]
            notices += [f"A list of maps was passed over: {error}." for error in mod.unreadable]
            notices += [f"Some texts are not known: {error}." for error in self.rules.strings.faults]
        for row in (row for file in (*self.rules.ini.files, *self.rules.art.files) for row in file.missing_parts):
            notices.append(f"{row.file}:{row.line}: {row.value} is to be included, and there is no such file.")
        return tuple(notices)

    @property
    def all_notices(self) -> tuple[str, ...]:
        """These add the sections that the game will miss, for a command that makes no findings of them."""
        missed = (misreading for misreading in self.misreadings if misreading.kind == "section-case")
        words = "{0.row.file}:{0.row.line}: the game reads only [{0.meant}], spelled so, not {0.row.text}."
        return (*self.notices, *map(words.format, missed))

    @cached_property
    def misreadings(self) -> tuple[Misreading, ...]:
        known = {row.key for row in self.profile.table("sections.ini").section("Sections")}
        return tuple(
            misreading for file in self._as_written.ini.parts for misreading in find_misreadings(file, known, PACKS)
        )

    # The world

    @property
    def is_mission(self) -> bool:
        """A mission says by itself who plays it. For any other map, a lobby does."""
        return self.lobby is None

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return client.seat_players(self, self.lobby) if self.lobby else ()

    @cached_property
    def houses(self) -> dict[str, House]:
        """These are the houses in play, in the game's order."""
        return read_houses(self.ini, self.rules, multiplayer=not self.is_mission, seats=self.seats)

    @cached_property
    def player(self) -> House | None:
        """This is the house that a mission names. On a multiplayer map, it is that of the first human."""
        names = [self.profile.starts.names[seat.position] for seat in self.seats if seat.human]
        if self.lobby:
            names += [self.rules.countries.ids[number] for number in client.chosen_countries(self)]
        named = filter(None, map(self.house, (*names, self.basic.player)))
        return next(named, None) or next(iter(self.houses.values()), None)

    @property
    def player_country(self) -> int | None:
        """Winner Is and Loser Is compare their house with this number. A start position is no country."""
        return self.player.country.number if self.player else None

    @cached_property
    def possible_player_countries(self) -> frozenset[int]:
        """These are all that `player_country` may be. In a lobby the players choose, unless they were given."""
        choices = client.open_countries(self, self.lobby) if self.lobby and not client.chosen_countries(self) else ()
        return frozenset(choices or ([] if self.player_country is None else [self.player_country]))

    @cached_property
    def waypoints(self) -> dict[int, Waypoint]:
        return world.read_waypoints(self.ini, self.basic.ini_format)

    @cached_property
    def objects(self) -> tuple[PlacedObject, ...]:
        """They are in the order that the game creates them: vehicles, aircraft, infantry, structures."""
        return world.read_objects(self.ini, self.basic.ini_format)

    @cached_property
    def terrain(self) -> tuple[TerrainObject, ...]:
        return world.read_terrain(self.ini, self.basic.ini_format)

    @cached_property
    def tunnels(self) -> tuple[Tunnel, ...]:
        return world.read_tunnels(self.ini)

    @cached_property
    def locals(self) -> dict[int, Variable]:
        return world.read_variables(self.ini.section("VariableNames"))

    @cached_property
    def globals(self) -> dict[int, Variable]:
        return world.read_variables(self.rules.base.section("VariableNames"))

    @property
    def lighting(self) -> Section:
        return self.ini.section("Lighting")

    @property
    def special_flags(self) -> Section:
        return self.ini.section("SpecialFlags")

    @cached_property
    def briefing(self) -> str:
        labelled = (self._text_under("Briefing", section) for section in (self._mission_entry, self.basic.section))
        return " ".join(row.value for row in self.ini.section("Briefing")) or next(filter(None, labelled), "")

    @property
    def strings(self) -> StringTable:
        return self.rules.strings

    # Cells

    @cached_property
    def _theater(self) -> Theater:
        return Theater(self.basic.theater, self.data, self.rules)

    @cached_property
    def grid(self) -> Grid:
        """Raises `InputError` if a pack is damaged."""
        return Grid(self, self._theater)

    def verify_packs(self) -> None:
        """Raise `InputError` now if a pack is damaged, and not when the cells are first needed."""
        _ = self.grid.overlay

    def has_variable(self, scope: str, index: int) -> bool:
        """Say whether the game has that "local" or "global" variable. Stand-in rules declare no globals."""
        quirks = self.engine.quirks
        if quirks.only_declared_variables and (scope == "local" or not self.rules.stand_in):
            return index in (self.locals if scope == "local" else self.globals)
        return 0 <= index < quirks.variable_limit(scope)

    def on_playfield(self, cell: Cell) -> bool:
        (x, y), (width, height) = cell, self.size
        return width < x + y <= width + 2 * height and abs(x - y) < width

    @cached_property
    def cell_tags(self) -> tuple[CellTag, ...]:
        return scripting.read_cell_tags(self.ini, self.basic.ini_format)

    @cached_property
    def tagged_cells(self) -> dict[Cell, Tag]:
        """A cell tag takes hold if it is the first for its cell, and if the cell and the tag exist."""
        first: dict[Cell, Tag | None] = {}
        for cell_tag in self.cell_tags:
            if cell_tag.tag and self.on_playfield(cell_tag.cell):
                first.setdefault(cell_tag.cell, self.tag(cell_tag.tag))
        return {cell: tag for cell, tag in first.items() if tag}

    @cached_property
    def _marks(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return find_marks(self)

    @property
    def marked_rows(self) -> tuple[int, ...]:
        return self._marks[0]

    @property
    def marked_columns(self) -> tuple[int, ...]:
        return self._marks[1]

    # Tags and teams

    @cached_property
    def tags(self) -> dict[str, Tag]:
        return scripting.read_tags(self.ini)

    @property
    def teams(self) -> dict[str, Team]:
        return self._roster.teams

    @property
    def task_forces(self) -> dict[str, TaskForce]:
        return self._roster.task_forces

    @property
    def scripts(self) -> dict[str, Script]:
        return self._roster.scripts

    @cached_property
    def ai_triggers(self) -> dict[str, AITrigger]:
        return {key: self._switched(trigger) for key, trigger in self._roster.ai_triggers.items()}

    @property
    def global_ai(self) -> Roster:
        """These are the teams, task forces, scripts and AI triggers of the game's own AI files."""
        return self.data.ai

    @cached_property
    def all_teams(self) -> tuple[Team, ...]:
        """The game lists its own teams first, and then the map's."""
        return tuple((self.global_ai.teams | self.teams).values())

    @cached_property
    def all_ai_triggers(self) -> tuple[AITrigger, ...]:
        shared = {key: self._switched(trigger) for key, trigger in self.global_ai.ai_triggers.items()}
        return tuple((shared | self.ai_triggers).values())

    def switches_on(self, trigger: AITrigger) -> bool:
        """Say whether an AI trigger, of the map or of the game's own files, is enabled on this map."""
        if trigger.is_global and self.basic.ignore_global_ai_triggers:
            return False
        switches = self.ini.section("AITriggerTypesEnable")
        return (self.basic.multiplayer or switches.get_bool(trigger.id)) if trigger.id in switches else trigger.enabled

    def _switched(self, trigger: AITrigger) -> AITrigger:
        enabled = self.switches_on(trigger)
        return trigger if enabled == trigger.enabled else replace(trigger, enabled=enabled)

    # Resolvers

    def trigger(self, name: str | None) -> Trigger | None:
        """Find a trigger by its ID or its display name."""
        return _find(self._trigger_names, name)

    def tag(self, name: str | None) -> Tag | None:
        """Find a tag, which the game does by its ID only."""
        return _find(self._tag_ids, name)

    def team(self, name: str | None) -> Team | None:
        return self._listed(name, lambda roster: roster.team_names)

    def task_force(self, name: str | None) -> TaskForce | None:
        return self._listed(name, lambda roster: roster.task_force_names)

    def script(self, name: str | None) -> Script | None:
        return self._listed(name, lambda roster: roster.script_names)

    def _listed(self, name: str | None, names: Callable[[Roster], Mapping[str, _Item]]) -> _Item | None:
        return (_find(names(self._roster), name) or _find(names(self.global_ai), name)) if name else None

    def house(self, name: str | None) -> House | None:
        """Find a house by its name, or else the first house of the country of that name."""
        starts = self.profile.starts
        position = starts.position(name or "")
        return _find(self._house_names, name if position is None else starts.names[position])

    def house_by_number(self, number: int) -> House | None:
        """Return the house in play that an event, action or script step means by a number."""
        return self._house_numbers.get(number)

    def owner_of(self, trigger: Trigger) -> House | None:
        """`<none>` stands for the first house of the rules."""
        return self.house_by_number(0) if trigger.owner.lower() == "<none>" else self.house_of(trigger.owner)

    def house_of(self, country: str | None) -> House | None:
        """Find the house that a trigger or a team means: the first of that country, or else the one of that name."""
        return _find(self._country_names, self.rules.country_named(country or "")) or self.house(country)

    def object(self, name: str) -> PlacedObject | None:
        """Find an object by a name such as `Units:0`."""
        return self._object_names.get(name)

    def waypoint(self, number: int | None) -> Cell | None:
        found = None if number is None else self.waypoints.get(number)
        return found.cell if found else None

    def type_of(self, placed: PlacedObject) -> ObjectType:
        return self.rules.object_type(placed.type, placed.kind)

    def trigger_of(self, action: Action) -> Trigger | None:
        return _at(self._trigger_list, action.value) if action.by_position else _find(self._trigger_ids, action.text)

    def tag_of(self, action: Action) -> Tag | None:
        return _at(self._tag_list, action.value) if action.by_position else self.tag(action.text)

    def team_of(self, user: Action | Event) -> Team | None:
        if isinstance(user, Action) and user.by_position:
            return _at(self.all_teams, user.value) if user.value >= 0 else None
        return self.team(user.text)

    def chain(self, start: Tag | Trigger) -> tuple[Trigger, ...]:
        """Return a trigger, or the one that a tag names, and those that it links to. A loop is followed once."""
        chain: dict[str, Trigger] = {}
        trigger = self.trigger(start.trigger) if isinstance(start, Tag) else start
        while trigger and trigger.id not in chain:
            chain[trigger.id] = trigger
            trigger = self.trigger(trigger.linked)
        return tuple(chain.values())

    @cached_property
    def _trigger_ids(self) -> dict[str, Trigger]:
        return lowered(self.triggers.items())

    @cached_property
    def _trigger_names(self) -> dict[str, Trigger]:
        return lowered(self.triggers.items(), ((trigger.name, trigger) for trigger in self.triggers.values()))

    @cached_property
    def _trigger_list(self) -> tuple[Trigger, ...]:
        return tuple(self.triggers.values())

    @cached_property
    def _tag_ids(self) -> dict[str, Tag]:
        return lowered(self.tags.items())

    @cached_property
    def _tag_list(self) -> tuple[Tag, ...]:
        return tuple(self.tags.values())

    @cached_property
    def _house_names(self) -> dict[str, House]:
        return lowered(self.houses.items(), ((house.country.name, house) for house in self.houses.values()))

    @cached_property
    def _country_names(self) -> dict[str, House]:
        return lowered((house.country.name, house) for house in self.houses.values() if house.spawn is None)

    @cached_property
    def _house_numbers(self) -> dict[int, House]:
        """A number names the first house of its country, unless a start position has that number."""
        houses, starts = self.houses.values(), self.profile.starts
        seated = {number: each for each in houses if each.spawn is not None for number in starts.numbers(each.spawn)}
        return {house.number: house for house in reversed(houses)} | seated

    @cached_property
    def _object_names(self) -> dict[str, PlacedObject]:
        return {placed.name: placed for placed in self.objects}
