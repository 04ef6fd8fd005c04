"""Something that a trigger waits for is outside the playable area, where the player can't get at it.

The playable area is `LocalSize`, and all that an action ever resizes it to. An object beyond it can't be seen, selected
or aimed at, but it still counts as alive. Objects that may come in by themselves, or that an action destroys, are not
judged. A team that is to appear at a waypoint beyond it appears at its edge instead, which is a note for a mission's
ground troops.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.forces import members
from openrts.checks.survey import Survey
from openrts.checks.wording import named, placed
from openrts.scenario import House, Kind, PlacedObject, Trigger, cell_words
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
_AT_HAND = (
    Condition.HOLDER_DESTROYED,
    Condition.HOLDER_HIT,
    Condition.HOLDER_SELECTED,
    Condition.HOLDER_DISCOVERED,
    Condition.ENTRY,
)
_FAR_OUT = 2  # cells: a team that is put down nearer to the edge than this arrives much where it is meant to


def find(survey: Survey) -> Iterator[Problem]:
    yield from _stragglers(survey)
    yield from _holders(survey)
    yield from _arrivals(survey)


def _stragglers(survey: Survey) -> Iterator[Problem]:
    judged = set()
    for trigger, call in survey.live_events(Condition.NONE_LEFT):
        house = call.house
        if not house or house.spawn is not None or (house.name, call.spec.slug) in judged:
            continue
        judged.add((house.name, call.spec.slug))
        for each in survey.forces.placed(house):
            if (
                each.kind in call.spec.counts
                and _is_stranded(survey, each, house)
                and not survey.scenario.type_of(each).insignificant
            ):
                yield _stranded(survey, each, trigger, call)


def _holders(survey: Survey) -> Iterator[Problem]:
    wiring, scenario = survey.wiring, survey.scenario
    for trigger, call in survey.live_events(*_AT_HAND):
        tags = survey.graph.tags_of(trigger)
        if len(tags) != 1 or tags[0].id in wiring.teams or trigger.id in survey.forced:
            continue
        objects, cells = wiring.objects.get(tags[0].id, []), wiring.cells.get(tags[0].id, [])
        stranded = [
            each for each in objects if (house := scenario.house(each.owner)) and _is_stranded(survey, each, house)
        ]
        needs_all = tags[0].persistence == Persistence.SEMI_PERSISTENT
        if not cells and (needs_all or len(stranded) == len(objects)):
            yield from (_stranded(survey, each, trigger, call) for each in stranded)
        elif cells and not objects and call.house in survey.forces.played and all(map(survey.area.is_outside, cells)):
            message = (
                f"every cell of {named(tags[0])} is outside the playable area, so the player can't send anything there."
            )
            yield Problem(survey.row_of_cell(cells[0]), message, fix="Move the cell tags inside LocalSize.")


def _stranded(survey: Survey, thing: PlacedObject, trigger: Trigger, event: Call) -> Problem:
    lead = f"{placed(thing)} is outside the playable area, out of reach"
    message = f"{lead}, and {named(trigger)} waits until {survey.words(event)}."
    return Problem(thing.row, message, cause=f"{thing.owner} outside the playable area")


def _is_stranded(survey: Survey, thing: PlacedObject, house: House) -> bool:
    if not survey.area.is_outside(thing.cell):
        return False
    scenario, (x, y) = survey.scenario, thing.cell
    kind = scenario.type_of(thing)
    if not survey.area.is_outside((x + kind.foundation[0] - 1, y + kind.foundation[1] - 1)) or _is_disposed_of(
        survey, thing, house
    ):
        return False
    if thing.kind is Kind.STRUCTURE:
        return True
    is_called = any(call.house is house for _, call in survey.live_actions("all_hunt"))
    is_recruited = any(kind in members(scenario, team) for team in survey.forces.recruited(house))
    return not (thing.mission.lower() in ("hunt", "harvest") or is_called or is_recruited)


def _is_disposed_of(survey: Survey, thing: PlacedObject, house: House) -> bool:
    """Say whether an action may destroy, sell or give away the object."""
    tag = survey.scenario.tag(thing.tag)
    chain = survey.wiring.nearest_links(tag) if tag else []
    if any(
        call.spec.attaches and "objects" in call.spec.writes
        for each in chain
        for call in survey.wiring.actions[each.id]
    ):
        return True
    if any(
        call.cell and max(map(abs, (call.cell[0] - thing.cell[0], call.cell[1] - thing.cell[1]))) <= _FAR_OUT
        for _, call in survey.live_actions(Effect.DEALS_DAMAGE)
    ):
        return True
    ruined = (
        call.house
        for _, call in survey.live_actions(Effect.DEFEATS_HOUSE, *["fire_sale"] * (thing.kind is Kind.STRUCTURE))
    )
    return house.name in survey.forces.surrendering or house in ruined


def _arrivals(survey: Survey) -> Iterator[Problem]:
    for trigger, call in survey.live_actions(Effect.DELIVERS_TEAM) if survey.is_mission else ():
        if not (
            call.team
            and call.cell
            and survey.scenario.on_playfield(call.cell)
            and survey.area.is_outside(call.cell, _FAR_OUT)
        ):
            continue
        if not any(each.kind is Kind.AIRCRAFT for each in members(survey.scenario, call.team)):
            message = (
                f"{named(trigger)} is to put {named(call.team)} down at {cell_words(call.cell)}, outside the playable "
                "area, so the team appears at the edge of that area instead."
            )
            fix = "Move the waypoint inside LocalSize, or use Reinforcement (7) to have the team come in from outside."
            yield Problem(call.item.row, message, Severity.NOTE, fix, "arrivals outside the playable area")
