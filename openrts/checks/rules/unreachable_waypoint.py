"""A script sends a team to a waypoint that it can't get to from the one before.

A move ends only when every member has arrived, so the team stays on that step. Walls count as open and bridges as
mended, and teams with a transport, or with members that fly or burrow, are not judged.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import Locomotor, cell_words
from openrts.triggers.words import type_words

SEVERITY = Severity.WARNING
FIX = "Move the waypoint, or open a way to it."
EXAMPLE = """
 [Waypoints]
-; 32,40 is ringed by cliffs
-2=40032
+2=47050
 [Raid]
 0=3,1
 1=3,2
"""
_GOES_TO = ("move_to_waypoint", "patrol")
_STAYS_ON_THE_GROUND = (Locomotor.DRIVE, Locomotor.WALK, Locomotor.MECH, Locomotor.HOVER)


def find(survey: Survey) -> Iterator[Problem | Gap]:
    scenario = survey.scenario
    arrivals = {call.team.id: call.cell for _, call in survey.actions("reinforce_at") if call.team}
    for team in scenario.teams.values():
        script, force = scenario.script(team.script), scenario.task_force(team.task_force)
        if not script or not force or script.is_global or not survey.flow.may(team):
            continue
        stops = [(call.cell, call) for call in survey.wiring.steps(script) if call.spec.slug in _GOES_TO]
        legs = list(zip([arrivals.get(team.id), *(cell for cell, _ in stops)], stops, strict=False))
        if legs and (scenario.rules.stand_in or not survey.terrain.is_known):
            yield Gap.RULES if scenario.rules.stand_in else Gap.TERRAIN
            return
        types = [scenario.rules.object_type(member.type) for member in force.members]
        if any(not each.known or each.passengers or each.locomotor not in _STAYS_ON_THE_GROUND for each in types):
            continue
        for start, (goal, call) in legs:
            stuck = (each for each in types if start and goal and survey.terrain.is_cut_off(start, goal, each))
            if start and (member := next(stuck, None)):
                message = (
                    f"{named(script)} is to {survey.words(call)}, but {type_words(scenario, member.id)} of "
                    f"{named(team)} has no way there from {cell_words(start)}, so the team never gets past this step."
                )
                yield Problem(call.item.row, message)
                break
