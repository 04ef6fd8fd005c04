"""The ambient light, and ion storms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Cell, Kind, Locomotor
from openrts.scenario.risks import dreads_storms
from openrts.sim.kernels.field import FIXED, WALKS
from openrts.sim.state.system import System
from openrts.sim.systems import combat, damage, missions
from openrts.triggers.dice import Dice
from openrts.triggers.trace import FRAMES_PER_SECOND

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.world import World

_ENDLESS = -1
_GAITS_IN_A_STORM = {Locomotor.FLY: FIXED, Locomotor.HOVER: FIXED, Locomotor.JUMPJET: WALKS}
# These are the chances, in percent, that an object is among those at which a bolt may be aimed.
_ANYTHING, _ROD_ON_A_BUILDING, _ROD_ON_THE_MOVE = 2, 42, 12


class Weather(System):
    """This holds the fade of the light and the course of a storm, which set `world.ambient` and `world.storm`."""

    def __init__(self, world: World) -> None:
        self.daylight = world.ambient
        self.fade_step = round(100 * world.scenario.rules.section("AudioVisual").get_float("AmbientChangeStep", 0.2))
        self.fade_frames = world.catalogue.frames("AmbientChangeRate", 0.2, "AudioVisual")
        self.fading = False
        self.storm_warned = False
        self.storm_length = 0
        self.storms = 0  # counted, so that the end of one that was stopped early can't end the next

    def on_appear(self, world: World, actor: Actor) -> None:
        if world.storm:
            _ground(world, actor)


def start_fade(world: World) -> None:
    if not world.system(Weather).fading:
        world.system(Weather).fading = True
        world.later(1, _fade)


def _fade(world: World) -> None:
    sky = world.system(Weather)
    stormy = round(100 * world.scenario.lighting.get_float("IonAmbient", sky.daylight / 100))
    gap = (stormy if world.storm else sky.daylight) - world.ambient
    sky.fading = bool(gap and sky.fade_frames and sky.fade_step > 0)
    if sky.fading:
        world.ambient += min(max(gap, -sky.fade_step), sky.fade_step)
        world.logic.wake("light")
        world.later(sky.fade_frames, _fade)


def order_storm(world: World, frames: int) -> None:
    """A second order during the warning changes only the length."""
    sky = world.system(Weather)
    if world.storm:
        return
    sky.storm_length = frames
    if not sky.storm_warned:
        sky.storm_warned = True
        warning = world.catalogue.general.get_int("IonStormWarning", 31) * FRAMES_PER_SECOND
        if warning > 0:
            world.later(warning, _break)
        else:
            _break(world)


def _break(world: World) -> None:
    sky = world.system(Weather)
    world.storm, sky.storm_warned = True, False
    sky.storms += 1
    world.trace.emit("storm", raging=True)
    for actor in [actor for actor in world.actors.values() if actor.on_map]:
        if dreads_storms(world.scenario, actor.stats.type):
            text = f"a storm can crash the game if a {actor.stats.id} is in the air as it breaks; the run goes on"
            world.trace.emit_once("note", text=text)
        _ground(world, actor)
        _crash(world, actor)
    start_fade(world)
    _call_next_bolt(world)
    if sky.storm_length != _ENDLESS:
        world.later(sky.storm_length, end_storm, sky.storms)


def _ground(world: World, actor: Actor) -> None:
    """A storm stops what flies or hovers, though a hovercraft can still fire. A jumpjet on the ground must walk."""
    gait = _GAITS_IN_A_STORM.get(actor.stats.type.locomotor)
    if gait is not None and actor.gait and not actor.stats.flag("HunterSeeker"):
        _set_gait(world, actor, gait)
        world.later(1, _crash, actor)


def _set_gait(world: World, actor: Actor, gait: int) -> None:
    actor.gait, actor.goal, actor.route_end, actor.destination = gait, 0, 0, 0
    if gait == WALKS:
        world.ground.graph(actor.graph)
    missions.lose_target(world, actor)


def _crash(world: World, actor: Actor) -> None:
    if actor.on_map and actor.is_flying and actor.gait != actor.stats.gait:
        if actor.stats.kind is Kind.AIRCRAFT and actor.strength < actor.stats.type.strength:
            world.logic.offer(actor, "first_damaged")  # a crash is offered as the first damage, even when it isn't
        damage.destroy(world, actor)


def end_storm(world: World, which: int | None = None) -> None:
    world.hooks.on_calm(world)
    if world.storm and which in (None, world.system(Weather).storms):
        world.storm = False
        world.trace.emit("storm", raging=False)
        for actor in world.actors.values():
            if actor.gait != actor.stats.gait:
                _set_gait(world, actor, actor.stats.gait)
        start_fade(world)


def _call_next_bolt(world: World) -> None:
    percent = world.catalogue.general.get_float("IonLightningFrequency", 25)
    if percent >= 0.1:
        world.later(world.dice.between(1, int(200 / percent)), _bolt, world.system(Weather).storms)


def _bolt(world: World, storm: int) -> None:
    if not world.storm or storm != world.system(Weather).storms:
        return
    _call_next_bolt(world)
    side = world.ground.side
    if world.dice.chance(world.catalogue.general.get_float("IonLightningRandomness", 90)):
        while not world.scenario.on_playfield(cell := (world.dice.below(side), world.dice.below(side))):
            pass
        lightning(world, cell)
    elif struck := _aim_bolt(world):
        lightning(world, struck.cell)


def _aim_bolt(world: World) -> Actor | None:
    """Each object draws its own lot from its place, so one more bystander changes nobody else's."""
    salt, lots = world.dice.below(1 << 32) << 24, {}
    for actor in world.actors.values():
        dice = Dice(salt + actor.node, stream=0)
        if actor.on_map and dice.below(100) < _attraction(actor):
            lots[actor] = dice.below(1 << 32)
    return min(lots, key=lots.__getitem__, default=None)


def _attraction(actor: Actor) -> int:
    stats = actor.stats
    if stats.kind is Kind.AIRCRAFT or (actor.team and actor.team.definition.ion_immune and not stats.lightning_rod):
        return 0
    if stats.lightning_rod and actor.switched_on and actor.gait == stats.gait:
        return _ROD_ON_A_BUILDING if stats.is_building else _ROD_ON_THE_MOVE
    return _ANYTHING


def lightning(world: World, cell: Cell) -> None:
    points = world.catalogue.general.get_int("IonLightningDamage", 500)
    combat.detonate(world, world.passing_spot(cell), points, world.catalogue.storm_warhead)
