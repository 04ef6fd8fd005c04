"""A spotlight's beam slides to and fro across the ground that its building faces, and finds strangers in it."""

import math

from openrts.generic.grid import DX, DY
from openrts.sim.kernels.calls import nearest_walker
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.state.actor import Actor
from openrts.sim.state.ground import WIDEST_RADIUS
from openrts.sim.state.system import System
from openrts.sim.state.world import World

_EVENTS = ("enemy_in_spotlight", "enemy_in_spotlight_repeating")
_LOOK_INTERVAL, _SWEEP_LOOKS = 6, 12  # frames between looks, and looks from one end of the sweep to the other
_DIAGONAL = 181  # 256 over the root of two
_STRIDE = 40 * _LOOK_INTERVAL  # the leptons that hardly anything on the ground exceeds from one look to the next
_MOST_SKIPPED = 10  # looks, while no stranger is near enough to reach the beam in that time


class Spotlights(System):
    def __init__(self, world: World) -> None:
        general = world.catalogue.general
        self.length = general.get_int("SpotlightLocationRadius", 1000)
        lever = self.length + general.get_int("SpotlightMovementRadius", 2000)
        self.width = min(abs(int(lever * general.get_float("SpotlightAngle", 0.5))), WIDEST_RADIUS * LEPTONS)
        self.radius = min(max(general.get_int("SpotlightRadius", 175) + 30, 0), 2 * LEPTONS)

    def start(self, world: World) -> None:
        """A beam matters only to the tag on its own building."""
        for tower in world.actors.values():
            if tower.tag and tower.stats.flag("HasSpotlight") and not tower.tag.watches.isdisjoint(_EVENTS):
                world.later(_LOOK_INTERVAL, _look, tower, self.beam_at(tower))

    def beam_at(self, tower: Actor, aside: int = 0) -> tuple[int, int]:
        """Return where a spotlight falls, in leptons, when it is so far from the middle of its sweep."""
        direction = (tower.facing + 16) // 32 % 8
        unit = _DIAGONAL if direction % 2 else LEPTONS
        across, down = DX[direction] * unit, DY[direction] * unit
        x, y = across * self.length - down * aside, down * self.length + across * aside
        return tower.x + x // LEPTONS, tower.y + y // LEPTONS


def _look(world: World, tower: Actor, middle: tuple[int, int]) -> None:
    if not (tower.on_map and tower.tag and tower.tag.alive):
        return
    lights, field, strangers = world.system(Spotlights), world.ground.field, ~tower.house.allies
    swept = lights.width // 2 + lights.radius
    gap = math.isqrt(nearest_walker(field, *middle, swept + _MOST_SKIPPED * _STRIDE, strangers)) - swept
    world.later(_LOOK_INTERVAL * max(gap // _STRIDE, 1), _look, tower, middle)
    if gap > 0 or not (tower.sweeps and tower.is_running(world.frame)):
        return
    phase = abs(world.frame // _LOOK_INTERVAL % (2 * _SWEEP_LOOKS) - _SWEEP_LOOKS)
    x, y = lights.beam_at(tower, phase * lights.width // _SWEEP_LOOKS - lights.width // 2)
    if nearest_walker(field, x, y, lights.radius, strangers) <= lights.radius**2:
        for event in _EVENTS:
            world.logic.offer(tower, event)
