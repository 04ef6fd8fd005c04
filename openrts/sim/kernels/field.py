"""Everything that the kernels can see.

A *cell* is `y * side + x`. A *node* is a cell on the ground, or a cell plus `side * side` on a bridge deck. No map
has a cell 0 and no object has slot 0, so 0 means "none" for all three.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from openrts.generic.cells.rows import Row, Table, columns
from openrts.generic.cells.stepping import Walker
from openrts.triggers.units import LEPTONS as LEPTONS

ANY_DISTANCE = 1 << 20  # in leptons, across any map
SECTOR = 8  # cells along the side of one bucket of the spatial index
ROUTE_LENGTH = 96  # steps kept of a route; a longer one is searched again from there
FULL = 3  # the bulk that fills a node: one vehicle, or three soldiers

# Body.gait
FIXED, WALKS, FLIES, BURROWS = range(4)

# Body.altitude
GROUND, AIR, UNDERGROUND = range(3)

# Body.traits, and Body.wants, which matches a body with any one of them
INFANTRY, VEHICLE, AIRCRAFT, BUILDING, DEFENCE, STORAGE, FACTORY, POWER, CAPTURABLE = (1 << bit for bit in range(9))
DISGUISED, TRAIN = 1 << 9, 1 << 10  # Body.overlooks passes over a body with any one of its traits
ANYTHING = INFANTRY | VEHICLE | AIRCRAFT | BUILDING

# Field.marks
HEARD = 1  # a tag, a line or a crate: an arrival here is reported
SEEN = 2  # out from under the player's shroud
PLAYABLE = 4
TIBERIUM = 8
VEINS = 16  # mature and on level ground, where they attack

# Body.heard. Each takes in the one before it. The boundaries are the heard cells, at any altitude, and all that lies
# outside the playable area.
NOWHERE, AT_BOUNDARIES, BY_DETECTORS, EVERYWHERE = range(4)
# What a turn reports to Python. Several can come together.
ARRIVED, SIGHTED, SETTLED, TARGET_GONE, IN_REACH, NEEDS_ROUTE, BLOCKED = (1 << bit for bit in range(7))


@columns
class Body(Walker):
    """This is what the kernels know of an object. Distances are in leptons, and a building's cell is its first."""

    slot: int
    on_map: int
    kind: int  # INFANTRY, VEHICLE, AIRCRAFT or BUILDING, whatever its traits say
    half_width: int  # from a building's centre to the centres of its outer cells
    half_height: int
    altitude: int
    sector: int
    next_in_sector: int
    house_bit: int
    foes: int  # the house bits that it fights

    gait: int
    graph: int
    speed: int  # a frame, on the best ground
    slows: int  # whether poor ground slows it
    bulk: int
    held: int  # the node that it keeps others out of
    leaving: int  # held as well, for the first half of a step
    goal: int
    route_at: int
    route_end: int
    route_falls_short: int  # whether its end is as near as the body can get
    routed_to: int  # where its target stood when the route was searched
    waited: int  # turns spent behind another body
    stunned_until: int
    heard: int  # where its arrival is reported, besides the cells that it notices
    notices: int  # the marks of the cells on which its arrival is reported

    traits: int  # none, if no scan may pick it
    armor_bit: int
    visible_until: int  # the frame from which it is fully cloaked
    sensed_by: int  # the house bits whose sensor arrays see through its cloak
    locked: int  # whether it has been in the playable area
    discovered: int
    sight: int  # in cells, if it lifts the player's shroud

    target: int
    ordered: int  # whether the target was given to it, and so is kept whoever owns it
    touches: int  # whether it goes up to the target and doesn't shoot
    leash: int  # how far from `post` it follows a target; 0 to fire from where it is
    post: int
    ground_range: int
    air_range: int
    hurts: int  # the armor bits that its weapons harm
    ready_at: int
    wants: int
    overlooks: int
    needs_discovery: int  # whether it leaves alone what the player has not discovered
    scan_range: int
    stagger: int  # it spreads the scans over the frames
    scan_at: int
    senses: int  # how far it sees cloaked bodies


@columns
class Clock(Row):
    """Where the object phase stands, so that it can return in the middle of a frame and go on later."""

    frame: int
    cursor: int  # the slot whose turn came last
    slots: int  # in use, slot 0 included
    side: int
    all_heard: int  # whether every arrival is reported, as zone tags and watches need


@columns
class Sector(Row):
    first: int
    houses: int  # the house bits of the bodies in it


class Field(NamedTuple):
    clock: Table[Clock]
    bodies: Table[Body]
    sectors: Table[Sector]
    wakes: NDArray[np.int64]  # [slot] the frame of its next turn. Each frame reads them all, so they lie together.
    routes: NDArray[np.int32]  # [slot, step]
    crowd: NDArray[np.int16]  # [node] the bulk that holds it
    building: NDArray[np.int32]  # [cell] the slot that stands on it
    marks: NDArray[np.uint8]  # [cell]
    exits: NDArray[np.uint8]  # [graph, node] a bit for each direction
    pace: NDArray[np.uint8]  # [graph, node] percent of full speed; 0 where it can't enter
    regions: NDArray[np.int32]  # [graph, node]


def table(row: type[Row], length: int) -> Any:
    return np.zeros(length, row.dtype)
