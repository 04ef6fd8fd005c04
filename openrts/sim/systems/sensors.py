"""What acts on all that is around it: spotlights, cloak generators and detectors."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.generic.grid import DX, DY
from openrts.scenario import Kind
from openrts.sim.kernels.field import GROUND, LEPTONS
from openrts.sim.kernels.targets import ARMS_LENGTH
from openrts.triggers.host import NEVER

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_SPOTLIGHT_EVENTS = ("enemy_in_spotlight", "enemy_in_spotlight_repeating")
_LOOK_INTERVAL, _SWEEP_LOOKS = 6, 12  # frames between looks, and looks from one end of the sweep to the other
_DIAGONAL = 181  # 256 over the root of two


def start_spotlight(world: World, tower: Actor) -> None:
    """A beam matters only to the tag on its own building."""
    if tower.stats.flag("HasSpotlight") and tower.tag and not tower.tag.watches.isdisjoint(_SPOTLIGHT_EVENTS):
        world.later(_LOOK_INTERVAL, _sweep, tower)


def _sweep(world: World, tower: Actor) -> None:
    """The beam slides to and fro across the ground that its building faces."""
    if not (tower.on_map and tower.tag and tower.tag.alive):
        return
    world.later(_LOOK_INTERVAL, _sweep, tower)
    if not (tower.sweeps and tower.is_running(world.frame)):
        return
    general = world.catalogue.general
    ahead = _beam_length(world)
    width = int((ahead + general.get_int("SpotlightMovementRadius", 2000)) * general.get_float("SpotlightAngle", 0.5))
    aside = abs(world.frame // _LOOK_INTERVAL % (2 * _SWEEP_LOOKS) - _SWEEP_LOOKS) * width // _SWEEP_LOOKS - width // 2
    x, y = beam_at(world, tower, aside)
    lit = world.near(x, y, min(general.get_int("SpotlightRadius", 175) + 30, 2 * LEPTONS))
    if any(each.bulk and each.altitude == GROUND and not tower.house.is_ally(each.house) for each in lit):
        for event in _SPOTLIGHT_EVENTS:
            world.logic.offer(tower, event)


def beam_at(world: World, tower: Actor, aside: int = 0) -> tuple[int, int]:
    """Return where a spotlight falls, in leptons, when it is so far from the middle of its sweep."""
    ahead = _beam_length(world)
    direction = (tower.facing + 16) // 32 % 8
    across, down = (step[direction] * (_DIAGONAL if direction % 2 else LEPTONS) for step in (DX, DY))
    return tower.x + (across * ahead - down * aside) // LEPTONS, tower.y + (down * ahead + across * aside) // LEPTONS


def _beam_length(world: World) -> int:
    return world.catalogue.general.get_int("SpotlightLocationRadius", 1000)


def is_beside_detector(world: World, actor: Actor) -> bool:
    """Every soldier is a detector, unless his type says otherwise."""
    strangers = (each for each in world.near(actor.x, actor.y, ARMS_LENGTH) if not each.house.is_ally(actor.house))
    return any(each.stats.flag("Sensors", each.stats.kind is Kind.INFANTRY) for each in strangers)


def spread_cloak(world: World, house: House, generators: list[Actor]) -> None:
    """Hide what the house owns around its working generators, and nothing else that can't hide by itself."""
    hidden: set[Actor] = set()
    for generator in generators:
        if generator.is_running(world.frame):
            radius = min(max(generator.stats.type.section.get_int("CloakRadiusInCells", 20), 0), 64) * LEPTONS
            hidden.update(world.near(generator.x, generator.y, radius))
    for actor in house.actors.values():
        if not (actor.cloak_is_fixed or actor.stats.cloaks) and (actor in hidden) == (actor.visible_until == NEVER):
            actor.visible_until = world.frame if actor in hidden else NEVER
    house.cloaked = bool(hidden)
