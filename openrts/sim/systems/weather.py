"""The ambient light, and ion storms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Cell, Kind, Locomotor
from openrts.sim.state.system import System
from openrts.sim.systems import combat, damage
from openrts.triggers.host import NEVER
from openrts.triggers.trace import FRAMES_PER_SECOND

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.world import World

_ENDLESS = -1
_GROUNDED = (Locomotor.FLY, Locomotor.HOVER)


class Weather(System):
    """It holds what lies behind `world.ambient` and `world.storm`."""

    def __init__(self, world: World) -> None:
        self.daylight = world.ambient
        self.fade_step = round(100 * world.scenario.rules.section("AudioVisual").get_float("AmbientChangeStep", 0.2))
        self.fade_frames = world.catalogue.frames("AmbientChangeRate", 0.2, "AudioVisual")
        self.fading = False
        self.storm_warned = False
        self.storm_length = 0
        self.storms = 0  # counted, so that the end of one that was stopped early can't end the next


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
    for actor in _ion_sensitive(world):
        if actor.on_map and actor.is_flying and actor.stats.kind is Kind.AIRCRAFT:
            damage.destroy(world, actor)
        actor.stunned_until = NEVER
    start_fade(world)
    _call_next_bolt(world)
    if sky.storm_length != _ENDLESS:
        world.later(sky.storm_length, end_storm, sky.storms)


def _ion_sensitive(world: World) -> list[Actor]:
    grounded = (actor for actor in world.actors.values() if actor.stats.type.locomotor in _GROUNDED)
    return [actor for actor in grounded if not actor.stats.flag("HunterSeeker")]


def end_storm(world: World, which: int | None = None) -> None:
    if world.storm and which in (None, world.system(Weather).storms):
        world.storm = False
        world.trace.emit("storm", raging=False)
        for actor in _ion_sensitive(world):
            actor.stunned_until = actor.wake = 0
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
    elif candidates := [actor for actor in world.actors.values() if actor.on_map and not actor.is_flying]:
        rods = [each for each in candidates if each.stats.lightning_rod and each.switched_on]
        struck = world.dice.pick(rods if rods and world.dice.chance(50) else candidates)
        if not (struck.team and struck.team.definition.ion_immune):
            lightning(world, struck.cell)


def lightning(world: World, cell: Cell) -> None:
    points = world.catalogue.general.get_int("IonLightningDamage", 500)
    combat.detonate(world, world.passing_spot(cell), points, world.catalogue.storm_warhead)
