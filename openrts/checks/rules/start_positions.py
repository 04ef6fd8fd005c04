"""A multiplayer map has fewer start positions than players, or a mission's opening view is not placed.

Waypoints 0 to 7 are the start positions. A player who has none starts at a cell that the game picks. For a map
in the client's list, the `MaxPlayers` of its entry there counts.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.english import counted
from openrts.formats.values import atoi
from openrts.scenario import Cell

SEVERITY = Severity.WARNING
FIX = "Place a waypoint for each player, from 0 up."
EXAMPLE = """
 [Basic]
 MultiplayerOnly=1
-MaxPlayer=4
+MaxPlayer=2
"""
_STARTS = range(8)


def find(survey: Survey) -> Iterator[Problem]:
    scenario, settings = survey.scenario, survey.scenario.basic.section
    if survey.is_mission:
        if not scenario.waypoint(scenario.basic.home_cell):
            message = (
                f"the opening view is waypoint {scenario.basic.home_cell}, which is not placed, so the game picks one."
            )
            yield Problem(settings.row("HomeCell") or survey.top, message, Severity.NOTE, "Place that waypoint.")
        return
    starts = [number for number in _STARTS if number in scenario.waypoints]
    row = settings.row("MaxPlayer") or settings.row("MaxPlayers")
    wanted = min(atoi(row.value), len(_STARTS)) if row else 1
    if scenario.lobby and scenario.lobby.row and scenario.lobby.most_humans:
        wanted, row = min(scenario.lobby.most_humans, len(_STARTS)), row or survey.top
    if len(starts) < wanted:
        players = f"is for {counted(wanted, 'player')} but " if row else ""
        message = f"the map {players}has {counted(len(starts), 'start position')}, so some start where the game picks."
        yield Problem(row or scenario.ini.section("Waypoints").header or survey.top, message)
    taken: dict[Cell, int] = {}
    for waypoint in (scenario.waypoints[number] for number in starts[: wanted if row else None]):
        first = taken.setdefault(waypoint.cell, waypoint.number)
        if first != waypoint.number:
            message = f"start positions {first} and {waypoint.number} are the same cell, so two players start together."
            yield Problem(waypoint.row, message, fix="Move one of them.")
