"""Where a team gathers: a safe distance out from its own base or its enemy's, on the way to the other."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from openrts.generic.grid import DX, DY
from openrts.sim.kernels.field import PLAYABLE

if TYPE_CHECKING:
    from openrts.scenario import Cell
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.world import World

_USUAL_DISTANCE = 8  # cells


def outside_enemy_base(world: World, leader: Actor, further: int) -> Cell | None:
    enemy = leader.house.enemy
    if not (enemy and (theirs := enemy.center())):
        return None
    return _towards(world, theirs, leader.house.center() or leader.cell, _safe_distance(world) + further)


def outside_own_base(world: World, leader: Actor, further: int) -> Cell | None:
    """With no enemy base to face, the direction is left to chance."""
    enemy, own = leader.house.enemy, leader.house.center()
    if own is None:
        return None
    if not (enemy and (theirs := enemy.center())):
        direction = world.dice.below(len(DX))
        theirs = own[0] + int(DX[direction]), own[1] + int(DY[direction])
    distance = world.catalogue.general.get_int("AIFriendlyDistance", _safe_distance(world))
    return _towards(world, own, theirs, distance + further)


def _safe_distance(world: World) -> int:
    return world.catalogue.general.get_int("AISafeDistance", _USUAL_DISTANCE)


def _towards(world: World, start: Cell, end: Cell, distance: int) -> Cell:
    """Go that many cells from the start, or as far as the playable area reaches."""
    across, down = end[0] - start[0], end[1] - start[1]
    length = math.isqrt(across * across + down * down) or 1
    for step in range(min(distance, world.ground.side), 0, -1):
        cell = start[0] + across * step // length, start[1] + down * step // length
        if world.scenario.on_playfield(cell) and world.ground.has_mark(world.ground.index(cell), PLAYABLE):
            return cell
    return start
