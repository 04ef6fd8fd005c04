"""The difficulty gives each house a slot, which picks its handicaps and its entry in the rules' lists of three."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.sim.state.house import WHOLE

if TYPE_CHECKING:
    from openrts.formats.ini import Section
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

# The handicaps are in the order in which Vinifera's Adjust House Modifier numbers them.
HANDICAPS = ("FirePower", "Armor", "Groundspeed", "Airspeed", "ROF", "Cost", "BuildTime")
_SECTIONS = ("Easy", "Normal", "Difficult")
_PLAYERS_SLOTS = {"easy": 0, "normal": 1, "hard": 2}
_MIDDLE = 1
_SCALED_BY_GAME_SPEED = ("Groundspeed", "Airspeed", "BuildTime")
_MOST = 1000.0


def handicap_houses(world: World) -> None:
    rules, multiplayer = world.scenario.rules, world.scenario.basic.multiplayer
    for house in world.houses.values():
        house.slot = _slot_of(world, house)
        country = rules.section(rules.countries.at(house.acts_like) or house.name)
        for key in HANDICAPS:
            factor = section_of(world, house).get_float(key, 1)
            if key in _SCALED_BY_GAME_SPEED and not world.catalogue.mechanics.plain_factors:
                factor *= world.catalogue.general.get_float("GameSpeedBias", 1)
            if multiplayer:
                factor = 1 if house.passive else factor * country.get_float(key.replace("Power", "power"), 1)
            house.handicaps[key] = round(min(factor, _MOST) * WHOLE) if factor > 0 else 0


def section_of(world: World, house: House) -> Section:
    """Return the section of the rules for a house's difficulty."""
    return world.scenario.rules.section(_SECTIONS[house.slot])


def _slot_of(world: World, house: House) -> int:
    """What is easy for the player is difficult for the computer. In a mission, `PlayerControl` tells them apart."""
    players = _PLAYERS_SLOTS[world.difficulty]
    if not world.scenario.basic.multiplayer:
        return players if house.definition.player_control else 2 - players
    if house.human:
        return _MIDDLE
    has_company = sum(each.human for each in world.houses.values()) > 1
    return max(2 - players - (has_company and world.catalogue.general.get_bool("CompEasyBonus", True)), 0)


def listed_for(world: World, house: House, key: str, default: int) -> int:
    """Read a house's entry from one of the lists of three in `[General]`."""
    figures = world.catalogue.general.get_ints(key)
    return figures[min(house.slot, len(figures) - 1)] if figures else default


def setting_of(world: World, house: House) -> str:
    """Name the difficulty whose AI triggers a house draws."""
    return list(_PLAYERS_SLOTS)[2 - house.slot] if world.scenario.basic.multiplayer else world.difficulty
