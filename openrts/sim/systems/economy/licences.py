"""What a house may build where that goes by its country, by what it has stolen and by the room on its airfields."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Kind

if TYPE_CHECKING:
    from openrts.sim.state.catalogue import Stats
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

STOLEN_TECH = ("RequiresStolenAlliedTech", "RequiresStolenSovietTech", "RequiresStolenThirdTech")  # by side


def ban(world: World, house: House, stats: Stats) -> str | None:
    """Say why no building would let a human's house build a type. These keys go by its country, not the parent."""
    section, country = stats.type.section, house.definition.country.name
    if house is not world.player and not world.scenario.basic.multiplayer:
        return f"the player commands the units of {house.name}, but can build only for his own house"
    required, forbidden = ({*map(str.upper, section.get_list(key))} for key in ("RequiredHouses", "ForbiddenHouses"))
    if country.upper() in forbidden or (required and country.upper() not in required):
        return f"RequiredHouses or ForbiddenHouses keeps {stats.id} from the country {country}"
    if missing := next((key for key in STOLEN_TECH if stats.flag(key) and key not in house.stolen_tech), None):
        return f"{stats.id} has {missing}=yes, and no spy of {house.name} has stolen that"
    return None


def refusal(world: World, house: House, stats: Stats) -> str | None:
    """Say why a human's house can't build a type now: it is banned, or it is an aircraft that has no free dock."""
    if stats.kind is Kind.AIRCRAFT and stats.flag("AirportBound"):
        docks = sum(each.stats.type.section.get_int("NumberOfDocks", 1) for each in house.owned_with("Helipad"))
        if sum(each.stats.flag("AirportBound") for each in house.actors.values()) >= docks:
            return f"{house.name} has no free dock for {stats.id}"
    return ban(world, house, stats)


def prerequisites(world: World, house: House, stats: Stats) -> tuple[str, ...]:
    """Any one building of `PrerequisiteOverride` stands in for them all."""
    overrides = stats.type.section.get_list("PrerequisiteOverride") if world.catalogue.mechanics.countries_build else ()
    is_waived = overrides and any(each.stats.id in overrides for each in house.buildings())
    return () if is_waived else stats.type.prerequisites


def time_factor(world: World, house: House, stats: Stats) -> float:
    """Each factory after the first scales the time by `MultipleFactory`."""
    factories = sum(
        each.on_map and (stats.is_building or each.stats.roles.naval == stats.roles.naval)
        for each in house.factories_of(stats.kind)
    )
    share = world.catalogue.general.get_float("MultipleFactory", 1)
    boost: float = min(share, 1) ** max(factories - 1, 0) if share > 0 else 1
    return boost * max(stats.type.section.get_float("BuildTimeMultiplier", 1), 0)
