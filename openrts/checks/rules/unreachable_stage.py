"""No route through a campaign gets to one of its stages, so nobody plays it.

A campaign starts at its house's first stage. It goes on by the choices of each stage, or by `NextScenario` where the
mission has `SkipMapSelect=yes`, until a mission has `EndOfGame=yes` or `OneTimeOnly=yes`. If the stage's mission is
played at another stage, this is a note.
"""

from collections.abc import Iterator

from openrts.analysis.campaign import Routes, Stop
from openrts.checks.findings import Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.scenario.campaigns import Progression, Stage

SEVERITY = Severity.WARNING
FIX = "Offer it as a choice of the stage before it, or take it off the list."
EXAMPLE = """
 ; in MapSel.ini
 [GDI]
 3=Secret
 [Secret]
 Scenario=secret.map
+[First]
+2=Secret
"""


def find_in_mod(survey: ModSurvey) -> Iterator[Problem]:
    routes = survey.routes
    stops = {stage.row: stop for stop in routes.next_stops if (stage := routes.stage_at(stop))}
    played = {stop.path for stop in routes.next_stops if stop.path}
    for progression in survey.mod.progressions:
        lost = [stage for stage in progression.stages if stage.row not in stops]
        if len(lost) == len(progression.stages):
            battles = survey.mod.file_name("Battle")
            message = f"no campaign of {battles} goes through the stages of [{progression.house}]."
            yield Problem(lost[0].row, message, Severity.NOTE, "Add a campaign for them, or delete them.")
            continue
        causes: dict[str, str] = {}
        for stage in lost:
            before = [each for each in progression.stages if _offers(progression, each, stage)]
            reached = next(((each, stops[each.row]) for each in before if each.row in stops), None)
            causes[stage.id] = stage.id
            if reached:
                why = _why_not_from(routes, *reached)
            elif before:
                why, causes[stage.id] = f"only {before[0].id} leads to it", causes.get(before[0].id, stage.id)
            else:
                why = "no stage offers it"
            is_spare = stage.scenario is not None and routes.path_of(stage.scenario) in played
            message = f"no campaign gets to stage {stage.id}{_playing(stage)}: {why}."
            cause = f"stage {causes[stage.id].lower()}"
            yield Problem(stage.row, message, Severity.NOTE if is_spare else None, cause=cause)


def _offers(progression: Progression, stage: Stage, later: Stage) -> bool:
    return stage is not later and any(progression.stage(row.value) is later for row in stage.choices)


def _playing(stage: Stage) -> str:
    return f", which plays {stage.scenario.value}" if stage.scenario else ""


def _why_not_from(routes: Routes, stage: Stage, stop: Stop) -> str:
    mission = routes.mission_at(stop)
    if mission and mission.exit.ends_campaign:
        return f"{stage.id} offers it, but {stop.file_name} ends the campaign there"
    if mission and mission.exit.skips_map:
        return f"{stage.id} offers it, but {stop.file_name} has SkipMapSelect=yes and never names it"
    if not routes.mod.profile.campaign_style.has_map_screen:
        return f"{stage.id} offers it, but the game takes only a stage's first choice"
    return f"{stage.id} offers it, but the campaign can't go on from {stop.file_name}"
