"""Actions on places and on the sky. One whose waypoint is not on the map does nothing."""

import math
from collections.abc import Callable

import numpy as np

from openrts.scenario import Cell
from openrts.scenario.parameters import Call
from openrts.scenario.records import Rect
from openrts.sim.kernels.field import PLAYABLE
from openrts.sim.state.catalogue import FRAMES_PER_MINUTE
from openrts.sim.state.world import ActionHandler, World
from openrts.sim.systems import powers, sight, strikes, weather
from openrts.sim.systems.tiberium import Fields
from openrts.triggers.host import Firing
from openrts.triggers.trace import FRAMES_PER_SECOND


def _at_waypoint(effect: Callable[[World, Cell, Call], object]) -> ActionHandler:
    return lambda world, _, call: call.cell and effect(world, call.cell, call)


def _there(effect: Callable[[World, Cell], object]) -> ActionHandler:
    return _at_waypoint(lambda world, cell, _: effect(world, cell))


def _within_reveal_radius(effect: Callable[[World, Cell, int], object]) -> ActionHandler:
    return _there(lambda world, cell: effect(world, cell, world.catalogue.general.get_int("RevealTriggerRadius", 5)))


def _light_flare(world: World, cell: Cell) -> None:
    sight.reveal_around(world, cell, int(world.scenario.rules.section("AudioVisual").get_float("DropZoneRadius", 4)))


def _resize_view(world: World, _: Firing, call: Call) -> None:
    side, marks = world.ground.side, world.ground.field.marks
    area = Rect(*(min(max(call.number(name), -side), side) for name in Rect._fields))
    marks[:] = marks & ~np.uint8(PLAYABLE) | world.scenario.grid.visible_within(area).ravel() * np.uint8(PLAYABLE)


def _explosion(world: World, cell: Cell, call: Call) -> None:
    if weapon := call.type_id("weapon"):
        strikes.scripted_explosion(world, cell, weapon)
    elif world.scenario.engine.quirks.unknown_weapon_crashes:
        lead = f"weapon {call.number('weapon')} is not in [Weapons], so nothing explodes"
        world.trace.emit_once("note", text=f"{lead}; a number beyond all the rules' weapons can crash the game")


def _lightning(world: World, cell: Cell) -> None:
    (powers.bolt if world.catalogue.mechanics.powers else weather.lightning)(world, cell)


def _meteor(world: World, cell: Cell, call: Call) -> None:
    strikes.meteor(world, cell, world.scenario.rules.section(call.type_id("meteor") or ""))


def _scaled(real: float, scale: int) -> int:
    """Scale a figure that is written as the bits of a float, which may be anything."""
    return round(min(max(real, 0), 1e6) * scale) if math.isfinite(real) else 0


def _set_light(world: World, _: Firing, call: Call) -> None:
    world.system(weather.Weather).daylight = call.number("level")
    weather.start_fade(world)


def _set_fade_step(world: World, _: Firing, call: Call) -> None:
    world.system(weather.Weather).fade_step = _scaled(call.real("step"), 100)
    weather.start_fade(world)


def _set_fade_rate(world: World, _: Firing, call: Call) -> None:
    world.system(weather.Weather).fade_frames = max(
        _scaled(call.real("rate"), FRAMES_PER_MINUTE), call.number("rate") > 0
    )
    weather.start_fade(world)


HANDLERS: dict[str, ActionHandler] = {
    "reveal_map": lambda world, *_: sight.reveal_map(world),
    "reveal_around": _within_reveal_radius(sight.reveal_around),
    "reshroud_around": _within_reveal_radius(sight.reshroud_around),
    "drop_zone_flare": _there(_light_flare),
    "reveal_zone": _there(sight.reveal_zone),
    "reshroud": lambda world, *_: sight.reshroud(world),
    "grow_shroud": lambda world, *_: sight.grow_shroud(world),
    "resize_view": _resize_view,
    "reduce_tiberium": _there(lambda world, cell: world.ground.clear_tiberium(cell)),
    "explosion": _at_waypoint(_explosion),
    "apply_damage": _there(strikes.demolition),
    "meteor": _at_waypoint(_meteor),
    "meteor_shower": _at_waypoint(lambda world, cell, call: strikes.meteor_shower(world, cell, call.number("size"))),
    "lightning_strike": _there(_lightning),
    "ion_cannon_strike": _there(strikes.ion_cannon),
    "multi_missile_strike": _there(lambda world, cell: strikes.missile(world, cell, "MultiLauncher")),
    "chemical_missile_strike": _there(lambda world, cell: strikes.missile(world, cell, "ChemLauncher")),
    "start_ion_storm": lambda world, _, call: weather.order_storm(world, call.number("seconds") * FRAMES_PER_SECOND),
    "stop_ion_storm": lambda world, *_: weather.end_storm(world),
    "set_ambient_light": _set_light,
    "set_ambient_step": _set_fade_step,
    "set_ambient_rate": _set_fade_rate,
    "tiberium_growth": lambda world, _, call: setattr(world.system(Fields), "growing", call.is_on("on")),
    # Veins and ice don't grow in this model, whichever way these are switched.
    **dict.fromkeys(("vein_growth", "ice_growth"), lambda *_: None),
}
