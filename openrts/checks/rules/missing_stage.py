"""A stage offers a next one that its house doesn't list.

The game looks a choice up among the stages of the house, and crashes when one that is not there is picked. It reads
that list from the key 1 up to the first gap. Where no campaign gets to the stage that offers it, this is a warning.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.modsurvey import ModSurvey

SEVERITY = Severity.ERROR
FIX = "Correct the name, or list the stage in the house's section."
EXAMPLE = """
 ; in MapSel.ini
 [First]
-1=Secnod
+1=Second
"""


def find_in_mod(survey: ModSurvey) -> Iterator[Problem]:
    routes, has_map_screen = survey.routes, survey.mod.profile.campaign_style.has_map_screen
    stops = [stop for stop in routes.next_stops if not ((mission := routes.mission_at(stop)) and mission.exit.is_fixed)]
    picked_at = {stage.row for stage in map(routes.stage_at, stops) if stage}
    for progression in survey.mod.progressions:
        unread = {row.value.lower() for row in progression.section if row.key.isdecimal()}
        for stage in progression.stages:
            for row in (row for row in stage.choices if not progression.stage(row.value)):
                lack = f"is not among the stages of [{progression.house}]"
                if row.value.lower() in unread:
                    lack = f"the game doesn't read, as [{progression.house}] has no key {len(progression.stages) + 1}"
                is_live = stage.row in picked_at and (has_map_screen or row is stage.choices[0])
                effect = "the game crashes when it is picked" if is_live else "nothing can go on to it"
                message = f"stage {stage.id} offers {row.value}, which {lack}, so {effect}."
                yield Problem(row, message, None if is_live else Severity.WARNING, cause=f"stage {row.value.lower()}")
