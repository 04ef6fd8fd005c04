"""The game's rules for a step of `generic.cells`: who has room where, the ground's pace, and what is reported."""

from openrts.generic.cells.stepping import PROGRESS, aim, glide, offset
from openrts.generic.grid import DX, DY
from openrts.generic.jit import heapless_kernel, inner_kernel, spliced_kernel
from openrts.sim.kernels.field import (
    AIR,
    ARRIVED,
    BLOCKED,
    BY_DETECTORS,
    EVERYWHERE,
    FLIES,
    FULL,
    GROUND,
    HEARD,
    NEEDS_ROUTE,
    PLAYABLE,
    SEEN,
    SIGHTED,
    UNDERGROUND,
    Body,
    Field,
)
from openrts.sim.kernels.sectors import refile, sector_of
from openrts.sim.kernels.sight import lift_shroud
from openrts.sim.kernels.targets import is_beside_detector

PAUSE = 5  # frames between looks at a blocked way
_PATIENCE = 3  # looks before Python is asked to sort it out


@inner_kernel
def cells_between(field: Field, start: int, end: int) -> int:
    side = field.clock[0].side
    across, down = offset(start, end, side, side)
    return max(abs(across), abs(down))


@heapless_kernel
def begin_step(field: Field, slot: int, node: int) -> None:
    """Set off for a node, whoever is there."""
    body, side = field.bodies[slot], field.clock[0].side
    aim(body, node, side, side)
    body.waited = 0
    body.leaving, body.held = body.held, 0
    if body.altitude == GROUND:
        body.held = node
        field.crowd[node] += body.bulk


@inner_kernel
def hop_towards(field: Field, body: Body, goal: int) -> None:
    """Take one step of a straight line, over or under whatever is in the way."""
    side = field.clock[0].side
    across, down = offset(body.node, goal, side, side)
    longer = max(abs(across), abs(down))
    node = goal
    if longer > 1:
        step_x = (2 * across + longer) // (2 * longer)
        step_y = (2 * down + longer) // (2 * longer)
        node = body.node % (side * side) + step_y * side + step_x
    body.altitude = AIR if body.gait == FLIES else UNDERGROUND
    begin_step(field, body.slot, node)


@inner_kernel
def _has_room(field: Field, body: Body, node: int) -> bool:
    if field.crowd[node] + body.bulk > FULL or not field.pace[body.graph, node]:
        return False
    # The only buildings with a pace are gates and the like, which open for friends.
    return node >= len(field.building) or not field.bodies[field.building[node]].house_bit & body.foes


@spliced_kernel
def _way_round(field: Field, body: Body, beyond: int) -> int:
    """Find a free node that joins the body's own to the one beyond an obstacle."""
    side = field.clock[0].side
    for first in range(8):
        if field.exits[body.graph, body.node] >> first & 1:
            between = body.node + DY[first] * side + DX[first]
            for second in range(8):
                joins = between + DY[second] * side + DX[second] == beyond
                if joins and field.exits[body.graph, between] >> second & 1 and _has_room(field, body, between):
                    return between
    return 0


@inner_kernel
def follow_route(field: Field, body: Body) -> int:
    """Begin the route's next step, or wait for room."""
    if body.route_at >= body.route_end:
        return NEEDS_ROUTE
    node = int(field.routes[body.slot, body.route_at])
    walled_in = not field.pace[body.graph, body.node]  # as inside a factory, whose route leads straight out
    if not walled_in and not _has_room(field, body, node):
        if not field.pace[body.graph, node]:
            return BLOCKED
        is_last = body.route_at + 1 == body.route_end
        node = 0 if is_last else _way_round(field, body, int(field.routes[body.slot, body.route_at + 1]))
    if node:
        body.route_at += 1
        begin_step(field, body.slot, node)
        return 0
    body.waited += 1
    field.wakes[body.slot] = field.clock[0].frame + PAUSE
    return BLOCKED if body.waited % _PATIENCE == 0 else 0


@spliced_kernel
def walk_on(field: Field, body: Body) -> int:
    """Move a frame's worth along the step."""
    side = field.clock[0].side
    pace = int(field.pace[body.graph, body.next_node]) if body.slows and body.altitude == GROUND else 0
    is_halfway, has_arrived = glide(body, body.speed * (pace if pace else 100), side, side)
    if is_halfway and body.leaving:
        field.crowd[body.leaving] -= body.bulk
        body.leaving = 0
    return _end_step(field, body) if has_arrived else 0


@inner_kernel
def _end_step(field: Field, body: Body) -> int:
    clock = field.clock[0]
    body.progress = min(body.progress, PROGRESS // 2)
    if sector_of(field, body) != body.sector:
        refile(field, body.slot)
    marks = field.marks[body.node % (clock.side * clock.side)]
    if marks & PLAYABLE:
        body.locked = 1
    report = 0
    is_noticed = marks & body.notices and body.altitude == GROUND
    if clock.all_heard or is_noticed or (body.heard and _is_heard(field, body, marks)):
        report = ARRIVED
    if body.altitude != UNDERGROUND:
        lifted = body.sight > 0 and lift_shroud(field, body.cell_x, body.cell_y, body.sight)
        if lifted or (marks & SEEN and not body.discovered):
            report |= SIGHTED
    return report


@spliced_kernel
def _is_heard(field: Field, body: Body, marks: int) -> bool:
    if body.heard == EVERYWHERE or marks & HEARD or not marks & PLAYABLE:
        return True
    return body.heard == BY_DETECTORS and is_beside_detector(field, body)


@heapless_kernel
def nearest_open(field: Field, graph: int, node: int, start: int, bulk: int, radius: int) -> int:
    """Find the nearest node with room for `bulk`, in the region of `start` if that has one. Return 0 for none."""
    side = field.clock[0].side
    region = field.regions[graph, start]
    x, y, layer = node % side, node // side % side, node // (side * side)
    best, best_gap = 0, 1 << 30
    for ring in range(radius + 1):
        if 2 * ring * ring > best_gap:
            break
        for row in range(max(y - ring, 0), min(y + ring + 1, side)):
            for column in range(x - ring, x + ring + 1, 1 if abs(row - y) == ring else 2 * ring):
                for level in range(2 if 0 <= column < side else 0):
                    other = (level * side + row) * side + column
                    gap = 2 * ((column - x) * (column - x) + (row - y) * (row - y)) + abs(level - layer)
                    fits = field.pace[graph, other] and (not bulk or field.crowd[other] + bulk <= FULL)
                    if gap < best_gap and fits and (not region or field.regions[graph, other] == region):
                        best, best_gap = other, gap
    return best
