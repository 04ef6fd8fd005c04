"""These are the game's words for ground and for ways of crossing it."""

from enum import IntEnum, StrEnum
from functools import cache
from typing import TypeVar


class Land(IntEnum):
    """Each land type has a section of the same name in the rules."""

    CLEAR = 0
    ROAD = 1
    WATER = 2
    ROCK = 3
    WALL = 4
    TIBERIUM = 5
    BEACH = 6
    ROUGH = 7
    ICE = 8
    RAILROAD = 9
    TUNNEL = 10
    WEEDS = 11


class SpeedType(IntEnum):
    """Each speed type is a key of the land types' sections."""

    FOOT = 0
    TRACK = 1
    WHEEL = 2
    HOVER = 3
    WINGED = 4
    FLOAT = 5
    AMPHIBIOUS = 6
    CREEP = 7
    FLOAT_BEACH = FLOAT  # no stock type has it, so it is taken for the nearest


class MovementZone(IntEnum):
    NORMAL = 0
    CRUSHER = 1
    DESTROYER = 2
    AMPHIBIOUS_DESTROYER = 3
    AMPHIBIOUS_CRUSHER = 4
    AMPHIBIOUS = 5
    SUBTERANNEAN = 6  # as the rules spell it
    INFANTRY = 7
    INFANTRY_DESTROYER = 8
    FLY = 9
    WATER = 10
    # These two are taken for the nearest zones.
    WATER_BEACH = WATER
    CRUSHER_ALL = DESTROYER


class Locomotor(StrEnum):
    DRIVE = "drive"
    HOVER = "hover"
    TUNNEL = "tunnel"
    WALK = "walk"
    DROP_POD = "drop pod"
    FLY = "fly"
    TELEPORT = "teleport"
    MECH = "mech"
    JUMPJET = "jumpjet"
    LEVITATE = "levitate"
    NONE = "none"


_Named = TypeVar("_Named", Land, SpeedType, MovementZone)


def named(text: str, default: _Named) -> _Named:
    """Return the member of `default`'s enumeration that the rules call `text`."""
    return type(default)(spellings(type(default)).get(text.upper(), default))


@cache
def spellings(enumeration: type[IntEnum]) -> dict[str, int]:
    """Return the members by the names that the rules give them, in capitals."""
    return {name.replace("_", ""): member for name, member in enumeration.__members__.items()}
