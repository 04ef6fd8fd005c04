"""Something that a trigger waits for is outside the playable area, where the player can't get at it.

The playable area is `LocalSize`, and all that an action ever resizes it to. An object beyond it can't be seen, selected
or aimed at, but it still counts as alive. Objects that may come in by themselves, or that an action destroys, are not
judged. A team that is to appear at a waypoint beyond it appears at its edge instead, which is a note for a mission's
ground troops, unless the map makes a habit of it.
"""

import math
from collections.abc import Iterator
from itertools import product

from openrts.checks.area import cells_around
from openrts.checks.findings import Problem, Severity
from openrts.checks.forces import is_counted, members
from openrts.checks.objectives import left_in_place
from openrts.checks.survey import Survey
from openrts.checks.wording import named, placed
from openrts.scenario import Locomotor, PlacedObject, Tag, Team, Trigger, cell_words
from openrts.scenario.meanings import Condition, Effect
from openrts.scenario.parameters import Call
from openrts.triggers.tags import Persistence

SEVERITY = Severity.WARNING
FIX = "Move it inside LocalSize, or delete it."
EXAMPLE = """
 [Units]
-9=Nod,CART,256,27,26,64,Guard,None,0,-1,0,-1,1,1
+9=Nod,CART,256,60,47,64,Guard,None,0,-1,0,-1,1,1
"""
_BEFALLS_A_HOLDER = (
    Condition.HOLDER_DESTROYED,
    Condition.HOLDER_HIT,
    Condition.HOLDER_SELECTED,
    Condition.HOLDER_DISCOVERED,
)
_AWAITS_AN_END = (Condition.NONE_LEFT, Condition.FACTORIES_GONE, Condition.TYPE_ABSENT)
_NEARBY = 2  # cells
_NEAR_A_WAYPOINT = 5  # cells


def find(survey: Survey) -> Iterator[Problem]:
    stranded = _stranded(survey)
    yield from _stragglers(survey, stranded)
    yield from _holders(survey, stranded)
    yield from _cells(survey)
    yield from _waypoints(survey)
    yield from _arrivals(survey)


def _stranded(survey: Survey) -> dict[str, PlacedObject]:
    """Return, by name, the objects outside that neither come in nor are done away with."""
    scenario, forces = survey.scenario, survey.forces
    found: dict[str, PlacedObject] = {}
    if not survey.events(*_AWAITS_AN_END, Condition.ENTRY, *_BEFALLS_A_HOLDER):
        return found
    for house in (each for each in scenario.houses.values() if each.spawn is None):
        outside = [each for each in forces.placed(house) if _is_outside(survey, each)]
        if outside:
            found |= {each.name: each for each in left_in_place(survey, house, outside)}
    return found


def _is_outside(survey: Survey, thing: PlacedObject) -> bool:
    if not survey.area.is_outside(thing.cell):
        return False
    (x, y), (width, depth) = thing.cell, survey.scenario.type_of(thing).foundation
    return all(map(survey.area.is_outside, product((x, x + width - 1), (y, y + depth - 1))))


def _stragglers(survey: Survey, stranded: dict[str, PlacedObject]) -> Iterator[Problem]:
    waits = survey.live_events(*_AWAITS_AN_END)
    for thing in stranded.values():
        if wait := next((each for each in waits if _keeps_waiting(survey, thing, *each)), None):
            yield _out_of_reach(survey, thing, *wait)


def _keeps_waiting(survey: Survey, thing: PlacedObject, trigger: Trigger, event: Call) -> bool:
    scenario, kind = survey.scenario, survey.scenario.type_of(thing)
    awaited = event.house if event.spec.takes("house") else scenario.owner_of(trigger)
    if awaited is not scenario.house(thing.owner):
        return False
    if event.spec.condition is Condition.NONE_LEFT:
        return is_counted(kind, event.spec)
    return bool(kind.factory) if event.spec.condition is Condition.FACTORIES_GONE else kind.id == event.type_id()


def _holders(survey: Survey, stranded: dict[str, PlacedObject]) -> Iterator[Problem]:
    """A semi-persistent tag waits for all its holders, and any other for one."""
    for trigger, call in survey.live_events(Condition.ENTRY, *_BEFALLS_A_HOLDER) if stranded else ():
        if (tag := _only_tag(survey, trigger)) and tag.id not in survey.wiring.cells:
            holders = survey.wiring.objects.get(tag.id, [])
            lost = [each for each in holders if each.name in stranded]
            if tag.persistence == Persistence.SEMI_PERSISTENT or len(lost) == len(holders):
                yield from (_out_of_reach(survey, each, trigger, call) for each in lost)


def _cells(survey: Survey) -> Iterator[Problem]:
    for trigger, call in survey.live_events(Condition.ENTRY) if survey.is_mission else ():
        tag = _only_tag(survey, trigger)
        if not tag or tag.id in survey.wiring.objects or call.house not in survey.forces.played:
            continue
        if (cells := survey.wiring.cells.get(tag.id)) and all(map(survey.area.is_outside, cells)):
            message = (
                f"every cell of {named(tag)} is outside the playable area, so the player can't send anything there."
            )
            yield Problem(survey.row_of_cell(cells[0]), message, fix="Move the cell tags inside LocalSize.")


def _waypoints(survey: Survey) -> Iterator[Problem]:
    """A team can be sent beyond the area, but the player's units can't."""
    scenario = survey.scenario
    for trigger, call in survey.live_events(Condition.HOLDER_NEAR_WAYPOINT) if survey.is_mission else ():
        tag, cell = _only_tag(survey, trigger), call.cell
        owners = [scenario.house(each.owner) for each in survey.wiring.objects.get(tag.id, ())] if tag else []
        if cell and owners and all(each in survey.forces.played for each in owners):
            near = (each for each in cells_around(cell, _NEAR_A_WAYPOINT) if math.dist(each, cell) <= _NEAR_A_WAYPOINT)
            if all(map(survey.area.is_outside, near)):
                message = (
                    f"{named(trigger)} waits until {survey.words(call)}, which is too far outside the playable area."
                )
                yield Problem(call.item.row, message, fix="Move the waypoint inside LocalSize.")


def _only_tag(survey: Survey, trigger: Trigger) -> Tag | None:
    """Return the trigger's tag, if what the map places with that tag is its one way to fire."""
    tags = survey.graph.tags_of(trigger)
    is_sole = len(tags) == 1 and tags[0].id not in survey.wiring.teams and trigger.id not in survey.forced
    return tags[0] if is_sole else None


def _out_of_reach(survey: Survey, thing: PlacedObject, trigger: Trigger, event: Call) -> Problem:
    lead = f"{placed(thing)} is outside the playable area, out of reach"
    message = f"{lead}, and {named(trigger)} waits until {survey.words(event)}."
    return Problem(thing.row, message, cause=f"{thing.owner} outside the playable area")


def _arrivals(survey: Survey) -> Iterator[Problem]:
    """A map that does this at several waypoints means its teams to come in from the edge."""
    deliveries = survey.live_actions(Effect.DELIVERS_TEAM) if survey.is_mission else ()
    astray = [(trigger, call) for trigger, call in deliveries if _lands_outside(survey, call)]
    for trigger, call in astray if len({call.cell for _, call in astray}) == 1 else ():
        if call.team and call.cell and not _passes_through(survey, call.team):
            message = (
                f"{named(trigger)} is to put {named(call.team)} down at {cell_words(call.cell)}, outside the playable "
                "area, so the team appears at the edge of that area instead."
            )
            fix = "Move the waypoint inside LocalSize, or use Reinforcement (7) to have the team come in from outside."
            yield Problem(call.item.row, message, Severity.NOTE, fix, "arrivals outside the playable area")


def _lands_outside(survey: Survey, call: Call) -> bool:
    scenario, team, cell = survey.scenario, call.team, call.cell
    if not team or not cell or not scenario.on_playfield(cell):
        return False
    flies = (each.locomotor in (Locomotor.FLY, Locomotor.JUMPJET) for each in members(scenario, team))
    return all(map(survey.area.is_outside, cells_around(cell, _NEARBY))) and not any(flies)


def _passes_through(survey: Survey, team: Team) -> bool:
    """Say whether the team is sent out of the area again, as traffic is."""
    stops = survey.forces.stops(team)
    return stops[-1] != stops[0] and survey.area.is_outside(stops[-1])
