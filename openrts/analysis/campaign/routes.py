"""This module follows a mod's campaigns from mission to mission, with the globals that they carry."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, combinations, islice
from pathlib import Path
from typing import NamedTuple

from openrts.analysis.campaign.exits import Stall, offered_by, positions_of, progression_of, ways_on
from openrts.analysis.campaign.missions import Globals, Mission
from openrts.formats.ini import Row
from openrts.scenario.campaigns import Campaign, Progression, Stage
from openrts.scenario.mod import Mod

_MOST_SETS = 256  # that one stop is followed with. It is every set of eight globals
_MOST_TRACKED = 8


class Stop(NamedTuple):
    """This is a mission at one point of a campaign."""

    campaign: str
    row: Row  # its value names the mission's file
    path: Path | None  # None where there is no such file
    stages: int | None  # which of the mod's progressions leads here, if that is known
    position: int

    @property
    def file_name(self) -> str:
        return self.path.name if self.path else self.row.value.replace("\\", "/").rpartition("/")[2]


class Arrival(NamedTuple):
    stop: Stop
    globals: Globals


class Walk(NamedTuple):
    """These are all the ways through the campaigns, as far as some globals tell them apart."""

    came_from: dict[Arrival, Arrival | None]  # by one of the shortest routes
    steps: list[tuple[Arrival, Arrival]]
    stalls: list[tuple[Arrival, Stall]]

    def route_to(self, arrival: Arrival) -> list[Stop]:
        """Return the stops before an arrival, from the campaign's first."""
        route: list[Stop] = []
        while before := self.came_from[arrival]:
            route.insert(0, (arrival := before).stop)
        return route


class Routes:
    """`missions` go by their resolved paths. A mission that is not among them may do anything to the globals."""

    def __init__(self, mod: Mod, missions: Mapping[Path, Mission], supplied: Globals) -> None:
        self.mod = mod
        self.missions = missions
        self.supplied = supplied  # the client's map code looks after these globals, whatever the route
        self._switch = mod.profile.campaign_style.next_global
        self._walks: dict[Globals, Walk] = {}
        self._paths: dict[str, Path | None] = {}

    def mission_at(self, stop: Stop) -> Mission | None:
        return self.missions.get(stop.path) if stop.path else None

    def stage_at(self, stop: Stop) -> Stage | None:
        return None if stop.stages is None else self.mod.progressions[stop.stages].stages[stop.position]

    def path_of(self, row: Row) -> Path | None:
        if row.value not in self._paths:
            self._paths[row.value] = mission_path(self.mod, row)
        return self._paths[row.value]

    # Where the campaigns begin

    @cached_property
    def first_stops(self) -> list[Stop]:
        """Without a list of campaigns, each list of stages is taken for one."""
        stops = [self._first_stop(each, each.scenario) for each in self.mod.campaigns if each.scenario]
        if not self.mod.campaigns:
            for number, progression in enumerate(self.mod.progressions):
                if row := progression.stages[0].scenario:
                    stops.append(Stop(progression.house, row, self.path_of(row), number, 0))
        return stops

    def _first_stop(self, campaign: Campaign, row: Row) -> Stop:
        path, progressions = self.path_of(row), self.mod.progressions
        if path and (mission := self.missions.get(path)):
            position, own = min(positions_of(self.mod, path), default=0), progression_of(self.mod, mission.exit)
            is_staged = own and position < len(own.stages)
            if own and is_staged and (not mission.exit.ends_campaign or self._plays(own.stages[position], row)):
                return Stop(campaign.id, row, path, progressions.index(own), position)
            return Stop(campaign.id, row, path, None, position)
        for number, progression in enumerate(progressions):
            for position, stage in enumerate(progression.stages):
                if self._plays(stage, row) or (position == 0 and _may_begin(campaign, progression)):
                    return Stop(campaign.id, row, path, number, position)
        return Stop(campaign.id, row, path, None, 0)

    def _plays(self, stage: Stage, row: Row) -> bool:
        return stage.scenario is not None and _plain(stage.scenario) == _plain(row)

    # Walking

    def walk(self, wanted: Iterable[int] = ()) -> Walk:
        """Follow every route. Each arrival has those of the wanted globals that are set, and maybe some others."""
        tracked = self._with_causes({*wanted, self._switch})
        if tracked not in self._walks:
            self._walks[tracked] = self._walk(tracked)
        return self._walks[tracked]

    def _with_causes(self, wanted: set[int]) -> Globals:
        """Add a few of the globals that decide whether the wanted ones can be written."""
        victories = (victory for mission in self.missions.values() for victory in mission.victories)
        causes = {
            need
            for victory in victories
            for doing in (victory.last, *victory.certain, *victory.possible)
            if any(number in wanted for number, _ in doing.writes)
            for need, _ in (*doing.needs, *victory.last.needs)
        }
        room = max(_MOST_TRACKED - len(wanted), 0)
        return frozenset([*wanted, *sorted(causes - wanted - self.supplied)[:room]])

    def _walk(self, tracked: Globals) -> Walk:
        walk = Walk({Arrival(stop, frozenset()): None for stop in self.first_stops}, [], [])
        waiting, visits = deque(walk.came_from), dict[Stop, int]()
        while waiting:
            arrival = waiting.popleft()
            for result in self._after(arrival, tracked):
                if isinstance(result, Stall):
                    walk.stalls.append((arrival, result))
                    continue
                walk.steps.append((arrival, result))
                if result not in walk.came_from and visits.get(result.stop, 0) < _MOST_SETS:
                    visits[result.stop] = visits.get(result.stop, 0) + 1
                    walk.came_from[result] = arrival
                    waiting.append(result)
        return walk

    def _after(self, arrival: Arrival, tracked: Globals) -> Iterator[Arrival | Stall]:
        mod, stop = self.mod, arrival.stop
        if mission := self.mission_at(stop):
            progression = progression_of(mod, mission.exit)
            for left in sorted(mission.leaves(arrival.globals, tracked, _MOST_SETS), key=by_size):
                for way in ways_on(mod, mission.path, mission.exit, stop.position, alternate=self._switch in left):
                    if isinstance(way, Stall):
                        yield way
                    elif progression:
                        yield Arrival(self._stop_at(stop, progression, way), left)
        elif stop.stages is not None:
            progression = mod.progressions[stop.stages]
            # That an unknown mission throws the switch is too unlikely to report what would follow from it.
            for left in _subsets(tracked - {self._switch}):
                for stage in offered_by(mod, progression, progression.stages[stop.position]):
                    yield Arrival(self._stop_at(stop, progression, stage), left | (arrival.globals & {self._switch}))

    def _stop_at(self, before: Stop, progression: Progression, stage: Stage) -> Stop:
        row, path = stage.scenario or stage.row, stage.scenario and self.path_of(stage.scenario)
        return Stop(
            before.campaign, row, path, self.mod.progressions.index(progression), progression.stages.index(stage)
        )

    def values_brought(self, mission: Mission, number: int) -> set[bool]:
        """Return whether a global can be set, and whether it can be clear, as the mission starts."""
        arrivals = self.walk([number]).came_from
        return {number in arrival.globals for arrival in arrivals if self.mission_at(arrival.stop) is mission}

    # The routes without their globals

    @cached_property
    def next_stops(self) -> dict[Stop, list[Stop]]:
        """This has every stop that a campaign can get to, earliest first, with those that may follow it."""
        walk = self.walk()
        following: dict[Stop, dict[Stop, None]] = {arrival.stop: {} for arrival in walk.came_from}
        for before, after in walk.steps:
            following[before.stop][after.stop] = None
        return {stop: list(later) for stop, later in following.items()}

    def stops_of(self, mission: Mission) -> list[Stop]:
        return [stop for stop in self.next_stops if self.mission_at(stop) is mission]

    def route_without(self, mission: Mission, number: int) -> list[Stop] | None:
        """Return the stops of a shortest route to the mission on which none can set a global, if there is such."""
        ways: dict[Stop, list[Stop]] = {stop: [] for stop in self.first_stops}
        waiting = deque(ways)
        while waiting:
            met = self.mission_at(stop := waiting.popleft())
            if met is mission:
                return ways[stop]
            if met and not met.may_write(number, True):
                waiting += (new := [later for later in self.next_stops[stop] if later not in ways])
                ways |= {later: [*ways[stop], stop] for later in new}
        return None

    def read_after(self, stops: Sequence[Stop]) -> set[int] | None:
        """Return the globals that something looks at once the mission of these stops has begun.

        It is None if a mission follows of which nothing is known.
        """
        style, read = self.mod.profile.campaign_style, set(self.supplied)
        later = self.later_than(stops)
        for stop in (*stops, *later):
            if (mission := self.mission_at(stop)) is None:
                return None
            read |= mission.tested
            if mission.has_other_home and stop in later:
                read.add(style.home_global)
            if mission.exit.skips_map and not mission.exit.ends_campaign:
                read.add(style.next_global)
        return read

    def later_than(self, stops: Iterable[Stop]) -> list[Stop]:
        """Return all the stops that may come after one of these."""
        found = list(dict.fromkeys(later for stop in stops for later in self.next_stops[stop]))
        seen = set(found)
        for stop in found:  # the list grows as it is walked
            found += (new := [later for later in self.next_stops[stop] if later not in seen])
            seen.update(new)
        return found


def mission_path(mod: Mod, row: Row) -> Path | None:
    """Return the resolved path of the map that a row names. One inside an archive has a path that can't be opened."""
    extent = mod.find_map(row.value)
    return extent.path.resolve() if extent else None


def by_size(globals: Globals) -> tuple[int, list[int]]:
    return len(globals), sorted(globals)


def _plain(row: Row) -> str:
    return row.value.replace("\\", "/").lower()


def _may_begin(campaign: Campaign, progression: Progression) -> bool:
    """The first stage need not name its mission, and then only the campaign's side can tell whose it is."""
    side = campaign.section.get_str("SideName") or progression.house
    is_nameless = progression.stages[0].scenario is None
    return is_nameless and progression.for_expansion == campaign.needs_expansion and side == progression.house


def _subsets(numbers: Globals) -> Iterator[Globals]:
    sizes = (combinations(sorted(numbers), size) for size in range(len(numbers) + 1))
    return map(frozenset, islice(chain.from_iterable(sizes), _MOST_SETS))
