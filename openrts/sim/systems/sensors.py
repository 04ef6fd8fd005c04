"""What acts on all that is around it: spotlights, cloak generators and detectors."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.generic.grid import DX, DY
from openrts.sim.kernels.field import GROUND, LEPTONS
from openrts.sim.kernels.targets import ARMS_LENGTH
from openrts.sim.state.abilities import Ability
from openrts.sim.state.system import System
from openrts.sim.systems import missions, sight
from openrts.triggers.host import NEVER

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_SPOTLIGHT_EVENTS = ("enemy_in_spotlight", "enemy_in_spotlight_repeating")
_LOOK_INTERVAL, _SWEEP_LOOKS = 6, 12  # frames between looks, and looks from one end of the sweep to the other
_SURVEY_INTERVAL = 60
_IDLE_LOOKS = 8  # how many looks a beam skips while no stranger is anywhere near it
_FASTEST = 40  # leptons a frame, which hardly anything on the ground exceeds
_DIAGONAL = 181  # 256 over the root of two


def start_spotlight(world: World, tower: Actor) -> None:
    """A beam matters only to the tag on its own building."""
    if tower.stats.flag("HasSpotlight") and tower.tag and not tower.tag.watches.isdisjoint(_SPOTLIGHT_EVENTS):
        world.later(_LOOK_INTERVAL, _sweep, tower)


def _sweep(world: World, tower: Actor) -> None:
    """The beam slides to and fro across the ground that its building faces."""
    if not (tower.on_map and tower.tag and tower.tag.alive):
        return
    general = world.catalogue.general
    ahead = _beam_length(world)
    width = int((ahead + general.get_int("SpotlightMovementRadius", 2000)) * general.get_float("SpotlightAngle", 0.5))
    margin = width // 2 + 2 * LEPTONS + _IDLE_LOOKS * _LOOK_INTERVAL * _FASTEST
    is_quiet = not world.ground.has_strangers(*beam_at(world, tower), margin, ~tower.house.allies)
    world.later(_LOOK_INTERVAL * (_IDLE_LOOKS if is_quiet else 1), _sweep, tower)
    if is_quiet or not (tower.sweeps and tower.is_running(world.frame)):
        return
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
    around = world.near(actor.x, actor.y, ARMS_LENGTH)
    return any(Ability.SENSORS in each.abilities and not each.house.is_ally(actor.house) for each in around)


class Sensors(System):
    """Cloak generators and sensor arrays are looked at now and then, for as long as any stands."""

    CONTAINERS = ("generators", "arrays", "hidden", "sensed")

    def __init__(self, world: World) -> None:
        self.generators: list[Actor] = []
        self.arrays: list[Actor] = []
        self.hidden: set[Actor] = set()  # by a generator
        self.sensed: list[Actor] = []
        self.surveying = False

    def on_appear(self, world: World, actor: Actor) -> None:
        if not actor.stats.is_building:
            return
        self.generators += [actor] * actor.stats.flag("CloakGenerator")
        self.arrays += [actor] * actor.stats.flag("SensorArray")
        if (self.generators or self.arrays) and not self.surveying:
            self.surveying = True
            world.later(1, _survey)

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        if wreck.house.bit & world.spied and wreck.stats.flag("Radar"):
            set_spied(world, wreck.house, spied=False)


def _survey(world: World) -> None:
    sensors = world.system(Sensors)
    sensors.generators = [each for each in sensors.generators if each.on_map]
    sensors.arrays = [each for each in sensors.arrays if each.on_map]
    _spread_cloaks(world, sensors)
    for actor in sensors.sensed:
        actor.sensed_by = 0
    sensors.sensed = []
    for array in sensors.arrays:  # An array keeps its cover when it loses power.
        for actor in _covered_by(world, array):
            if actor.visible_until != NEVER:
                actor.sensed_by |= array.house.bit
                sensors.sensed.append(actor)
    sensors.surveying = bool(sensors.generators or sensors.arrays)
    if sensors.surveying:
        world.later(_SURVEY_INTERVAL, _survey)


def _covered_by(world: World, building: Actor) -> list[Actor]:
    cells = min(max(building.stats.type.section.get_int("CloakRadiusInCells", 20), 0), 64)
    return world.near(building.x, building.y, cells * LEPTONS)


def _spread_cloaks(world: World, sensors: Sensors) -> None:
    """Hide what each house owns around its working generators. A detector beside a building shows it up."""
    working = (each for each in sensors.generators if each.is_running(world.frame))
    hidden = {each for source in working for each in _covered_by(world, source) if each.house is source.house}
    for actor in hidden ^ sensors.hidden:
        if not (actor.cloak_is_fixed or actor.can_cloak):
            actor.visible_until = world.frame if actor in hidden else NEVER
    sensors.hidden = hidden
    for source in sensors.generators:
        for visitor in _covered_by(world, source) if source in hidden else ():
            if visitor.house is not source.house and Ability.SENSORS in visitor.abilities:
                _show_up_buildings(world, visitor)


def _show_up_buildings(world: World, detector: Actor) -> None:
    for actor in world.near(detector.x, detector.y, ARMS_LENGTH):
        if actor.stats.is_building and not detector.house.is_ally(actor.house):
            actor.expose(world.frame + _SURVEY_INTERVAL)


def set_spied(world: World, house: House, *, spied: bool) -> None:
    """While the player has a spy in a house's radar, all that the house sees is his."""
    world.spied = world.spied | house.bit if spied else world.spied & ~house.bit
    for actor in list(house.actors.values()):
        if actor.on_map:
            missions.take_stance(world, actor)
            sight.look(world, actor)
