"""This module explains why an event's offer never came: what its tag rides on, and how near anything came to it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

import numpy as np

from openrts.analysis.causes import node_of
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.logs import CopyLog, EventLog, Visit
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.phrases import did, seen
from openrts.analysis.why.teams import how_it_stands, why_still_here
from openrts.english import counted, listed
from openrts.scenario import Cell, cell_words
from openrts.scenario.meanings import ENTRIES, Condition
from openrts.scenario.parameters import ANY_HOUSE, Call
from openrts.sim.play.view import ActorView
from openrts.triggers.tags import Persistence
from openrts.triggers.trace import game_time
from openrts.triggers.words import label

# Each kind of line, with the coordinate that it fixes.
_LINES = {Condition.ENTRY_ON_COLUMN: ("column", 0), Condition.ENTRY_ON_ROW: ("row", 1)}
_OF_CELLS = (*ENTRIES, Condition.BRIDGE_FALLS)


def why_no_offer(evidence: Evidence, copy_log: CopyLog, call: Call, log: EventLog) -> list[Note]:
    condition, notes = call.spec.condition, []
    if log.unheard and not log.refused:
        text = f"it was offered {seen(log.unheard)}, while the trigger was disabled, and not since"
        return [Note(text, Weight.MISSED, [did(copy_log.switched_by, "enabled it")] if copy_log.switched_by else [])]
    if call.spec.never_offered:
        return [Note(f"the game never offers {call.spec.name}", Weight.FAULT)]
    if condition is Condition.TEAM_LEAVES:
        return why_still_here(evidence, call.team)
    if condition is Condition.CRATE_TAKEN:
        return [Note("nothing has picked up a crate whose rules say CrateTrigger=yes", Weight.WAITING)]

    if condition is Condition.OTHER and "house" in call.spec.attaches and call.spec.awaited:
        return [Note(f"the trigger's house has not {call.spec.awaited}", Weight.WAITING)]

    tag = copy_log.copy.tag
    is_of_cells = condition in _OF_CELLS or (condition is Condition.OTHER and "cell" in call.spec.attaches)
    cells = [cell for cell, held in evidence.world.logic.cell_tags.items() if held is tag] if is_of_cells else []
    if cells:
        notes += _on_cells(evidence, copy_log, call, cells)
    if "object" in call.spec.attaches:
        notes += _on_objects(evidence, copy_log, call)
    if not any(note.weight for note in notes):
        notes.append(Note(f"tag {label(tag.definition)} is on nothing that can be offered this", Weight.FAULT))
    if log.refused and condition is not Condition.HOLDER_NEAR_WAYPOINT:
        wrong = listed([name for name in ("house", "type") if call.spec.takes(name)] or ["house"], "or")
        notes.append(Note(f"an offer came for the wrong {wrong} {seen(log.refused)}"))
    return notes


# Tags on objects


def _on_objects(evidence: Evidence, copy_log: CopyLog, call: Call) -> list[Note]:
    tag, run = copy_log.copy.tag, copy_log.team
    name = f"tag {label(tag.definition)}"
    holders = [actor for actor in evidence.census.everyone if actor.tag is tag]
    if run and not any(actor.alive for actor in holders):
        carrier = f"{name} rode on team {label(run.team.definition)}, and nothing alive has it now"
        return [Note(carrier, Weight.WAITING, [how_it_stands(evidence, run)])]
    notes = [_holders(evidence, copy_log, holders, call)] if holders else []
    for team in evidence.flow.wiring.teams.get(tag.definition.id, ()):
        if team.id not in evidence.census.runs_of:
            text = f"{name} would ride on team {label(team)}, which was never raised"
            notes.append(Note(text, Weight.SOON if holders else Weight.WAITING, question=node_of(team)))
    return notes


def _holders(evidence: Evidence, copy_log: CopyLog, holders: list[ActorView], call: Call) -> Note:
    tag, condition, census = copy_log.copy.tag.definition, call.spec.condition, evidence.census
    what, caveat = call.spec.awaited or f"been offered {call.spec.name}", call.spec.caveat
    living, hints = [actor for actor in holders if actor.alive], []
    if caveat and any(
        actor.strength < census.first_strength.get(actor, actor.stats.type.strength) for actor in holders
    ):
        hints.append(caveat)
    firings = (evidence.history.last_firing.get(copy.plan.id) for copy in copy_log.copy.tag.triggers)
    busy = {firing.frame for firing in firings if firing}
    if any(fate.frame in busy for actor in holders if (fate := census.fates.get(actor.name))):
        hints.append("quirk: a tag hears nothing of what the actions of its own triggers do")
    if tag.persistence == Persistence.SEMI_PERSISTENT and len(living) > 1:
        hints.append("the tag is semi-persistent, so that has to happen to them all")
    if condition is Condition.HOLDER_NEAR_WAYPOINT and living and (waypoint := call.cell):
        gap, nearest = min((math.dist(actor.cell, waypoint), actor.name) for actor in living)
        hints.append(f"{nearest} ends nearest, {gap:.1f} cells away")
    if condition is Condition.HOLDER_DISCOVERED and any(actor.discovered for actor in living):
        hints.append("what the player knows from the start, or before it has the tag, is not discovered again")
    details = [*map(Note, hints), *evidence.roll_call(holders)]
    if not living:
        return Note(
            f"all that had tag {label(tag)} is gone, and the tag never heard that it had {what}", Weight.FAULT, details
        )
    if len(holders) == 1:
        return Note(f"the one object with tag {label(tag)} has not {what}", Weight.WAITING, details)
    return Note(f"none of the {len(holders)} objects with tag {label(tag)} has {what}", Weight.WAITING, details)


# Tags on cells


def _on_cells(evidence: Evidence, copy_log: CopyLog, call: Call, cells: list[Cell]) -> list[Note]:
    condition, name = call.spec.condition, f"tag {label(copy_log.copy.tag.definition)}"
    where = listed(map(cell_words, cells))
    if condition is Condition.BRIDGE_FALLS:
        return [Note(f"no bridge has fallen at {where}, where {name} is", Weight.WAITING)]
    if condition is Condition.OTHER:
        return [Note(f"nothing that the event names has stepped onto {where}, where {name} is", Weight.WAITING)]
    if not call.spec.takes("house") or call.number("house") == ANY_HOUSE:
        houses = list(evidence.world.houses)
    elif house := evidence.world.house(call.house):
        houses = [house.name]
    else:
        return [Note(f"house {call.number('house')} is not in play", Weight.FAULT)]
    if condition is Condition.ENTRY_IN_ZONE:
        return [Note(f"nothing of {listed(houses, 'or')} has moved on ground that joins {where}", Weight.WAITING)]
    if condition is Condition.ENTRY:
        tagged, target = np.array(cells), f"{name}, which is on {where}"
        return _approach(evidence, houses, target, call, lambda cell: int(abs(tagged - cell).max(axis=1).min()))

    noun, axis = _LINES[condition]
    lines = sorted({cell[axis] for cell in cells})
    drawn = set(lines) & set(evidence.scenario.marked_rows if axis else evidence.scenario.marked_columns)
    if not drawn:
        quirk = f"quirk: {name} watches for both crossings, so the game draws only its row, and not its column"
        return [Note(f"{quirk} {listed(map(str, lines))}", Weight.FAULT)]
    target = f"{noun} {listed(map(str, sorted(drawn)), 'or')}"
    return _approach(evidence, houses, target, call, lambda cell: min(abs(cell[axis] - line) for line in drawn))


def _approach(evidence: Evidence, houses: list[str], target: str, call: Call, gap: Callable[[Cell], int]) -> list[Note]:
    census, condition = evidence.census, call.spec.condition
    quirks = [
        Note("", Weight.MISSED, record=record)
        for house, record in census.quirks
        if house in houses and gap(record["cell"]) == 0
        if condition is Condition.ENTRY_ON_COLUMN or record["quirk"] != "crossing_cell_hides_column"
    ]
    if quirks:
        return list({note.record["quirk"]: note for note in reversed(quirks) if note.record}.values())

    def nearest(visits: Iterable[Visit]) -> Visit | None:
        return min(visits, key=lambda visit: gap(visit.cell), default=None)

    walker = nearest(visit for house in houses for visit in census.walked[house].values())
    other = nearest(visit for house in houses for visit in census.passed[house].values())
    who = listed(houses, "or") if len(houses) == 1 else "any house"
    if walker and not gap(walker.cell):
        bridge = evidence.world.ground.bridge_at(walker.cell)[1]
        under = bridge and bridge.high and condition is Condition.ENTRY
        because = "under the bridge, and only its deck counts" if under else "but this copy of the tag heard nothing"
        return [Note(f"{_visit(walker)}, {because}", Weight.SOON)]
    note = Note(f"nothing of {who} has stepped onto {target}", Weight.WAITING)
    best = nearest(filter(None, (walker, other)))
    if best is None:
        note.children.append(Note(f"{who} has had nothing on the map that moves"))
    elif gap(best.cell):
        note.children.append(Note(f"nearest: {_visit(best)}, {counted(gap(best.cell), 'cell')} away"))
    else:
        caveat = call.spec.caveat or "starting there, flying over or burrowing doesn't count"
        note.children.append(Note(f"{_visit(best)}, but {caveat}"))
    return [note]


def _visit(visit: Visit) -> str:
    return f"{visit.actor.label} ({visit.actor.name}) was on {cell_words(visit.cell)} at {game_time(visit.frame)}"
