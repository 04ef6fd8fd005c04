"""Choosing a target, and knowing when it is in reach or lost."""

from openrts.generic.jit import heapless_kernel, inner_kernel, spliced_kernel
from openrts.sim.kernels.field import (
    AIR,
    AIRCRAFT,
    LEPTONS,
    UNDERGROUND,
    WALKS,
    Body,
    Field,
)
from openrts.sim.kernels.sectors import gap_squared, sector_span, sectors_across

ARMS_LENGTH = 3 * LEPTONS // 2  # takes in the eight cells around
_FIRST_LOOK = 16 * LEPTONS


@inner_kernel
def reach(body: Body, target: Body) -> int:
    """Say how near the body must be to act on the target, or 0 if it can't."""
    if target.altitude == UNDERGROUND:
        return 0
    if target.altitude == AIR:
        return body.air_range
    return ARMS_LENGTH if body.touches else body.ground_range


@inner_kernel
def in_reach(body: Body, target: Body) -> bool:
    limit = reach(body, target)
    return limit > 0 and gap_squared(target, body.x, body.y) <= limit * limit


@inner_kernel
def _is_fair_game(body: Body, target: Body, frame: int) -> bool:
    if not (target.house_bit & body.foes and target.traits and reach(body, target)):
        return False
    if frame < target.visible_until or target.sensed_by & body.house_bit:
        return True
    return body.senses > 0 and gap_squared(target, body.x, body.y) <= body.senses * body.senses


@spliced_kernel
def _catches_the_eye(body: Body, target: Body) -> bool:
    if not target.locked or target.traits & body.overlooks:
        return False
    return bool(target.discovered or not body.needs_discovery or target.traits & AIRCRAFT)


@inner_kernel
def is_beside_detector(field: Field, body: Body) -> bool:
    """Say whether a body of another house that senses cloaks is at arm's length."""
    top, bottom = sector_span(field, body.y, ARMS_LENGTH)
    left, right = sector_span(field, body.x, ARMS_LENGTH)
    for row in range(top, bottom):
        for column in range(left, right):
            sector = field.sectors[1 + row * sectors_across(field) + column]
            link = sector.first if sector.houses & ~body.house_bit else 0
            while link:
                other = field.bodies[link]
                is_detector = other.senses and other.house_bit != body.house_bit
                if is_detector and gap_squared(other, body.x, body.y) <= ARMS_LENGTH * ARMS_LENGTH:
                    return True
                link = other.next_in_sector
    return False


@inner_kernel
def keeps_target(field: Field, body: Body) -> bool:
    clock = field.clock[0]
    target = field.bodies[body.target]
    if not target.on_map:
        return False
    if body.ordered:
        return body.leash > 0 or in_reach(body, target)
    if not _is_fair_game(body, target, clock.frame):
        return False
    if in_reach(body, target):
        return True
    cell = body.post % (clock.side * clock.side)
    from_post = gap_squared(target, cell % clock.side * LEPTONS, cell // clock.side * LEPTONS)
    return from_post < body.leash * body.leash


@spliced_kernel
def _can_get_at(field: Field, body: Body, target: Body) -> bool:
    if body.gait != WALKS or in_reach(body, target):
        return True
    own = field.regions[body.graph, body.node]
    return bool(not own or field.regions[body.graph, target.node] == own)


@heapless_kernel
def nearest_foe(field: Field, slot: int, radius: int, wants: int, houses: int) -> int:
    """Find the slot of the nearest body of those houses, with one of those traits, that this one could fight."""
    near = min(radius, _FIRST_LOOK)  # a hunter looks over the whole map, but seldom has to
    while True:
        found = _nearest_foe_within(field, slot, near, wants, houses)
        if found or near == radius:
            return found
        near = 3 * near if near == _FIRST_LOOK and 3 * near < radius else radius


@spliced_kernel
def _nearest_foe_within(field: Field, slot: int, radius: int, wants: int, houses: int) -> int:
    body = field.bodies[slot]
    frame = field.clock[0].frame
    best, best_gap = 0, radius * radius + 1
    top, bottom = sector_span(field, body.y, radius)
    left, right = sector_span(field, body.x, radius)
    for row in range(top, bottom):
        for column in range(left, right):
            sector = field.sectors[1 + row * sectors_across(field) + column]
            link = sector.first if sector.houses & houses else 0
            while link:
                other = field.bodies[link]
                if other.house_bit & houses and other.traits & wants and other.armor_bit & body.hurts and link != slot:
                    gap = gap_squared(other, body.x, body.y)
                    if (
                        gap < best_gap
                        and _catches_the_eye(body, other)
                        and _is_fair_game(body, other, frame)
                        and (_can_get_at(field, body, other) if body.leash else in_reach(body, other))
                    ):
                        best, best_gap = link, gap
                link = other.next_in_sector
    return best
