"""A team in a running game."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from openrts.scenario import teams
from openrts.sim.state.system import System
from openrts.triggers.stateful import Stateful

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from openrts.sim.state.actor import Actor, Spot
    from openrts.sim.state.catalogue import Stats
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World


class TeamTypes(System):
    """A run changes these things about the team types and scripts themselves."""

    CONTAINERS = ("filled_scripts", "records")

    def __init__(self, world: World) -> None:
        self.filled_scripts: dict[str, teams.Script] = {}  # the empty ones that a reinforcement has written a line into
        self.autocreated: frozenset[str] = frozenset()  # the types that an AI trigger has drawn
        self.records: dict[str, tuple[int, int, int]] = {}  # each AI trigger's weight, runs and successes


def _lines_of(world: World, definition: teams.Team) -> Iterator[tuple[Stats, int]]:
    """The game drops a line whose type it doesn't know."""
    force, rules = world.scenario.task_force(definition.task_force), world.scenario.rules
    for member in force.members if force else ():
        stats = world.catalogue.stats(member.type)
        if member.count > 0 and not stats.is_building and (stats.type.known or rules.stand_in):
            yield stats, member.count


def roster_of(world: World, definition: teams.Team) -> Counter[Stats]:
    """Count what a team's task force asks for."""
    roster: Counter[Stats] = Counter()
    for stats, count in _lines_of(world, definition):
        roster[stats] = roster.get(stats, 0) + count
    return roster


class Team(Stateful):
    CONTAINERS = ("roster", "places")

    def __init__(self, world: World, definition: teams.Team, house: House) -> None:
        scenario = world.scenario
        world.teams_made += 1
        self.serial = world.teams_made
        self.definition = definition
        self.house = house
        self.created = world.frame
        self.roster = roster_of(world, definition)
        self.size = self.roster.total()
        # A member is counted against the first line of its type, so a second line of that type is never filled.
        self.places: dict[Stats, int] = {}
        for stats, count in _lines_of(world, definition):
            self.places.setdefault(stats, count)
        force, tag = scenario.task_force(definition.task_force), scenario.tag(definition.tag)
        self.group = force.group if force and definition.group == -1 else definition.group
        self.tag = world.logic.make_tag(tag) if tag else None
        self.members: tuple[Actor, ...] = ()  # in the order in which they joined
        self.due = world.frame  # the frame of its next turn
        self.resting = False  # it has nothing to do until something happens to a member, or there is a new recruit
        self.held_until = 0  # while its drop pods fall, or a call to defend the base has suspended it

        self.forced = False  # delivered as a reinforcement
        self.started = False
        self.under_way = False
        self.reforming = False
        self.depleted = False  # it has lost a member since it last took stock
        self.leaving = False  # its line sends it to a waypoint outside the playable area
        self.left_map = False
        self.succeeded = False

        script = scenario.script(definition.script)
        self.script = script and world.system(TeamTypes).filled_scripts.get(script.id, script)
        self.line = -1
        self.advance = False
        self.idle_lines: frozenset[int] = frozenset()  # the latest lines, if each found nothing to do
        self.objective: Spot | None = None  # what the current line is aimed at
        self.threat: Actor | None = None  # an attacker, dealt with first
        self.home: Actor | None = None  # the building at which it regroups
        self.timeout = 0
        self.jumps_at: int | None = None  # the frame of a timed jump
        self.callers: tuple[tuple[teams.Script, int], ...] = ()  # the scripts and lines that it may go back to
        self.scouting: House | None = None

        world.teams[self.serial] = self
        world.teams_due = min(world.teams_due, self.due)
        self.report(world, "created")

    @property
    def key(self) -> int:
        return self.serial

    @property
    def present(self) -> list[Actor]:
        return [member for member in self.members if member.on_map]

    @property
    def is_full(self) -> bool:
        return len(self.members) >= self.size > 0

    def vacancies(self) -> Mapping[Stats, int]:
        """Count the places that it could still fill."""
        return self._less_members(self.places)

    def shortfall(self) -> Mapping[Stats, int]:
        """Count what it lacks of its whole task force."""
        return self._less_members(self.roster)

    def _less_members(self, counts: Mapping[Stats, int]) -> Mapping[Stats, int]:
        if not self.members:
            return counts
        types = [member.stats for member in self.members]
        return {stats: left for stats, count in counts.items() if (left := count - types.count(stats)) > 0}

    def wake(self, world: World, frames: int = 0) -> None:
        """Teams sleep between the things that concern them. One that has had its turn this frame waits for the next."""
        if (due := world.frame + frames) < self.due:
            self.due = due
        if self.due < world.teams_due:
            world.teams_due = self.due

    def report(self, world: World, what: str) -> None:
        name, house = self.definition.name, self.house.name
        world.trace.emit("team", team=self.definition.id, name=name, house=house, what=what, members=len(self.members))
