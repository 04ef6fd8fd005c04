"""What an object's arrival at the centre of a cell offers: entry, the two line crossings, zone entry, and crates."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Cell, Kind
from openrts.sim.kernels.field import GROUND, HEARD, PLAYABLE
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.systems import crates, lifecycle, missions, sensors
from openrts.triggers.host import Offer

if TYPE_CHECKING:
    from openrts.sim.state.world import World


def mark_cells(world: World) -> None:
    """Tell the kernels which arrivals to report."""
    listeners, ground = world.listeners, world.ground
    marks = ground.field.marks.reshape(ground.side, ground.side)
    marks[list(listeners.rows)] |= HEARD
    marks[:, list(listeners.marked_columns)] |= HEARD
    for x, y in world.logic.cell_tags:
        marks[y, x] |= HEARD
    ground.clock.all_heard = bool(listeners.zones)


def arrive(world: World, actor: Actor) -> None:
    if world.watch_step:
        world.watch_step(actor, world.ground.cell(actor.came_from))
    if actor.follower and actor.follower.on_map:
        missions.move(world, actor.follower, actor.came_from)
    if actor.altitude == GROUND and actor.stats.kind is not Kind.AIRCRAFT:
        crates.pick_up(world, actor)
        if actor.on_map:
            _offer_cell(world, actor)
    if actor.on_map and actor.locked and is_on_its_way_out(world, actor):
        lifecycle.leave_map(world, actor)
    if actor.on_map and actor.stats.kind is not Kind.AIRCRAFT:
        world.logic.offer(actor, "near_waypoint")


def is_on_its_way_out(world: World, actor: Actor) -> bool:
    """Whether it has been sent off the map, and has got beyond the playable area."""
    sent_away = actor.mission is Mission.RETREAT or bool(actor.team and actor.team.leaving)
    return sent_away and not world.ground.has_mark(actor.node, PLAYABLE)


def _offer_cell(world: World, actor: Actor) -> None:
    listeners, logic, ground = world.listeners, world.logic, world.ground
    cell = x, y = ground.cell(actor.node)
    on_row, on_column = y in listeners.rows, x in listeners.marked_columns
    if actor.is_cloaked(world.frame) and sensors.is_beside_detector(world, actor):
        actor.expose(world.frame)
    if actor.is_cloaked(world.frame) and not listeners.hears_cloaked:
        if on_row or on_column or cell in logic.cell_tags:
            _note_quirk(world, "cloaked_object_offers_nothing", actor)
        return

    if cell in logic.cell_tags:
        bridge = ground.bridge_at(cell)[1]
        if actor.node >= ground.cells or not (bridge and bridge.high):
            _offer(world, [cell], Offer("entered_by", actor, cell))
    if on_row:
        _offer(world, listeners.rows[y], Offer("crosses_row", actor, cell))
        if logic.quirks.crossing_cell_hides_column:  # the scan of the row leaves the game looking at its last cell
            if on_column and listeners.last_column not in listeners.marked_columns:
                _note_quirk(world, "crossing_cell_hides_column", actor)
            on_column = listeners.last_column in listeners.marked_columns
    if on_column:
        _offer(world, listeners.columns.get(x, []), Offer("crosses_column", actor, cell))
    for tag, anchor in listeners.zones:
        node = ground.node(anchor)
        if tag.alive and (not ground.has_mark(node, PLAYABLE) or ground.are_joined(actor.graph, node, actor.node)):
            logic.springs.offer(tag, Offer("zone_entry", actor, cell))


def _offer(world: World, cells: list[Cell], offer: Offer) -> None:
    for cell in cells:
        if tag := world.logic.cell_tags.get(cell):
            world.logic.springs.offer(tag, offer)


def _note_quirk(world: World, quirk: str, actor: Actor) -> None:
    world.trace.emit_once("quirk", quirk=quirk, object=actor.name, label=actor.label, cell=actor.cell)
