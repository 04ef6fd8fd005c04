"""A slave miner deploys beside ore, and its slaves bring the ore in. Only their work is modelled, and not they."""

import math

import numpy as np

from openrts.scenario import Kind
from openrts.sim.kernels.field import LEPTONS, PLAYABLE, TIBERIUM
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.system import System
from openrts.sim.state.world import World
from openrts.sim.systems import deployment, missions
from openrts.sim.systems.economy.storage import Storage
from openrts.sim.systems.tiberium import Fields

_IDLE = (Mission.GUARD, Mission.AREA_GUARD, Mission.HARVEST)
_PAUSE = 150  # frames
_MOST_SLAVES = 50


class SlaveMiners(System):
    CONTAINERS = ("miners",)

    def __init__(self, world: World) -> None:
        self.miners: set[Actor] = set()

    def on_appear(self, world: World, actor: Actor) -> None:
        if actor not in self.miners and actor.stats.roles.slaver:
            self.miners.add(actor)
            world.later(_PAUSE, _work if actor.stats.is_building else _prospect, actor)


def _nearest_ore(world: World, miner: Actor, key: str, usual: int) -> list[int]:
    """List the cells with ore within one of the rules' ranges, the nearest first."""
    ground, radius = world.ground, world.catalogue.general.get_int(key, usual)
    cells = ground.cells_marked(TIBERIUM | PLAYABLE, rows=(miner.cell_y - radius, miner.cell_y + radius))
    gaps = (cells % ground.side - miner.cell_x) ** 2 + (cells // ground.side - miner.cell_y) ** 2
    near = np.flatnonzero(gaps <= radius * radius)
    return list(cells[near[gaps[near].argsort(kind="stable")[:_MOST_SLAVES]]].tolist())


def _prospect(world: World, miner: Actor) -> None:
    """An idle miner deploys where there is ore. The computer's also drives to some."""
    if miner.on_map and miner.mission in _IDLE and not miner.team and not miner.is_busy:
        if _nearest_ore(world, miner, "SlaveMinerShortScan", 8):
            if deployment.deploy(world, miner):
                x, y = (coordinate + world.dice.between(-3, 3) for coordinate in miner.cell)
                missions.move(world, miner, world.ground.node((x, y)))
        elif not miner.house.human and (ore := _nearest_ore(world, miner, "SlaveMinerLongScan", 48)):
            missions.move(world, miner, ore[0])
    if miner.alive:
        world.later(_PAUSE, _prospect, miner)


def _work(world: World, miner: Actor) -> None:
    """Each slave makes one trip. A miner whose ore is gone packs up to look for more."""
    section, rules = miner.stats.type.section, world.scenario.rules
    if not miner.alive or not rules.find_type(section.get_str("Enslaves"), Kind.INFANTRY):
        return
    world.models_used.add("harvesting")
    slave = world.catalogue.stats(section.get_str("Enslaves"), Kind.INFANTRY)
    cells = _nearest_ore(world, miner, "SlaveMinerSlaveScan", 14)[: max(section.get_int("SlavesNumber"), 0)]
    if not cells:
        if not _nearest_ore(world, miner, "SlaveMinerLongScan", 48) or deployment.deploy(world, miner):
            world.later(_PAUSE, _work, miner)
        return
    for cell in cells:
        world.system(Storage).deposit(world, miner.house, world.system(Fields).take(world, cell, slave.storage))
    walk = 2 * math.isqrt(world.ground.gap_squared(miner.node, cells[-1])) * LEPTONS // max(slave.speed, 1)
    digging = slave.storage * slave.type.section.get_int("HarvestRate")
    world.later(max(walk + digging + section.get_int("SlaveReloadRate"), _PAUSE), _work, miner)
