"""The map uses events, actions or start-position houses that the engine named doesn't have.

The engine passes over such an action, takes such an event as satisfied, and leaves out what a start position owns. It
is said once for each map. With no `--engine`, the earliest engine that has them all is taken.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.references import is_later_house
from openrts.checks.survey import Survey
from openrts.checks.unknown import some_engine_has, unknown_items
from openrts.english import listed
from openrts.formats.ini import Row
from openrts.scenario import PlacedObject, Scenario, Trigger
from openrts.scenario.engines import earliest_engine
from openrts.scenario.parameters import category_of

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
    items = [item for _, item in unknown_items(scenario) if some_engine_has(scenario, item)]
    events, actions = ({item.number for item in items if category_of(item) == kind} for kind in ("event", "action"))
    owned = [] if survey.quirks.spawn_houses else _owned_by_start_positions(scenario) + _naming_them(survey)
    if items or owned:
        wants = [f"event {number}" for number in sorted(events)] + [f"action {number}" for number in sorted(actions)]
        wants = ["start positions as houses"] * bool(owned) + wants
        engine = earliest_engine(scenario.profile, events, actions, spawn_houses=bool(owned))
        first = min([*owned, *(item.row for item in items)], key=lambda row: row.line)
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
    return [call.item.row for call, house in houses if is_later_house(survey, house)]
