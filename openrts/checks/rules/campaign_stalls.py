"""A campaign can't go on after a mission is won.

A mission that doesn't end the campaign needs a stage that offers another. With `SkipMapSelect=yes`, its `NextScenario`
has to be the `Scenario` of one of those, written alike but for case, or the player is sent back to the first mission.
`AltNextScenario` takes its place while global 1 is set, which stays set for the rest of the campaign. Without
`SkipMapSelect`, the game uses neither.
"""

from collections.abc import Iterator

from openrts.analysis.campaign import Mission, read_mission
from openrts.analysis.campaign.exits import Stall, exit_of, positions_of, ways_on
from openrts.checks.findings import Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.survey import Survey
from openrts.scenario.mod import Mod

SEVERITY = Severity.WARNING
FIX = "Name the Scenario of a stage that this mission's stage offers."
EXAMPLE = """
 ; in first.map
 [Basic]
 SkipMapSelect=yes
-NextScenario=nowhere.map
+NextScenario=second.map
"""


def find(survey: Survey) -> Iterator[Problem]:
    """Only what is on the mission's own rows is told here, and only as the mission goes if it starts with no global."""
    scenario, mod = survey.scenario, survey.scenario.data.mod
    if mod is None or not survey.is_mission or not mod.is_mission(scenario.path):
        return
    exit, own = exit_of(scenario), {file.path for file in scenario.ini.files}
    for alternate in _switch_values(mod, read_mission(survey.flow)) if exit.skips_map else [False]:
        ways = [
            way
            for position in positions_of(mod, scenario.path)
            for way in ways_on(mod, scenario.path, exit, position, alternate=alternate)
        ]
        # Where only some stages offer the other way, what sets the global is likely to be had only at those.
        if not alternate or all(isinstance(way, Stall) for way in ways):
            yield from (_problem(way) for way in ways if isinstance(way, Stall) and way.row.file in own)


def _switch_values(mod: Mod, mission: Mission) -> list[bool]:
    switch = frozenset([mod.profile.campaign_style.next_global])
    return sorted({bool(left) for left in mission.leaves(frozenset(), switch, most=2)})


def find_in_mod(survey: ModSurvey) -> Iterator[Problem]:
    routes, switch = survey.routes, survey.mod.profile.campaign_style.next_global
    walk = routes.walk()
    for arrival, stall in walk.stalls:
        mission = routes.mission_at(arrival.stop)
        if mission is None or stall.row != mission.exit.other_next or stall.row == mission.exit.next:
            yield _problem(stall)
        elif switch in arrival.globals:
            earlier = (each for stop in walk.route_to(arrival) if (each := routes.mission_at(stop)))
            setter = next((each.path.name for each in earlier if each.may_write(switch, True)), "an earlier mission")
            why = f"global {switch} may still be set from {setter}. Then {stall.why}"
            yield _problem(Stall(stall.row, why, f"Clear global {switch} in this mission, or mend AltNextScenario."))


def _problem(stall: Stall) -> Problem:
    return Problem(stall.row, f"{stall.why}.", fix=stall.fix, cause=f"exit {stall.row.line}")
