"""Why the offer that an event needs never came: what its tag rides on, and how near anything came to it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

import numpy as np

from openrts.analysis.graph import node_of
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.happenings import Dossier, EventLog, Visit
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.phrases import did, seen
from openrts.analysis.why.teams import how_it_stands, why_still_here
from openrts.english import counted, listed
from openrts.scenario import Cell, cell_words
from openrts.scenario.parameters import ANY_HOUSE, Call
from openrts.sim.play.view import ActorView
from openrts.triggers.tags import Persistence
from openrts.triggers.trace import game_time
from openrts.triggers.words import label

_LINES = {"crosses_column": ("column", 0), "crosses_row": ("row", 1)}  # each with the coordinate that it fixes
_OF_CELLS = frozenset({"entered_by", "zone_entry", "bridge_destroyed", *_LINES})
# For each event of an object: what has not happened, and what a mapper may have taken for it.
_UNHAPPENED = {
    "entered_by": ("been entered by that house", ""),
    "discovered_by_player": ("been discovered by the player", ""),
    "selected": ("been selected", ""),
    "near_waypoint": ("stepped onto a cell near enough", ""),
    "attacked": ("been attacked", "only a blow from an attacker counts"),
    "attacked_by": ("been attacked by that house", "only a blow that it survives counts"),
    "destroyed": ("been destroyed", ""),
    "destroyed_not_infiltrating": ("been destroyed", ""),
    "destroyed_by_house": ("been destroyed by an attacker", "only a kill by an attacker counts"),
    "first_damaged": ("been damaged from full strength", "only a blow at full strength counts"),
    "first_damaged_in_combat": ("been hit at full strength", "only an attacker's blow at full strength counts"),
    "half_health": ("fallen below half health", "a blow that also takes it into the red doesn't count"),
    "half_health_in_combat": ("been shot below half health", "a blow that also takes it into the red doesn't count"),
    "quarter_health": ("fallen into the red", ""),
    "quarter_health_in_combat": ("been shot into the red", "only a blow from an attacker counts"),
    "paralyzed": ("been paralyzed", ""),
    "picks_up_crate": ("picked up a crate whose rules say CrateTrigger=yes", ""),
    "limpet_attached": ("had a limpet drone attached", ""),
    **dict.fromkeys(("enemy_in_spotlight", "enemy_in_spotlight_repeating"), ("had an enemy in its spotlight", "")),
}


def why_no_offer(evidence: Evidence, dossier: Dossier, call: Call, log: EventLog) -> list[Note]:
    slug, notes = call.spec.slug, []
    if log.unheard and not log.refused:
        text = f"it was offered {seen(log.unheard)}, while the trigger was disabled, and not since"
        return [Note(text, Weight.MISSED, [did(dossier.switched_by, "enabled it")] if dossier.switched_by else [])]
    if call.spec.never_offered:
        return [Note(f"the game never offers {call.spec.name}", Weight.FAULT)]
    if slug == "team_leaves_map":
        return why_still_here(evidence, call.team)
    if slug == "any_crate_picked_up":
        return [Note("nothing has picked up a crate whose rules say CrateTrigger=yes", Weight.WAITING)]

    tag = dossier.copy.tag
    cells = [cell for cell, held in evidence.world.logic.cell_tags.items() if held is tag] if slug in _OF_CELLS else []
    if cells:
        notes += _on_cells(evidence, dossier, call, cells)
    if "object" in call.spec.attaches:
        notes += _on_objects(evidence, dossier, call)
    if not any(note.weight for note in notes):
        notes.append(Note(f"tag {label(tag.definition)} is on nothing that can be offered this", Weight.FAULT))
    if log.refused and slug != "near_waypoint":
        notes.append(Note(f"an offer came for the wrong house {seen(log.refused)}"))
    return notes


# Tags on objects


def _on_objects(evidence: Evidence, dossier: Dossier, call: Call) -> list[Note]:
    tag, run = dossier.copy.tag, dossier.team
    name = f"tag {label(tag.definition)}"
    holders = [actor for actor in evidence.census.everyone if actor.tag is tag]
    if run and not any(actor.alive for actor in holders):
        carrier = f"{name} rode on team {label(run.team.definition)}, and nothing alive has it now"
        return [Note(carrier, Weight.WAITING, [how_it_stands(evidence, run)])]
    notes = [_holders(evidence, dossier, holders, call)] if holders else []
    for team in evidence.flow.wiring.teams.get(tag.definition.id, ()):
        if team.id not in evidence.census.runs_of:
            text = f"{name} would ride on team {label(team)}, which was never raised"
            notes.append(Note(text, Weight.SOON if holders else Weight.WAITING, question=node_of(team)))
    return notes


def _holders(evidence: Evidence, dossier: Dossier, holders: list[ActorView], call: Call) -> Note:
    tag, slug, census = dossier.copy.tag.definition, call.spec.slug, evidence.census
    what, catch = _UNHAPPENED.get(slug, (f"been offered {call.spec.name}", ""))
    living, hints = [actor for actor in holders if actor.alive], []
    if catch and any(actor.strength < census.first_strength.get(actor, actor.stats.type.strength) for actor in holders):
        hints.append(catch)
    firings = (evidence.history.last_firing.get(copy.plan.id) for copy in dossier.copy.tag.triggers)
    busy = {firing.frame for firing in firings if firing}
    if any(fate.frame in busy for actor in holders if (fate := census.fates.get(actor.name))):
        hints.append("quirk: a tag hears nothing of what the actions of its own triggers do")
    if tag.persistence == Persistence.SEMI_PERSISTENT and len(living) > 1:
        hints.append("the tag is semi-persistent, so that has to happen to them all")
    if slug == "near_waypoint" and living and (waypoint := call.cell):
        gap, nearest = min((math.dist(actor.cell, waypoint), actor.name) for actor in living)
        hints.append(f"{nearest} ends nearest, {gap:.1f} cells away")
    if slug == "discovered_by_player" and any(actor.discovered for actor in living):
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


def _on_cells(evidence: Evidence, dossier: Dossier, call: Call, cells: list[Cell]) -> list[Note]:
    slug, name = call.spec.slug, f"tag {label(dossier.copy.tag.definition)}"
    where = listed(map(cell_words, cells))
    if slug == "bridge_destroyed":
        return [Note(f"no bridge has fallen at {where}, where {name} is", Weight.WAITING)]
    if call.number("house") == ANY_HOUSE:
        houses = list(evidence.world.houses)
    elif house := evidence.world.house(call.house):
        houses = [house.name]
    else:
        return [Note(f"house {call.number('house')} is not in play", Weight.FAULT)]
    if slug == "zone_entry":
        return [Note(f"nothing of {listed(houses, 'or')} has moved on ground that joins {where}", Weight.WAITING)]
    if slug == "entered_by":
        tagged, target = np.array(cells), f"{name}, which is on {where}"
        return _approach(evidence, houses, target, slug, lambda cell: int(abs(tagged - cell).max(axis=1).min()))

    noun, axis = _LINES[slug]
    lines = sorted({cell[axis] for cell in cells})
    drawn = set(lines) & set(evidence.scenario.marked_rows if axis else evidence.scenario.marked_columns)
    if not drawn:
        quirk = f"quirk: {name} watches for both crossings, so the game draws only its row, and not its column"
        return [Note(f"{quirk} {listed(map(str, lines))}", Weight.FAULT)]
    target = f"{noun} {listed(map(str, sorted(drawn)), 'or')}"
    return _approach(evidence, houses, target, slug, lambda cell: min(abs(cell[axis] - line) for line in drawn))


def _approach(evidence: Evidence, houses: list[str], target: str, slug: str, gap: Callable[[Cell], int]) -> list[Note]:
    census = evidence.census
    quirks = [
        Note("", Weight.MISSED, record=record)
        for house, record in census.quirks
        if house in houses and gap(record["cell"]) == 0
        if slug == "crosses_column" or record["quirk"] != "crossing_cell_hides_column"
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
        under = bridge and bridge.high and slug == "entered_by"
        because = "under the bridge, and only its deck counts" if under else "but this copy of the tag heard nothing"
        return [Note(f"{_visit(walker)}, {because}", Weight.SOON)]
    note = Note(f"nothing of {who} has stepped onto {target}", Weight.WAITING)
    best = nearest(filter(None, (walker, other)))
    if best is None:
        note.children.append(Note(f"{who} has had nothing on the map that moves"))
    elif gap(best.cell):
        note.children.append(Note(f"nearest: {_visit(best)}, {counted(gap(best.cell), 'cell')} away"))
    else:
        note.children.append(Note(f"{_visit(best)}, but starting there, flying over or burrowing doesn't count"))
    return [note]


def _visit(visit: Visit) -> str:
    return f"{visit.actor.label} ({visit.actor.name}) was on {cell_words(visit.cell)} at {game_time(visit.frame)}"
