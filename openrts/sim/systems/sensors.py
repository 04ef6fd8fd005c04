"""Cloak generators hide what is around them, and detectors, sensor arrays and spies show things up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.sim.kernels.field import LEPTONS
from openrts.sim.kernels.targets import ARMS_LENGTH
from openrts.sim.state.abilities import Ability
from openrts.sim.state.ground import WIDEST_RADIUS
from openrts.sim.state.system import System
from openrts.sim.systems import missions, sight
from openrts.triggers.host import NEVER

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_SURVEY_INTERVAL = 60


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
    cells = min(max(building.stats.type.section.get_int("CloakRadiusInCells", 20), 0), WIDEST_RADIUS)
    return world.near(building.x, building.y, cells * LEPTONS)


def _spread_cloaks(world: World, sensors: Sensors) -> None:
    """Hide what each house owns around its working generators. A detector beside a building shows it up."""
    covers = {source: _covered_by(world, source) for source in sensors.generators if source.is_running(world.frame)}
    hidden = {each for source, covered in covers.items() for each in covered if each.house is source.house}
    for actor in hidden ^ sensors.hidden:
        if not (actor.cloak_is_fixed or actor.can_cloak):
            actor.visible_until = world.frame if actor in hidden else NEVER
            missions.listen(world, actor)
    sensors.hidden = hidden
    for source, covered in covers.items():
        for visitor in covered:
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
