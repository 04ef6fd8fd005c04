"""A script has a step that waits for what is never there, so its team gets no further.

Attack Waypoint ends when its target is gone. On a cell where nothing stands the team fires at the ground for good,
unless it runs out of ammunition, and a team with no weapon never gets rid of anything. Spy waits for a building. It is
a note unless a step that is lost changes a variable or ends the mission. `dead-step` has the steps that never end
wherever they stand.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.forces import members
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import Cell, Kind, Land, ObjectType, Script
from openrts.scenario.grid import NO_OVERLAY
from openrts.scenario.meanings import ENDS_GAME, WRITES_VARIABLE, Effect
from openrts.scenario.parameters import Call

SEVERITY = Severity.WARNING
FIX = "Move the waypoint onto the target, or take the step out."
EXAMPLE = """
 [Raid]
 0=1,1
 1=39,0
 [CART]
 Primary=Cannon
 [Waypoints]
-1=47052
+1=47045
"""
_STRAY = 2  # how many cells from its waypoint a team may stop
_MOVES = ("move_to_waypoint", "move_to_cell", "patrol")
_WALKS_IN = ("Engineer", "C4", "Infiltrate", "Agent", "Thief", "VehicleThief")


def find(survey: Survey) -> Iterator[Problem]:
    for script, call in survey.steps("attack_waypoint", "spy"):
        lost = _steps_after(survey, script, call)
        teams = [each for each in survey.teams_running(script) if survey.flow.may(each)]
        types = [kind for team in teams for kind in members(survey.scenario, team)]
        if not (lost and types and call.cell) or any(map(_may_finish_anyhow, types)):
            continue
        if not _may_be_taken(survey, script, call.cell):
            why = "where nothing stands"
        elif _is_harmless(survey, types) and call.spec.family == "attack_waypoint":
            why = "and has no weapon"
        else:
            continue
        grave = [each for each in lost if each.spec.has(*WRITES_VARIABLE, *ENDS_GAME)]
        message = (
            f"{named(teams[0])} is to {survey.words(call)}, {why}, so the step never ends and the team doesn't "
            f"{survey.words((grave or lost)[0])}."
        )
        yield Problem(call.item.row, message, None if grave else Severity.NOTE)


def _steps_after(survey: Survey, script: Script, call: Call) -> list[Call]:
    reached, position = survey.wiring.steps_reached(script), call.item.position
    later = (
        each for each in survey.wiring.steps(script) if each.item.position > position and each.item.position in reached
    )
    return [each for each in later if not each.spec.has(Effect.JUMPS)]


def _may_finish_anyhow(kind: ObjectType) -> bool:
    return kind.kind is Kind.AIRCRAFT or kind.section.get_int("Ammo", -1) > 0 or kind.section.get_bool("Explodes")


def _is_harmless(survey: Survey, types: list[ObjectType]) -> bool:
    return not survey.scenario.rules.stand_in and not any(
        each.primary or survey.forces.range_of(each) or any(map(each.section.get_bool, _WALKS_IN)) for each in types
    )


def _may_be_taken(survey: Survey, script: Script, cell: Cell) -> bool:
    """Say whether something stands on a cell, or is built, delivered or sent there. A wall, bridge or cliff counts."""
    scenario, (x, y) = survey.scenario, cell
    if not scenario.on_playfield(cell):
        return True
    standing = [(each.cell, scenario.type_of(each)) for each in scenario.objects]
    for node in (node for house in scenario.houses.values() for node in house.nodes):
        standing.append((node.cell, scenario.rules.object_type(node.type, Kind.STRUCTURE)))
    if any(0 <= x - at[0] < kind.foundation[0] and 0 <= y - at[1] < kind.foundation[1] for at, kind in standing):
        return True
    if any(max(abs(each[0] - x), abs(each[1] - y)) <= _STRAY for each in _visited_by_others(survey, script) if each):
        return True
    grid = scenario.grid
    is_built_on = grid.overlay[y, x] != NO_OVERLAY or any(cell in each.cells for each in grid.bridges)
    return bool(is_built_on or grid.land[y, x] == Land.ROCK) or any(each.cell == cell for each in scenario.terrain)


def _visited_by_others(survey: Survey, script: Script) -> Iterator[Cell | None]:
    scenario = survey.scenario
    own = {team.id for team in survey.teams_running(script)}
    arrivals = survey.live_actions(Effect.DELIVERS_TEAM, Effect.GIVES_OBJECTS)
    yield from (call.cell for _, call in arrivals if not (call.team and call.team.id in own))
    yield from (call.cell for other, call in survey.steps(*_MOVES) if other is not script)
    yield from (scenario.waypoint(team.waypoint) for team in scenario.teams.values() if team.id not in own)
