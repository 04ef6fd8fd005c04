"""A mission opens on a place where the player has nothing and sees nothing.

The view opens on the waypoint `HomeCell`, or on `AltHomeCell` when an earlier mission has set global 0. A place counts
if the player or an ally has something near it, or if anything is revealed, delivered or sent there. A mission that soon
reveals the map, or moves the camera to such a place, is not judged.
"""

import math
from collections.abc import Iterator

from openrts.analysis.causes import variable_node
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.scenario import Cell, cell_words
from openrts.scenario.meanings import Effect

SEVERITY = Severity.NOTE
FIX = "Move the waypoint to the player's forces, or name one that is there."
EXAMPLE = """
 [Waypoints]
-98=66066
+98=47047
"""
_IN_VIEW = 16  # cells from the middle of the screen
_USUAL_HOME = 98


def find(survey: Survey) -> Iterator[Problem]:
    scenario, basic = survey.scenario, survey.scenario.basic
    home = scenario.waypoint(basic.home_cell)
    if not survey.is_mission or not home or _moves_on(survey):
        return
    if (gap := _distance_to_anything(survey, home)) > _IN_VIEW:
        yield Problem(basic.section.row("HomeCell") or scenario.waypoints[basic.home_cell].row, f"{_view(home, gap)}.")
    number = basic.section.get_int("AltHomeCell", _USUAL_HOME)
    row = basic.section.row("AltHomeCell") or basic.section.row("HomeCell") or survey.top
    other, switch = scenario.waypoint(number), scenario.profile.campaign_style.home_global
    if other and other != home and (gap := _distance_to_anything(survey, other)) > _IN_VIEW:
        yield Problem(row, f"with global {switch} set, {_view(other, gap)}.")
    elif not other and survey.graph.effects(variable_node("global", switch)):
        place = f"waypoint {number}, which is not placed, so in a corner of the map"
        yield Problem(row, f"with global {switch} set, the view opens on {place}.")


def _view(cell: Cell, gap: float) -> str:
    return f"the view opens on {cell_words(cell)}, {gap:.0f} cells from anything that the player has or is shown"


def _moves_on(survey: Survey) -> bool:
    shows = (
        call
        for trigger, call in survey.live_actions("center_camera", "reveal_map")
        if survey.stakes.is_unprompted(trigger)
    )
    return any(not call.cell or _distance_to_anything(survey, call.cell) <= _IN_VIEW for call in shows)


def _distance_to_anything(survey: Survey, cell: Cell) -> float:
    """It is 0 if the map gives no place to measure from."""
    nearest = math.inf
    for place in filter(None, _places_in_sight(survey)):
        nearest = min(nearest, math.dist(cell, place))
        if nearest <= _IN_VIEW:
            break
    return nearest if math.isfinite(nearest) else 0


def _places_in_sight(survey: Survey) -> Iterator[Cell | None]:
    scenario, forces = survey.scenario, survey.forces
    friends = list(filter(survey.alliances.trusts_the_player, scenario.houses.values()))
    for house in friends:
        yield from (each.cell for each in forces.placed(house))
    for trigger in scenario.triggers.values():
        for call in survey.wiring.actions[trigger.id] if survey.flow.may(trigger) else ():
            is_ours = (
                call.spec.has(Effect.DELIVERS_TEAM) and call.team and scenario.house_of(call.team.house) in friends
            )
            if is_ours or "sight" in call.spec.writes:
                yield call.cell
    for team in (team for house in friends for team in forces.teams(house)):
        yield scenario.waypoint(team.waypoint)
        script = scenario.script(team.script)
        yield from (call.cell for call in (survey.wiring.steps(script) if script else ()))
