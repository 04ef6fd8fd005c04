"""A script has a step that waits for what is never there, so its team gets no further.

Attack Waypoint ends when its target is gone. On a cell where nothing stands the team fires at the ground for good,
unless it runs out of ammunition, and it never gets rid of what its weapons can't harm. Spy waits for a building, Follow
friendlies for an ally, and Wait until fully loaded for passengers whom nobody sends. Change script never starts the new
script, unless the team has `Reinforce=yes` and regroups. It is a note unless a step that is lost changes a variable or
ends the mission, or a trigger waits for the team to leave. `dead-step` has the steps that never end for any team.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from openrts.analysis.causes import Relation, node_of
from openrts.checks.area import cells_around
from openrts.checks.findings import Problem, Severity
from openrts.checks.forces import members
from openrts.checks.survey import Survey
from openrts.checks.wording import named, placed
from openrts.english import counted
from openrts.scenario import Cell, Kind, Land, ObjectType, PlacedObject, Script, Team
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
_LARGE_BUILDING = 6, 6
_WALKS_IN = ("Engineer", "C4", "Infiltrate", "Agent", "Thief", "VehicleThief")


def find(survey: Survey) -> Iterator[Problem]:
    sites = _Sites(survey)
    waits = ("attack_waypoint", "spy", "follow_friendlies", Effect.AWAITS_PASSENGERS, Effect.SWITCHES_SCRIPT)
    for script, call in survey.steps(*waits):
        lost = list(survey.wiring.steps(call.script)) if call.script else _steps_after(survey, script, call)
        is_reached = lost and call.item.position in survey.wiring.steps_reached(script)
        for team in filter(survey.flow.may, survey.teams_running(script)) if is_reached else ():
            if why := _why_stuck(survey, sites, team, script, call):
                grave = [each for each in lost if each.spec.has(*WRITES_VARIABLE, *ENDS_GAME)]
                message = (
                    f"{named(team)} is to {survey.words(call)}, but {why}, so the step never ends and the team doesn't "
                    f"{survey.words((grave or lost)[0])}."
                )
                matters = grave or survey.graph.effects(node_of(team), Relation.AWAITS)
                fix = "Use Change team (18), or copy the steps into this script." if call.script else None
                yield Problem(call.item.row, message, None if matters else Severity.NOTE, fix)
                break


def _why_stuck(survey: Survey, sites: _Sites, team: Team, script: Script, call: Call) -> str | None:
    if call.spec.has(Effect.SWITCHES_SCRIPT):
        return None if team.reinforce else "the game fails to start that script"
    if call.spec.has(Effect.AWAITS_PASSENGERS):
        return _why_never_full(survey, team, script)
    return _why_never_done(survey, sites, team, call) if call.arguments else _why_alone(survey, team)


def _why_alone(survey: Survey, team: Team) -> str | None:
    alliances, house = survey.alliances, survey.scenario.house_of(team.house)
    if not house or not survey.is_mission:
        return None
    others = (each for each in survey.scenario.houses.values() if each is not house)
    may_follow = any(alliances.trusts(house, each) or not alliances.is_settled(house, each) for each in others)
    return None if may_follow else f"{house.name} has no ally"


def _steps_after(survey: Survey, script: Script, call: Call) -> list[Call]:
    ahead = {each for each in survey.wiring.steps_reached(script) if each > call.item.position}
    return [
        each for each in survey.wiring.steps(script) if each.item.position in ahead and not each.spec.has(Effect.JUMPS)
    ]


def _why_never_full(survey: Survey, team: Team, script: Script) -> str | None:
    """Only a player sends anybody into another team's transport, and only into one of an ally."""
    scenario, forces = survey.scenario, survey.forces
    house, force = scenario.house_of(team.house), scenario.task_force(team.task_force)
    if not house or not force or not survey.is_mission or survey.alliances.trusts_the_player(house):
        return None
    changes_sides = any(each.spec.has(Effect.GIVES_OBJECTS) for each in survey.wiring.steps(script))
    if changes_sides or house.name in forces.surrendering:
        return None
    counts = [(member.count, scenario.rules.object_type(member.type)) for member in force.members]
    seats = sum(count * kind.passengers for count, kind in counts)
    riders = sum(count for count, kind in counts if not kind.passengers)
    is_new = team not in forces.recruited(house)  # a recruited transport may be full already
    return f"it has {counted(riders, 'passenger')} for {counted(seats, 'seat')}" if is_new and riders < seats else None


def _why_never_done(survey: Survey, sites: _Sites, team: Team, call: Call) -> str | None:
    types = members(survey.scenario, team)
    if not types or not call.cell or any(map(_may_finish_anyhow, types)):
        return None
    if not sites.may_be_taken(call.cell, team):
        return "nothing stands there"
    if survey.scenario.rules.stand_in or any(each.section.get_bool(key) for each in types for key in _WALKS_IN):
        return None
    if not any(each.primary or survey.forces.range_of(each) for each in types):
        return "it has no weapon"
    building = sites.building_at(call.cell)
    if building and not survey.forces.is_acted_on(building):
        kind, is_armed = survey.scenario.type_of(building), any(map(survey.forces.range_of, types))
        if kind.section.get_bool("Immune") or (is_armed and not survey.forces.can_harm(types, kind)):
            return f"it can't harm {placed(building)}"
    return None


def _may_finish_anyhow(kind: ObjectType) -> bool:
    return kind.kind is Kind.AIRCRAFT or kind.section.get_int("Ammo", -1) > 0 or kind.section.get_bool("Explodes")


class _Sites:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._scenario = survey.scenario

    def may_be_taken(self, cell: Cell, team: Team) -> bool:
        """Say whether something stands on a cell, or another team is sent there. A wall, bridge or cliff counts."""
        if not self._scenario.on_playfield(cell) or cell in self._covered:
            return True
        if any(self._visitors.get(each, set()) - {team.id} for each in cells_around(cell, _STRAY)):
            return True
        grid, (x, y) = self._scenario.grid, cell
        is_bridge = any(cell in each.cells for each in grid.bridges)
        return bool(is_bridge or grid.overlay[y, x] != NO_OVERLAY or grid.land[y, x] == Land.ROCK)

    def building_at(self, cell: Cell) -> PlacedObject | None:
        buildings = (each for each in self._scenario.objects if each.kind is Kind.STRUCTURE)
        return next((each for each in buildings if cell in self._cells(each.cell, self._scenario.type_of(each))), None)

    def _cells(self, corner: Cell, kind: ObjectType) -> Iterator[Cell]:
        width, depth = self._span(kind)
        return product(range(corner[0], corner[0] + width), range(corner[1], corner[1] + depth))

    @cached_property
    def _covered(self) -> set[Cell]:
        """These cells have an object, a tree or a base node on them, or are where an action puts a building."""
        scenario = self._scenario
        things = [(each.cell, scenario.type_of(each)) for each in scenario.objects]
        for node in (node for house in scenario.houses.values() for node in house.nodes):
            things.append((node.cell, scenario.rules.object_type(node.type, Kind.STRUCTURE)))
        covered = {cell for thing in things for cell in self._cells(*thing)}
        made = filter(None, (call.cell for _, call in self._survey.live_actions(Effect.GIVES_OBJECTS)))
        return covered.union((each.cell for each in scenario.terrain), *(cells_around(each, _STRAY) for each in made))

    def _span(self, kind: ObjectType) -> tuple[int, int]:
        """The stand-in rules know the size of few buildings."""
        is_unknown = self._scenario.rules.stand_in and kind.kind is Kind.STRUCTURE and "Foundation" not in kind.section
        return _LARGE_BUILDING if is_unknown else kind.foundation

    @cached_property
    def _visitors(self) -> dict[Cell | None, set[str]]:
        """This gives the IDs of the teams that start at each cell or go there."""
        scenario, found = self._scenario, defaultdict(set)
        for team in scenario.all_teams:
            for cell in (scenario.waypoint(team.waypoint), *self._survey.forces.stops(team)):
                found[cell].add(team.id)
        return found
