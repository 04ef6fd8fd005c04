"""The object phase of a frame: each body takes its turn, in order, until one has something to report."""

from openrts.generic.jit import heapless_kernel, inner_kernel, spliced_kernel
from openrts.sim.kernels.field import (
    ANY_DISTANCE,
    FIXED,
    IN_REACH,
    NEEDS_ROUTE,
    SETTLED,
    TARGET_GONE,
    UNDERGROUND,
    WALKS,
    Body,
    Field,
)
from openrts.sim.kernels.targets import in_reach, keeps_target, nearest_foe
from openrts.sim.kernels.walking import cells_between, follow_route, hop_towards, walk_on
from openrts.triggers.units import NEVER

_SCAN_INTERVAL = 27  # the stock rate of the Guard mission
_HUNT_INTERVAL = 90
_AIMING_TIME = 6  # for a turret to come round


@heapless_kernel
def advance(field: Field, last_frame: int) -> int:
    """Run turns up to the end of `last_frame`, and return 0; or stop after a turn and return its report.

    A trigger sprung by one body's step may destroy the next body in that same frame, so reports can't be queued.
    The clock keeps the place, and everything is read afresh on the next call.
    """
    clock = field.clock[0]
    while True:
        frame = clock.frame
        for slot in range(max(clock.cursor, 0) + 1, clock.slots):  # `max` spares each slot a test of its sign
            if field.wakes[slot] <= frame:
                report = _take_turn(field, field.bodies[slot], frame)
                if report:
                    clock.cursor = slot
                    return report
        clock.cursor = 0
        if frame >= last_frame:
            return 0
        clock.frame += 1


@spliced_kernel
def _take_turn(field: Field, body: Body, frame: int) -> int:
    if not body.on_map:
        field.wakes[body.slot] = NEVER
        return 0
    if not body.next_node:
        report = _decide(field, body, frame)
        if report or not body.next_node:
            return report
    return walk_on(field, body)


@inner_kernel
def _decide(field: Field, body: Body, frame: int) -> int:
    """At the centre of a cell: fight, move on, or sleep until there may be something to do."""
    if frame < body.stunned_until:
        field.wakes[body.slot] = body.stunned_until
        return 0
    if body.target and not keeps_target(field, body):
        body.target = 0
        body.scan_at = frame
        if body.scan_range == ANY_DISTANCE and body.gait == WALKS and not body.ordered:
            body.route_end = body.route_falls_short = 0  # a hunter has nothing to go back to
            return 0
        if body.leash or body.ordered:
            return TARGET_GONE
    if not body.target and body.scan_range and frame >= body.scan_at:
        _scan(field, body, frame)
    if body.target:
        target = field.bodies[body.target]
        if in_reach(body, target) and body.altitude != UNDERGROUND:
            if frame >= body.ready_at:
                return IN_REACH
            if body.leash or not body.goal:
                field.wakes[body.slot] = body.ready_at
                return 0
        elif body.leash and body.gait != FIXED:
            return _chase(field, body, target)
    if body.goal:
        return _travel(field, body)
    body.progress = 0
    field.wakes[body.slot] = max(body.scan_at, frame + 1) if body.scan_range else NEVER
    return 0


@spliced_kernel
def _scan(field: Field, body: Body, frame: int) -> None:
    interval = _HUNT_INTERVAL if body.scan_range == ANY_DISTANCE else _SCAN_INTERVAL
    body.scan_at = frame + interval - (frame + body.stagger) % interval
    body.target = nearest_foe(field, body.slot, body.scan_range, body.wants, body.foes)
    if body.target and not keeps_target(field, body):
        body.target = 0  # A guard who is at the end of his leash goes back, or he would take it and drop it for ever.
    if body.target:
        body.ready_at = max(body.ready_at, frame + _AIMING_TIME)
        if body.leash:
            body.route_end = 0


@spliced_kernel
def _chase(field: Field, body: Body, target: Body) -> int:
    if body.gait != WALKS:
        if cells_between(field, body.node, target.node) <= 1:
            return NEEDS_ROUTE  # as near as it gets, and still out of reach
        hop_towards(field, body, target.node)
        return 0
    # A route is good enough while the target has strayed little beside the distance still to go.
    if 3 * cells_between(field, body.routed_to, target.node) > cells_between(field, body.node, target.node):
        return NEEDS_ROUTE
    return follow_route(field, body)


@spliced_kernel
def _travel(field: Field, body: Body) -> int:
    if body.node == body.goal:
        return SETTLED
    if body.gait == WALKS:
        return follow_route(field, body)
    hop_towards(field, body, body.goal)
    return 0
