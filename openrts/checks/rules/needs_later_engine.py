"""The map uses events, actions, steps, start-position houses or INI directives that the engine named doesn't have.

The engine passes over such an action, takes such an event as satisfied, and leaves out what a start position owns. It
is said once for each map. With no `--engine`, the earliest engine that has them all is taken.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.references import is_later_house
from openrts.checks.survey import Survey
from openrts.checks.unknown import uses_beyond
from openrts.english import listed
from openrts.formats.ini import Row
from openrts.scenario import PlacedObject, Scenario, Trigger
from openrts.scenario.engines import earliest_engine

SEVERITY = Severity.WARNING
FIX = "Check with the --engine that the map is for, or do without them."
EXAMPLE = """
 ; with --engine ts
 [Actions]
-Ambush=1,114,0,0,0,0,0,0,A
+Ambush=1,11,0,1,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    uses = uses_beyond(survey, scenario.engine)
    owned = [] if survey.quirks.spawn_houses else _owned_by_start_positions(scenario) + _naming_them(survey)
    if uses or owned:
        wants = ["start positions as houses"] * bool(owned) + list(uses)
        needs = [lambda engine: not uses_beyond(survey, engine)]
        engine = earliest_engine(scenario.profile, spawn_houses=bool(owned), needs=needs)
        first = min([*owned, *uses.values()], key=lambda row: row.line)
        yield Problem(first, f"the map uses {listed(wants)}, which {scenario.engine.name} lacks and {engine.name} has.")


def _owned_by_start_positions(scenario: Scenario) -> list[Row]:
    things: list[PlacedObject | Trigger] = [*scenario.objects, *scenario.triggers.values()]
    owners = {each.owner for each in things} | {team.house or "" for team in scenario.teams.values()}
    position = scenario.profile.starts.position
    starts = {owner for owner in owners if position(owner) is not None and not scenario.house(owner)}
    return [each.row for each in things if each.owner in starts] + [
        team.row for team in scenario.teams.values() if team.house in starts
    ]


def _naming_them(survey: Survey) -> list[Row]:
    houses = ((call, each) for _, call, each in survey.unresolved if each.parameter.kind in ("house", "any_house"))
    return [call.item.row for call, house in houses if is_later_house(survey, call, house)]
