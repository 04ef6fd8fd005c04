"""An object type is what the rules say of one kind of vehicle, infantry, structure or aircraft."""

import re
from dataclasses import dataclass
from itertools import product

from openrts.formats.ini import Ini, Section
from openrts.formats.values import optional_name
from openrts.scenario.ground import Locomotor, MovementZone, SpeedType, named
from openrts.scenario.records import Cell, Kind

_LOCOMOTORS = {
    "4A582741": Locomotor.DRIVE,
    "4A582742": Locomotor.HOVER,
    "4A582743": Locomotor.TUNNEL,
    "4A582744": Locomotor.WALK,
    "4A582745": Locomotor.DROP_POD,
    "4A582746": Locomotor.FLY,
    "4A582747": Locomotor.TELEPORT,
    "55D141B8": Locomotor.MECH,
    "92612C46": Locomotor.JUMPJET,
    "3DC0B295": Locomotor.LEVITATE,
}
_FACTORIES = {
    "unittype": Kind.UNIT,
    "infantrytype": Kind.INFANTRY,
    "buildingtype": Kind.STRUCTURE,
    "aircrafttype": Kind.AIRCRAFT,
}
# How each kind moves where its rules don't say, and the strength, armor and speed of a type that we know nothing of.
_MOVEMENT = {
    Kind.UNIT: (SpeedType.WHEEL, MovementZone.NORMAL, Locomotor.DRIVE),
    Kind.INFANTRY: (SpeedType.FOOT, MovementZone.INFANTRY, Locomotor.WALK),
    Kind.STRUCTURE: (SpeedType.WHEEL, MovementZone.NORMAL, Locomotor.NONE),
    Kind.AIRCRAFT: (SpeedType.WINGED, MovementZone.FLY, Locomotor.FLY),
}
_BODIES = {
    Kind.UNIT: (300, "light", 6),
    Kind.INFANTRY: (100, "none", 4),
    Kind.STRUCTURE: (500, "wood", 0),
    Kind.AIRCRAFT: (200, "light", 14),
}
_FOUNDATION = re.compile(r"([0-9])x([0-9])", re.IGNORECASE)
_WIDEST_FOUNDATION = 32


@dataclass(frozen=True, slots=True)
class ObjectType:
    """`known` is false, and `index` -1, for a type that the rules don't list. Other keys are in `section` and `art`."""

    id: str
    name: str
    kind: Kind
    index: int
    known: bool
    strength: int
    armor: str  # in lower case
    speed: int  # as the rules write it, 0 to 100
    speed_type: SpeedType
    movement_zone: MovementZone
    locomotor: Locomotor
    foundation: tuple[int, int]  # cells along x and y
    power: int  # a drain is negative
    cost: int
    tech_level: int
    owners: tuple[str, ...]
    prerequisites: tuple[str, ...]
    sight: int
    primary: str | None
    secondary: str | None
    passengers: int
    insignificant: bool
    crusher: bool
    factory: Kind | None
    deploys_into: str | None
    section: Section
    art: Section


def foundation_of(section: Section, art: Ini) -> tuple[int, int]:
    """Return how many cells a building spans along x and y."""
    source = _foundation_source(section, art)
    if match := _FOUNDATION.match(source.get_str("Foundation")):
        return int(match[1]), int(match[2])
    width, height = (min(max(source.get_int(f"Foundation.{axis}"), 1), _WIDEST_FOUNDATION) for axis in "XY")
    return width, height


def footprint_of(section: Section, art: Ini) -> list[Cell]:
    """Return the cells that a building stands on, counted from its own. Ares lets the art list them one by one."""
    source, (width, height) = _foundation_source(section, art), foundation_of(section, art)
    if _is_custom(source):
        listed = (source.get_ints(f"Foundation.{index}") for index in range(width * height))
        return [(cell[0], cell[1]) for cell in listed if len(cell) == 2]
    return list(product(range(width), range(height)))


def _foundation_source(section: Section, art: Ini) -> Section:
    """The art's figure comes first: the type's own entry, then that of its image."""
    sources = art.section(section.name), art.section(section.get_str("Image", section.name))
    return next(
        (each for each in sources if _FOUNDATION.match(each.get_str("Foundation")) or _is_custom(each)), section
    )


def _is_custom(source: Section) -> bool:
    return source.get_str("Foundation").lower() == "custom"


def read_object_type(section: Section, art: Ini, kind: Kind, index: int, *, stand_in: bool) -> ObjectType:
    speed_type, zone, locomotor = _MOVEMENT[kind]
    strength, armor, speed = _BODIES[kind]
    sight = 5
    if index >= 0 and not stand_in and "Strength" in section:  # one that is really described gets the game's defaults
        armor, speed, sight = "none", 0, 0
    crusher = section.get_bool("Crusher")
    if kind is Kind.UNIT and crusher:
        speed_type = SpeedType.TRACK
    return ObjectType(
        id=section.name,
        name=section.get_str("Name", section.name),
        kind=kind,
        index=index,
        known=index >= 0,
        strength=max(1, section.get_int("Strength", strength)),
        armor=section.get_str("Armor", armor).lower(),
        speed=min(max(section.get_int("Speed", speed), 0), 100),
        speed_type=named(section.get_str("SpeedType"), speed_type),
        movement_zone=named(section.get_str("MovementZone"), zone),
        locomotor=_LOCOMOTORS.get(section.get_str("Locomotor")[1:9].upper(), locomotor),
        foundation=foundation_of(section, art) if kind is Kind.STRUCTURE else (1, 1),
        power=section.get_int("Power"),
        cost=section.get_int("Cost"),
        tech_level=section.get_int("TechLevel", 255),
        owners=section.get_list("Owner"),
        prerequisites=section.get_list("Prerequisite"),
        sight=section.get_int("Sight", sight),
        primary=optional_name(section.get_str("Primary")),
        secondary=optional_name(section.get_str("Secondary")),
        passengers=section.get_int("Passengers"),
        insignificant=section.get_bool("Insignificant"),
        crusher=crusher,
        factory=_FACTORIES.get(section.get_str("Factory").lower()),
        deploys_into=optional_name(section.get_str("DeploysInto")),
        section=section,
        art=art.section(section.get_str("Image", section.name)),
    )
