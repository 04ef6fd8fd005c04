"""This module reads a mod's missions, and says which globals each can start with."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from openrts.analysis.campaign.missions import Globals, Mission, read_mission
from openrts.analysis.campaign.routes import Routes, by_size, mission_path
from openrts.analysis.causes import Flow
from openrts.formats.errors import InputError
from openrts.formats.settings import Settings
from openrts.scenario import Scenario, load_scenario
from openrts.scenario.mapless import engine_for, game_data, mod_around, read_as_map
from openrts.scenario.mod import Mod

_MOST_STARTS = 8


class Start(NamedTuple):
    """This is one state in which a mission can begin. The globals that it never tests are left out."""

    globals: tuple[int, ...] = ()  # those that are set
    route: tuple[str, ...] = ()  # the files of the missions before it, on one of the shortest ways that bring them


def read_routes(mod: Mod, settings: Settings, known: Mapping[Path, Mission | None] | None = None) -> Routes:
    """Follow a mod's campaigns. The missions that `known` lacks are read now, and one that can't be is left out."""
    missions, settings = dict(known or {}), replace(settings, game=mod.path)
    for path in filter(None, (mission_path(mod, row) for row in mod.missions())):
        if path not in missions:
            missions[path] = None
            with suppress(InputError):
                scenario = load_scenario(path, settings=settings, verify_packs=False)
                missions[path] = read_mission(Flow(scenario, trust_engine=True))
    return Routes(mod, {path: each for path, each in missions.items() if each}, _supplied(mod, settings))


def _supplied(mod: Mod, settings: Settings) -> Globals:
    """Return the globals that the client's map code writes or tests in a mission."""
    numbers: set[int] = set()
    for name in mod.profile.client.difficulty_code.values():
        with suppress(InputError):
            if file := mod.map_code(name):
                code = read_mission(Flow(read_as_map([file], game_data(mod, settings), engine_for(mod, settings))))
                numbers.update(use.number for use in (*code.writes, *code.tests))
    return frozenset(numbers)


def starts_in(routes: Routes, path: Path) -> tuple[Start, ...]:
    """Return the different starts of one mission, with the fewest globals first. There are none if no route has it."""
    mission = routes.missions.get(path.resolve())
    if mission is None:
        return ()
    tested, found = mission.tested - routes.supplied, dict[Globals, Start]()
    walk = routes.walk(tested)
    for arrival in walk.came_from:
        if routes.mission_at(arrival.stop) is mission and (globals := arrival.globals & tested) not in found:
            found[globals] = Start(tuple(sorted(globals)), tuple(stop.file_name for stop in walk.route_to(arrival)))
    return tuple(found[globals] for globals in sorted(found, key=by_size))


def worth_trying(starts: Sequence[Start]) -> list[Start]:
    """Of too many starts, return those with the fewest globals, and the one with the most."""
    return [*starts[: _MOST_STARTS - 1], *starts[_MOST_STARTS - 1 :][-1:]]


def starts_of(scenario: Scenario) -> tuple[Start, ...]:
    """Return the starts that its campaign can give a mission, or none if it is in no campaign.

    For a mission that tests a global, this reads the mod's other missions. `starts_of_all` reads them only once.
    """
    mod = scenario.data.mod
    if mod is None or not mod.is_mission(scenario.path):
        return ()
    mission = read_mission(Flow(scenario, trust_engine=True))
    if not mission.tested - _supplied(mod, scenario.loaded_with):
        return (Start(),)
    # A copy that is kept outside the mod stands in for the mission of its name.
    listed = next(mission_path(mod, row) for row in mod.missions() if mod.names_map(row, scenario.path))
    return starts_in(read_routes(mod, scenario.loaded_with, {listed: mission}), listed) if listed else ()


def starts_of_all(paths: Iterable[Path], settings: Settings) -> dict[Path, tuple[Start, ...]]:
    """Return the starts of each of these maps that a campaign leads to."""

    @cache
    def routes_of(game: Path) -> Routes | None:
        mod = mod_around(game, replace(settings, game=game))
        return read_routes(mod, settings) if mod else None

    found = {}
    for path in paths:
        with suppress(InputError):  # whoever loads the map will tell of it
            mod = mod_around(path, settings)
            if mod and mod.is_mission(path) and (routes := routes_of(mod.path)):
                found[path] = starts_in(routes, path)
    return {path: starts for path, starts in found.items() if starts}
