"""A mission waits for a global that neither it nor any earlier mission of its campaign sets.

Every route of the campaign is followed, and the globals that the client's map code sets are not judged. It is an error
if the mission can't be won without the global. Waiting for such a global to be clear is a note, since that always
holds. The same goes the other way round, for a global that every route leaves set.
"""

from collections.abc import Iterator

from openrts.analysis.campaign import Mission
from openrts.analysis.campaign.missions import Use
from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.english import listed

SEVERITY = Severity.WARNING
FIX = "Set it in an earlier mission, or wait for the global that was meant."
EXAMPLE = """
 ; in second.map
 [Events]
 Ambush=1,27,0,5
 ; in first.map
 [Actions]
-Victory=2,28,0,4,0,0,0,0,A,1,0,0,0,0,0,0,A
+Victory=2,28,0,5,0,0,0,0,A,1,0,0,0,0,0,0,A
"""


def find_in_mod(survey: ModSurvey) -> Iterator[Problem | Gap]:
    routes = survey.routes
    if not routes.first_stops and any(mission.tests for mission in routes.missions.values()):
        yield Gap.CAMPAIGNS
    for mission in routes.missions.values():
        for number in sorted(mission.tested - routes.supplied):
            brought = routes.values_brought(mission, number)
            for use in mission.tests:
                if use.number == number and use.value is not None and len(brought) == 1:
                    yield from _judged(survey, mission, use, starts_set=True in brought)


def _judged(survey: ModSurvey, mission: Mission, use: Use, *, starts_set: bool) -> Iterator[Problem]:
    if mission.may_write(use.number, not starts_set) or (use.value == starts_set and starts_set):
        return
    variable, cause = survey.global_words(use.number), f"global {use.number}"
    why = "every route to this mission leaves it set" if starts_set else _why_clear(survey, mission, use.number)
    lead = f"{use.holder} waits for {variable}{'' if use.value else ' to be clear'}"
    if use.value == starts_set:
        yield Problem(use.row, f"{lead}, which always holds: {why}.", Severity.NOTE, cause=cause)
    elif (use.number, use.value) in mission.needs_to_win:
        yield Problem(use.row, f"{lead}, but {why}, so the mission can't be won.", Severity.ERROR, cause=cause)
    else:
        fix = "Clear it in an earlier mission, or wait for the global that was meant." if starts_set else None
        severity = None if use.may_happen else Severity.NOTE
        yield Problem(use.row, f"{lead}, but {why}, so that never happens.", severity, fix, cause)


def _is_written_to_set(mission: Mission, number: int) -> bool:
    return any(use.number == number and use.value is not False for use in mission.writes)


def _why_clear(survey: ModSurvey, mission: Mission, number: int) -> str:
    routes = survey.routes
    setters = [each for each in routes.missions.values() if _is_written_to_set(each, number)]
    earlier = [each for each in setters if mission in map(routes.mission_at, routes.later_than(routes.stops_of(each)))]
    if dead := [each for each in (*earlier, mission) if each in setters and not each.may_write(number, True)]:
        return f"what would set it in {listed(each.path.name for each in dead)} never happens"
    if earlier:
        return f"no route from {listed(each.path.name for each in earlier)} gets here with it set"
    if setters:
        return f"it is set only in {listed(each.path.name for each in setters)}, from which no route leads here"
    return "no mission sets it"
