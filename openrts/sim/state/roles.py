"""The parts that a type can play in the mechanics that only some games have."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING

from openrts.scenario.ground import Locomotor, SpeedType
from openrts.scenario.records import Kind

if TYPE_CHECKING:
    from openrts.scenario.objecttypes import ObjectType
    from openrts.sim.state.catalogue import Catalogue


class Lodging(Enum):
    """A building can take objects in for one of these purposes."""

    GARRISON = auto()
    TANK_BUNKER = auto()
    REACTOR = auto()
    GRINDER = auto()


_LODGINGS = {
    "CanBeOccupied": Lodging.GARRISON,
    "Bunker": Lodging.TANK_BUNKER,
    "InfantryAbsorb": Lodging.REACTOR,
    "Grinding": Lodging.GRINDER,
}


class Roles:
    """Every role is off in a game that lacks its mechanic."""

    def __init__(self, type_: ObjectType, catalogue: Catalogue) -> None:
        mechanics, section, flag = catalogue.mechanics, type_.section, type_.section.get_bool
        is_building, is_soldier = type_.kind is Kind.STRUCTURE, type_.kind is Kind.INFANTRY

        lodgings = (each for key, each in _LODGINGS.items() if flag(key))
        self.lodging = next(lodgings, None) if mechanics.garrisons and is_building else None
        self.berths = {
            Lodging.GARRISON: max(section.get_int("MaxNumberOccupants"), 0),
            Lodging.REACTOR: type_.passengers,
            None: 0,
        }.get(self.lodging, 1)
        # A civilian building is of no use as a garrison at this strength or below.
        self.ruined_at = int(type_.strength * catalogue.condition_red)
        self.occupier = mechanics.garrisons and is_soldier and flag("Occupier")

        self.takes_charges = flag("Repairable", True) and (not mechanics.special_weapons or flag("CanC4", True))

        self.naval = mechanics.ships and flag("Naval")
        self.water_bound = mechanics.ships and is_building and flag("WaterBound")
        self.underwater = mechanics.ships and flag("Underwater")
        floats = type_.speed_type in (SpeedType.AMPHIBIOUS, SpeedType.HOVER)
        self.amphibious = mechanics.ships and floats and type_.locomotor not in (Locomotor.JUMPJET, Locomotor.FLY)
        self.carries_vehicles = mechanics.ships and type_.passengers > 0
        self.sonar = section.get_int("SensorsSight") if mechanics.ships and flag("Sensors") else 0  # in cells

        self.spy = mechanics.spies and is_soldier and flag("Agent")
        self.disguises = mechanics.spies and is_soldier and flag("CanDisguise")
        self.hides_when_still = mechanics.spies and flag("DisguiseWhenStill")

        self.hovers = mechanics.free_flight and flag("BalloonHover")
        self.teleports = mechanics.free_flight and flag("Teleporter")
        self.fires_on_the_move = mechanics.free_flight and flag("OpportunityFire")

        self.slaver = mechanics.ore and "Enslaves" in section  # a slave miner, on the move or deployed

        special = mechanics.special_weapons
        self.mind_proof = special and flag("ImmuneToPsionics", is_building)
        self.never_scans = (special and not flag("CanPassiveAquire", True)) or flag("EMPulseCannon")
        self.never_retaliates = special and not flag("CanRetaliate", True)
        self.guards_area = special and flag("DefaultToGuardArea")
        self.beneath_notice = special and type_.insignificant
        self.digs_in = special and flag("DeployFire") and (flag("Deployer") or flag("IsSimpleDeployer"))
        self.gunner = special and flag("Gunner")
        self.open_topped = special and flag("OpenTopped")
        self.spawned = special and flag("Spawned")
