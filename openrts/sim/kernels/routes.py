"""Giving a body a route: to its goal, to within reach of its target, or round those who stand in its way."""

from openrts.generic.grid import Bytes, Ints
from openrts.generic.jit import heapless_kernel, inner_kernel, spliced_kernel
from openrts.generic.search import search
from openrts.sim.kernels.field import AIR, FULL, LEPTONS, ROUTE_LENGTH, Body, Field
from openrts.sim.kernels.targets import ARMS_LENGTH
from openrts.sim.kernels.walking import nearest_open

FARTHEST_SUBSTITUTE = 32  # cells from a goal to the node that may stand in for it
_WHOLE_SEARCH, _LOCAL_SEARCH = 40_000, 400  # nodes
_DETOUR_COST, _REJOIN_AFTER = 12, 6
_DETOUR_RADIUS = 3  # a detour minds the bodies within so many cells
_DETOUR_SIDE = 2 * _DETOUR_RADIUS + 1
SCRATCH_LENGTH = ROUTE_LENGTH + _DETOUR_SIDE**2  # a detour sets aside the old route, and the costs that it raises


@inner_kernel
def _aim(field: Field, body: Body) -> tuple[int, int]:
    """Return the node to make for, or 0, and from how many cells off the body can act on its target.

    A goal that is walled off, or on a building or a cliff, gives way to the nearest that isn't.
    """
    region = field.regions[body.graph, body.node]
    node, radius, leeway = body.goal, 0, FARTHEST_SUBSTITUTE
    if body.target and body.leash:
        target = field.bodies[body.target]
        reach = ARMS_LENGTH if body.touches else body.air_range if target.altitude == AIR else body.ground_range
        node, radius = target.node, max(reach // LEPTONS, 1) + min(target.half_width, target.half_height) // LEPTONS
        if field.regions[body.graph, node] == region:
            return node, radius
        leeway = radius + 1
    substitute = nearest_open(field, body.graph, node, body.node, 0, leeway)
    if not radius and not substitute and field.regions[body.graph, node] == region:
        return node, 0
    return substitute, 0


@heapless_kernel
def plan_route(field: Field, slot: int, cost: Bytes, links: Ints, work: Ints) -> bool:
    """Search for a route to the body's target or goal, and say whether it can get any nearer or is there."""
    body, side = field.bodies[slot], field.clock[0].side
    goal, radius = _aim(field, body)
    if body.target and body.leash:
        body.routed_to = field.bodies[body.target].node
    else:
        body.routed_to, body.goal = 0, goal if goal else body.goal
    reached = False
    if goal:
        exits, route = field.exits[body.graph], field.routes[slot]
        length, reached, _ = search(exits, cost, links, side, side, body.node, goal, radius, _WHOLE_SEARCH, work, route)
        body.route_at, body.route_end = 0, length
    body.route_falls_short = not reached and body.route_end < ROUTE_LENGTH
    return goal > 0 and (body.route_end > 0 or body.node == body.goal)


@inner_kernel
def _node_nearby(field: Field, body: Body, index: int) -> int:
    down, across = index // _DETOUR_SIDE - _DETOUR_RADIUS, index % _DETOUR_SIDE - _DETOUR_RADIUS
    return (body.node + down * field.clock[0].side + across) % len(field.crowd)


@spliced_kernel
def _search_round_crowd(
    field: Field, body: Body, goal: int, radius: int, cost: Bytes, links: Ints, work: Ints, usual: Ints
) -> int:
    """Write a short route that shuns the nodes with no room, and return its length, or 0 if there is none."""
    side, exits, route = field.clock[0].side, field.exits[body.graph], field.routes[body.slot]
    for index in range(len(usual)):
        node = _node_nearby(field, body, index)
        usual[index] = cost[node]
        if cost[node] and field.crowd[node] + body.bulk > FULL:
            cost[node] = _DETOUR_COST
    length, reached, _ = search(exits, cost, links, side, side, body.node, goal, radius, _LOCAL_SEARCH, work, route)
    for index in range(len(usual) - 1, -1, -1):  # on a tiny map, two indexes can be one node
        cost[_node_nearby(field, body, index)] = usual[index]
    return length if reached and field.crowd[route[0]] + body.bulk <= FULL else 0


@heapless_kernel
def detour(field: Field, slot: int, cost: Bytes, links: Ints, work: Ints, scratch: Ints) -> bool:
    """Go round the bodies nearby, to a later node of the route. Say whether there is a way."""
    body, route = field.bodies[slot], field.routes[slot]
    ahead = body.route_end - body.route_at
    for index in range(ahead):
        scratch[index] = route[body.route_at + index]
    rejoin = min(_REJOIN_AFTER, ahead - 1)
    goal, radius = int(scratch[rejoin]), 0
    if body.target and body.leash and rejoin == ahead - 1:
        goal, radius = _aim(field, body)  # any free place in range will do
    length = _search_round_crowd(field, body, goal, radius, cost, links, work, scratch[ROUTE_LENGTH:]) if goal else 0
    first_kept = rejoin + 1 if length else 0
    body.route_at, body.route_end = 0, min(length + ahead - first_kept, ROUTE_LENGTH)
    for index in range(length, body.route_end):
        route[index] = scratch[first_kept + index - length]
    if length:
        field.wakes[body.slot] = 0
    return length > 0
