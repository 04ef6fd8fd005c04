"""This module reads teams, task forces, scripts and AI triggers, from a map or from the game's AI files."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from openrts.formats.ini import Ini, Row, Section
from openrts.formats.values import atoi, optional_name, parse_float, waypoint_number
from openrts.scenario.records import lowered

_MEMBER_SLOTS = [str(slot) for slot in range(6)]
_STEP_SLOTS = [str(slot) for slot in range(50)]
_UNKNOWN_FIRST = "<the game's first>"  # the game's AI file has one, even where that file is not to be had


@dataclass(frozen=True, slots=True)
class Member:
    count: int
    type: str
    row: Row


@dataclass(frozen=True, slots=True)
class TaskForce:
    id: str
    name: str
    members: tuple[Member, ...]
    group: int
    is_global: bool
    section: Section
    row: Row  # the one that lists it


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    argument: int
    position: int  # from 0, with gaps in the keys closed up
    row: Row


@dataclass(frozen=True, slots=True)
class Script:
    id: str
    name: str
    steps: tuple[Step, ...]
    is_global: bool
    section: Section
    row: Row


@dataclass(frozen=True, slots=True)
class Team:
    """This is a team type. `section.row("Script")` and the like give the row of each setting."""

    id: str
    name: str
    house: str | None
    task_force: str | None
    script: str | None
    tag: str | None
    waypoint: int | None
    veteran_level: int
    priority: int
    max: int  # how many of it AI triggers may have raised at once. A negative figure is no limit
    tech_level: int
    group: int
    is_global: bool
    section: Section
    row: Row
    aggressive: bool
    annoyance: bool
    autocreate: bool
    avoid_threats: bool
    droppod: bool
    full: bool
    guard_slower: bool
    ion_immune: bool
    is_base_defense: bool
    loadable: bool
    loose_recruit: bool
    on_trans_only: bool
    only_target_house_enemy: bool
    prebuild: bool
    recruiter: bool
    reinforce: bool
    suicide: bool
    transports_return_on_unload: bool
    whiner: bool
    are_team_members_recruitable: bool
    use_transport_origin: bool = False
    transport_waypoint: int | None = None  # where its transport starts, with `use_transport_origin`

    def allows_more_than(self, count: int) -> bool:
        return self.max < 0 or count < self.max


class TeamDefaults(NamedTuple):
    """This is what a game gives a team that leaves something out."""

    first_parts: bool = False  # for no script or no task force, it gets the first that the game has read
    max: int = 0


_TEAM_FLAGS = {
    name: name.title().replace("_", "")
    for name, annotation in Team.__annotations__.items()
    if annotation is bool and name != "is_global"
}
_ON_BY_DEFAULT = "are_team_members_recruitable"


@dataclass(frozen=True, slots=True)
class AITrigger:
    id: str
    name: str
    team: str | None
    second_team: str | None
    owner: str | None  # a house, its country in a game with countries, or <all>
    condition: int  # -1 always; 0 the enemy owns; 1 it owns; 2 and 3 the enemy's power is low; 4 the enemy's credits
    condition_type: str | None
    threshold: int
    comparison: int  # < <= == >= > !=, from 0
    weight: int
    min_weight: int
    max_weight: int
    skirmish: bool
    side: int
    base_defense: bool
    easy: bool
    normal: bool
    hard: bool
    enabled: bool
    is_global: bool
    row: Row


_AI_TRIGGER_DEFAULTS = ",,,0,-1,,,1,1,1,0,0,0,0,,1,1,1".split(",")  # noqa: SIM905


class Roster:
    """A roster reads what one source lists when first asked. A listed ID with no section takes that of `fallback`."""

    def __init__(
        self, ini: Ini, fallback: "Callable[[], Roster] | None" = None, *, defaults: TeamDefaults | None = None
    ) -> None:
        self._defaults = defaults or TeamDefaults()
        self.ini = ini
        self._fallback = fallback
        self._is_global = fallback is None

    def _listed(self, name: str) -> Iterator[tuple[Row, Section]]:
        seen = set()
        for row in self.ini.section(name):
            if row.value.lower() not in seen:
                seen.add(row.value.lower())
                section = self.ini.section(row.value)
                if self._fallback and not section.header:
                    section = self._fallback().ini.section(row.value)
                yield row, section

    @cached_property
    def teams(self) -> dict[str, Team]:
        return {row.value: self._team(row, section) for row, section in self._listed("TeamTypes")}

    @cached_property
    def task_forces(self) -> dict[str, TaskForce]:
        forces = {}
        for row, section in self._listed("TaskForces"):
            members = tuple(Member(atoi(count), name, slot) for count, name, slot in _pairs(section, _MEMBER_SLOTS))
            name, group = section.get_str("Name"), section.get_int("Group", -1)
            forces[row.value] = TaskForce(row.value, name, members, group, self._is_global, section, row)
        return forces

    @cached_property
    def scripts(self) -> dict[str, Script]:
        scripts = {}
        for row, section in self._listed("ScriptTypes"):
            steps = tuple(
                Step(atoi(number), atoi(argument), position, slot)
                for position, (number, argument, slot) in enumerate(_pairs(section, _STEP_SLOTS))
            )
            scripts[row.value] = Script(row.value, section.get_str("Name"), steps, self._is_global, section, row)
        return scripts

    @cached_property
    def ai_triggers(self) -> dict[str, AITrigger]:
        return {row.key: self._ai_trigger(row) for row in self.ini.section("AITriggerTypes")}

    @cached_property
    def team_names(self) -> dict[str, Team]:
        return lowered(self.teams.items(), ((team.name, team) for team in self.teams.values()))

    @cached_property
    def task_force_names(self) -> dict[str, TaskForce]:
        return lowered(self.task_forces.items())

    @cached_property
    def script_names(self) -> dict[str, Script]:
        return lowered(self.scripts.items())

    def _team(self, row: Row, section: Section) -> Team:
        letters = self.ini.dialect.waypoint_letters
        return Team(
            id=row.value,
            name=section.get_str("Name"),
            house=optional_name(section.get_str("House")),
            task_force=optional_name(section.get_str("TaskForce")) or self._first("TaskForces"),
            script=optional_name(section.get_str("Script")) or self._first("ScriptTypes"),
            tag=optional_name(section.get_str("Tag")),
            waypoint=waypoint_number(section.get_str("Waypoint"), letters),
            transport_waypoint=waypoint_number(section.get_str("TransportWaypoint"), letters),
            veteran_level=section.get_int("VeteranLevel", 1),
            priority=section.get_int("Priority", 7),
            max=section.get_int("Max", self._defaults.max),
            tech_level=section.get_int("TechLevel"),
            group=section.get_int("Group", -1),
            is_global=self._is_global,
            section=section,
            row=row,
            **{name: section.get_bool(key, name == _ON_BY_DEFAULT) for name, key in _TEAM_FLAGS.items()},
        )

    def _first(self, listing: str) -> str | None:
        if not self._defaults.first_parts:
            return None
        sources = [self._fallback().ini, self.ini] if self._fallback else [self.ini]
        return next((row.value for ini in sources for row in ini.section(listing)), _UNKNOWN_FIRST)

    def _ai_trigger(self, row: Row) -> AITrigger:
        fields = row.fields
        fields += _AI_TRIGGER_DEFAULTS[len(fields) :]
        weight, min_weight, max_weight = (int(parse_float(field)) for field in fields[7:10])
        easy, normal, hard = (atoi(field) != 0 for field in fields[15:18])
        return AITrigger(
            id=row.key,
            name=fields[0],
            team=optional_name(fields[1]),
            second_team=optional_name(fields[14]),
            owner=optional_name(fields[2]),
            condition=atoi(fields[4]),
            condition_type=optional_name(fields[5]),
            threshold=_hex_word(fields[6][:8]),
            comparison=_hex_word(fields[6][8:16]),
            weight=weight,
            min_weight=min_weight,
            max_weight=max_weight,
            skirmish=atoi(fields[10]) != 0,
            side=atoi(fields[12]),
            base_defense=atoi(fields[13]) != 0,
            easy=easy,
            normal=normal,
            hard=hard,
            enabled=self._is_global,
            is_global=self._is_global,
            row=row,
        )


def _pairs(section: Section, slots: list[str]) -> Iterator[tuple[str, str, Row]]:
    for row in filter(None, map(section.rows.get, slots)):
        first, _, rest = row.value.partition(",")
        yield first, rest.partition(",")[0].strip(), row


def _hex_word(digits: str) -> int:
    try:
        return int.from_bytes(bytes.fromhex(digits), "little", signed=True)
    except ValueError:
        return 0
