"""What an object's arrival at the centre of a cell offers: entry, the two line crossings, zone entry, and crates."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from openrts.scenario import Cell
from openrts.sim.kernels.field import GROUND, HEARD, PLAYABLE, WALKS
from openrts.sim.state.actor import RETREAT, Actor
from openrts.sim.state.listeners import EVENTS, OVERFLOWN, Listener
from openrts.sim.systems import barriers, lifecycle, missions, sensors
from openrts.triggers.host import Offer

if TYPE_CHECKING:
    from openrts.sim.state.world import World

_LONGEST_COUPLING = 3  # cells


def mark_cells(world: World) -> None:
    """Tell the kernels which arrivals to report."""
    listeners, ground = world.listeners, world.ground
    marks = ground.field.marks.reshape(ground.side, ground.side)
    marks[list(listeners.marked_rows)] |= HEARD
    marks[:, list(listeners.marked_columns)] |= HEARD
    for x, y in world.logic.cell_tags:
        marks[y, x] |= HEARD
    ground.clock.all_heard = bool(listeners.zones)


def arrive(world: World, actor: Actor) -> None:
    world.note_step(actor, walked=True)
    if actor.follower and actor.follower.on_map:
        _pull(world, actor.follower, actor.came_from)
    if actor.altitude == GROUND and not actor.stats.is_aircraft:
        world.hooks.on_arrive(world, actor)
        if actor.on_map:
            _offer_cell(world, actor)
    elif actor.is_flying:
        barriers.fly_into(world, actor)
    if world.listeners.hears_flight and actor.on_map and not actor.is_cloaked(world.frame):
        offer_to_cell(world, actor, OVERFLOWN)
    if is_on_its_way_out(world, actor) and actor.on_map and actor.locked:
        lifecycle.leave_map(world, actor)
    if actor.tag and actor.on_map and not actor.stats.is_aircraft:
        world.logic.offer(actor, "near_waypoint")


def offer_to_cell(world: World, actor: Actor, event: str) -> None:
    """Tell the tag on an object's cell of an event, if it waits for that."""
    tag = world.logic.cell_tags.get(actor.cell)
    if tag and event in tag.watches:
        world.logic.springs.offer(tag, Offer(event, actor, actor.cell))


def _pull(world: World, carriage: Actor, node: int) -> None:
    """Send a train's carriage to where the one ahead of it stood. A single step needs no search."""
    ground, start = world.ground, carriage.next_node or carriage.node
    is_left_behind = carriage.gait == WALKS and ground.gap_squared(start, node) > _LONGEST_COUPLING**2
    if is_left_behind and not ground.crowd_on(node):
        lifecycle.lift(world, carriage)  # A tunnel takes one object at a time, which would pull the train apart.
        lifecycle.place(world, carriage, node)
        return
    missions.move(world, carriage, node)
    is_next = 0 < ground.gap_squared(start, node) <= 2 and (start < ground.cells) == (node < ground.cells)
    if is_next and carriage.goal == node and carriage.gait == WALKS and ground.can_enter(carriage.graph, node):
        ground.field.routes[carriage.slot, 0] = node
        carriage.route_at, carriage.route_end = 0, 1


def is_on_its_way_out(world: World, actor: Actor) -> bool:
    """Say whether it has been sent off the map, and has got beyond the playable area."""
    sent_away = actor.mission is RETREAT or bool(actor.team and actor.team.leaving)
    return sent_away and not world.ground.has_mark(actor.node, PLAYABLE)


def _offer_cell(world: World, actor: Actor) -> None:
    """Offer the arrival to the tags that the generic lookup finds, less those that the game's quirks hide."""
    listeners, logic = world.listeners, world.logic
    if world.frame >= actor.visible_until and sensors.is_beside_detector(world, actor):
        actor.expose(world.frame)
    if not listeners.zones and not world.ground.has_mark(actor.node, HEARD):
        return
    cell = x, y = world.ground.cell(actor.node)
    if actor.is_cloaked(world.frame) and not listeners.hears_cloaked:
        if y in listeners.marked_rows or x in listeners.marked_columns or cell in logic.cell_tags:
            _note_quirk(world, "cloaked_object_offers_nothing", actor)
        return

    for scope, reached in listeners.lookup.reached(cell, partial(_is_in_zone, world, actor)):
        if scope == "cell" and _is_under_bridge(world, actor, cell):
            continue
        if scope == "column" and not _scans_column(world, actor, cell):
            continue
        offer = Offer(EVENTS[scope], actor, cell)
        for tag, tagged_cell in reached:
            if scope == "zone" or tagged_cell in logic.cell_tags:  # A zone outlasts the tag's hold on its cell.
                logic.springs.offer(tag, offer)


def _is_under_bridge(world: World, actor: Actor, cell: Cell) -> bool:
    bridge = world.ground.bridge_at(cell)[1]
    return bridge is not None and bridge.high and actor.node < world.ground.cells


def _scans_column(world: World, actor: Actor, cell: Cell) -> bool:
    listeners = world.listeners
    is_marked = cell[0] in listeners.marked_columns
    if cell[1] not in listeners.marked_rows or not world.logic.quirks.crossing_cell_hides_column:
        return is_marked
    scans = cell[1] not in listeners.hiding_rows
    if is_marked and not scans:
        _note_quirk(world, "crossing_cell_hides_column", actor)
    return scans


def _is_in_zone(world: World, actor: Actor, zone: Listener) -> bool:
    if not zone.tag.alive:
        return False
    node = world.ground.node(zone.cell)
    return not world.ground.has_mark(node, PLAYABLE) or world.ground.are_joined(actor.graph, node, actor.node)


def _note_quirk(world: World, quirk: str, actor: Actor) -> None:
    world.trace.emit_once("quirk", quirk=quirk, object=actor.name, label=actor.label, cell=actor.cell)
