"""Harvesters drive to a field, fill up, drive to a refinery and unload.

Each has at most one appointment, at which `_work` looks at how things stand and takes the next step. While it drives
it has none, and `on_settle` makes the next.
"""

from openrts.sim.kernels.calls import richest_patch
from openrts.sim.kernels.field import LEPTONS, PLAYABLE, SEEN, TIBERIUM
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.catalogue import FRAMES_PER_MINUTE
from openrts.sim.state.house import House
from openrts.sim.state.system import System, only_for
from openrts.sim.state.world import World
from openrts.sim.systems import blasts, chrono, damage, missions
from openrts.sim.systems.economy.storage import Storage
from openrts.sim.systems.tiberium import Fields, Load

_TICKS_TO_A_BAIL = 9
_PORTION = 7  # the bails that are handed over at once
_TIPPING = 4  # ore is tipped out whole, which with the turn into the bay takes as long as so many bails of tiberium
_TURNING_TIME = 10  # frames at each stop
_QUEUE_TIME, _NO_FIELD_TIME = 60, 420
_BAY_REACH = 3  # cells from the bay at which a harvester that can get no nearer unloads
_SURCHARGE_WHEN_BUSY = (10 * LEPTONS) ** 2
_EMPTY = Load()


class Harvesting(System):
    CONTAINERS = ("loads", "expected", "homing", "patches", "bays")

    def __init__(self, world: World) -> None:
        self.loads: dict[Actor, Load] = {}
        self.expected: set[Actor] = set()  # those that have an appointment
        self.homing: set[Actor] = set()
        self.patches: dict[Actor, int] = {}  # the cell that each dug last
        self.bays: dict[Actor, tuple[Actor, int]] = {}  # by refinery, who is unloading and when his portion is done

    def on_appear(self, world: World, actor: Actor) -> None:
        if actor.stats.is_building and not world.loading and actor.stats.flag("DockUnload"):
            for each in actor.house.troops():
                self.on_mission(world, each)

    @only_for(lambda stats: stats.harvester)
    def on_mission(self, world: World, actor: Actor) -> None:
        if actor.stats.harvester and (actor.mission is Mission.HARVEST or _is_slacking(actor)):
            self.expect(world, actor, 1)

    def on_settle(self, world: World, actor: Actor) -> None:
        if actor.stats.harvester and actor.mission is Mission.HARVEST:
            self.expect(world, actor, max(actor.retry_at - world.frame, _TURNING_TIME))

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        """A harvester goes with the refinery that it is in, and its load may explode."""
        if docked := self.docked_at(world, wreck):
            damage.destroy(world, docked)
        power = self.loads.pop(wreck, _EMPTY).power
        if power > 0 and world.catalogue.combat.get_bool("TiberiumExplosive") and not world.harvesters_immune:
            world.later(1, blasts.wide_blast, wreck.cell, 3 * LEPTONS // 2, power, world.catalogue.c4_warhead, None)

    def on_owner_change(self, world: World, actor: Actor, loser: House) -> None:
        if docked := self.docked_at(world, actor):
            damage.change_owner(world, docked, actor.house)

    def expect(self, world: World, harvester: Actor, frames: int) -> None:
        if harvester not in self.expected:
            self.expected.add(harvester)
            world.later(frames, _work, harvester)

    def docked_at(self, world: World, refinery: Actor) -> Actor | None:
        harvester, until = self.bays.get(refinery, (None, 0))
        is_there = harvester and harvester.on_map and harvester.mission is Mission.HARVEST
        return harvester if is_there and world.frame <= until else None


def _is_slacking(harvester: Actor) -> bool:
    """The computer sends a harvester that is on guard back to work."""
    return harvester.mission is Mission.GUARD and not harvester.house.human and not harvester.team


def docks_of(harvester: Actor) -> list[Actor]:
    return [each for each in harvester.house.owned_with("DockUnload") if each.stats.id.upper() in harvester.stats.docks]


def _work(world: World, harvester: Actor) -> None:
    state = world.system(Harvesting)
    state.expected.remove(harvester)
    if not harvester.on_map or harvester.goal or harvester.target:
        return
    if harvester.mission is not Mission.HARVEST:
        if _is_slacking(harvester) and docks_of(harvester):
            missions.assign(world, harvester, Mission.HARVEST)
        return
    world.models_used.add("harvesting")
    if harvester.next_node or world.frame < harvester.stunned_until:
        wait = _TURNING_TIME
    elif harvester not in state.homing and (digging := _dig(world, state, harvester)):
        wait = digging
    elif not (docks := docks_of(harvester)):
        missions.assign(world, harvester, Mission.GUARD)
        return
    elif harvester in state.homing or not _go_to_field(world, state, harvester):
        wait = _bring_home(world, state, harvester, docks)
    else:
        return
    if not harvester.goal:
        state.expect(world, harvester, wait)


def _dig(world: World, state: Harvesting, harvester: Actor) -> int:
    """Take what there is room for from the cell under it. Return the frames that that takes, or 0 for nothing."""
    load = state.loads.get(harvester, _EMPTY)
    if load.bails >= harvester.stats.storage or not world.ground.is_tiberium(harvester.node):
        return 0
    taken = world.system(Fields).take(world, harvester.node, harvester.stats.storage - load.bails)
    state.loads[harvester], state.patches[harvester] = load.plus(taken), harvester.node
    return max(taken.bails * _TICKS_TO_A_BAIL * world.catalogue.general.get_int("HarvesterLoadRate", 2), 1)


def _go_to_field(world: World, state: Harvesting, harvester: Actor) -> bool:
    """Head for more tiberium, and say whether it does. One with a part load looks only nearby."""
    general, bails = world.catalogue.general, state.loads.get(harvester, _EMPTY).bails
    if bails >= harvester.stats.storage:
        return False
    near, far = general.get_int("TiberiumNearScan", 6), general.get_int("TiberiumFarScan", 32)
    if world.catalogue.mechanics.ore:
        near, far = general.get_int("TiberiumShortScan", near), general.get_int("TiberiumLongScan", far)
    cell = _find_patch(world, harvester, state.patches.get(harvester, harvester.node), near)
    if not cell and not bails:
        cell = _find_patch(world, harvester, harvester.node, far)
    if cell:
        missions.head_for(world, harvester, cell)
    return bool(cell)


def _find_patch(world: World, harvester: Actor, origin: int, radius: int) -> int:
    ground = world.ground
    ground.graph(harvester.graph)
    must_be_seen = harvester.house is world.player and not world.scenario.basic.multiplayer
    marks, bails = TIBERIUM | PLAYABLE | SEEN * must_be_seen, world.system(Fields).bails
    return int(richest_patch(ground.field, harvester.slot, origin, min(radius, ground.side), marks, bails))


def _bring_home(world: World, state: Harvesting, harvester: Actor, docks: list[Actor]) -> int:
    """Drive to a refinery, or unload at it. Return the frames until the next step."""
    load = state.loads.get(harvester, _EMPTY)
    if not load.bails:
        return _NO_FIELD_TIME
    state.homing.add(harvester)

    def cost(dock: Actor) -> int:
        docked = state.docked_at(world, dock)
        return -1 if docked is harvester else harvester.distance_squared(dock) + _SURCHARGE_WHEN_BUSY * bool(docked)

    refinery = min(docks, key=cost)
    bay = _bay_of(world, refinery, harvester)
    docked = state.docked_at(world, refinery)
    if docked is not harvester:
        has_tried = harvester.destination == bay and world.ground.gap_squared(harvester.node, bay) <= _BAY_REACH**2
        if harvester.node != bay and not has_tried:
            missions.head_for(world, harvester, bay)
            if harvester.stats.roles.teleports and not docked:
                chrono.jump(world, harvester, bay)
            return 0
        if docked:
            return _QUEUE_TIME
    else:
        portion, load = load.split(load.bails if world.catalogue.mechanics.ore else _PORTION)
        state.loads[harvester] = load
        world.system(Storage).deposit(world, harvester.house, portion)
    if not load.bails:
        state.homing.remove(harvester)
        del state.bays[refinery]
        return _TURNING_TIME
    rate = world.catalogue.general.get_float("HarvesterDumpRate", 0.016) * FRAMES_PER_MINUTE
    frames = max(int((_TIPPING if world.catalogue.mechanics.ore else min(load.bails, _PORTION)) * rate), 1)
    state.bays[refinery] = harvester, world.frame + frames
    return frames


def _bay_of(world: World, refinery: Actor, harvester: Actor) -> int:
    """A harvester backs in from the east."""
    (x, y), (width, height) = refinery.cell, refinery.stats.type.foundation
    east = world.ground.index((x + width, y + height // 2))
    return world.ground.nearest_open(harvester.graph, east, start=harvester.node, radius=width + 1) or east
