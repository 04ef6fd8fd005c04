"""A mission sets a global that neither it nor any later mission of its campaign looks at.

What the player did then makes no difference, which is often because another global was meant. The game itself looks at
global 0 in a mission with an `AltHomeCell` of its own, and at global 1 in one with `SkipMapSelect=yes`. Where no
mission follows, this is a note, since a client may read the global.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.english import listed

SEVERITY = Severity.WARNING
FIX = "Set the global that a later mission waits for, or delete the action."
EXAMPLE = """
 ; in first.map
 [Actions]
 Victory=2,28,0,5,0,0,0,0,A,1,0,0,0,0,0,0,A
+; in second.map
+[Events]
+Ambush=1,27,0,5
"""


def find_in_mod(survey: ModSurvey) -> Iterator[Problem]:
    routes = survey.routes
    for mission in routes.missions.values():
        writes = [use for use in mission.writes if use.value is not False and use.may_happen]
        stops = routes.stops_of(mission) if writes else []
        if not stops or (read := routes.read_after(stops)) is None:
            continue
        for use in (use for use in writes if use.number not in read):
            others = [each.path.name for each in routes.missions.values() if use.number in each.tested]
            rest = f" It is read only in {listed(others)}, to which no route leads from here." if others else ""
            if use.number == survey.mod.profile.campaign_style.home_global and mission.has_other_home:
                rest = " It comes too late for this mission's AltHomeCell."
            message = f"{use.holder} sets {survey.global_words(use.number)}, which no later mission looks at.{rest}"
            yield Problem(
                use.row, message, None if routes.later_than(stops) else Severity.NOTE, cause=f"global {use.number}"
            )
