"""A mission can't be won without a global, and one route of its campaign passes no mission that sets it.

A player who takes that route is stuck there for good, though the mission works when it is come to by another.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.modsurvey import ModSurvey

SEVERITY = Severity.ERROR
FIX = "Add a way to win without the global, or set it on every route."
EXAMPLE = """
 ; in MapSel.ini
 [GDI]
 3=Secret
 [First]
 2=Secret
 [Secret]
 Scenario=secret.map
 1=Second
 ; in secret.map
 [Basic]
 EndOfGame=no
 [Actions]
 Victory=2,28,0,5,0,0,0,0,A,1,0,0,0,0,0,0,A
 ; in second.map
 [Events]
-Victory=2,11,0,1,27,0,5
+Ambush=1,27,0,5
"""
_MOST_NAMED = 3


def find_in_mod(survey: ModSurvey) -> Iterator[Problem]:
    routes = survey.routes
    for mission in routes.missions.values():
        for number in sorted({number for number, value in mission.needs_to_win if value} - routes.supplied):
            route = routes.route_without(mission, number)
            if route is not None and True in routes.values_brought(mission, number):  # or else it is never set
                names = [stop.file_name for stop in route[-_MOST_NAMED:]]
                way = f"by way of {', '.join(names)}" if names else "from the menu"
                use = next(use for use in mission.tests if use.number == number and use.value)
                lead = f"the mission can't be won without {survey.global_words(number)}, which {use.holder} waits for"
                yield Problem(use.row, f"{lead}, and nothing sets it for a player who comes {way}.")
