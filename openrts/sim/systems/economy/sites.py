"""A building goes on clear ground near its house's base, or into the building that it upgrades."""

from openrts.scenario import Cell, cell_words
from openrts.sim.state.actor import Actor
from openrts.sim.state.catalogue import Stats
from openrts.sim.state.house import House
from openrts.sim.state.world import World
from openrts.sim.systems import deployment

_SITE_RADIUS = 8


def host_for(world: World, house: House, upgrade: Stats, at: Cell | None) -> Actor | None:
    """Find the building that an upgrade plugs into."""
    wanted = upgrade.type.section.get_str("PowersUpBuilding").upper()
    hosts = [world.building_at(at)] if at else house.buildings()
    for host in filter(None, hosts):
        if host.stats.id.upper() == wanted and len(host.upgrades) < host.stats.type.section.get_int("Upgrades", 1):
            return host
    return None


def unfit_site(world: World, house: House, stats: Stats, site: Cell | None) -> str | None:
    if site and host_for(world, house, stats, site):
        return None
    if site is None or not deployment.is_clear_site(world, stats, site):
        return f"there is no clear ground for {stats.id}" + (f" at {cell_words(site)}" if site else "")
    if house.human and not _adjoins_base(world, house, stats, site):
        return f"{cell_words(site)} is too far from the buildings of {house.name} for {stats.id}"
    return None


def _adjoins_base(world: World, house: House, stats: Stats, site: Cell) -> bool:
    reach = max(stats.type.section.get_int("Adjacent", 3), 0) + 1
    (x, y), (width, height) = site, stats.type.foundation
    for building in house.buildings():
        (left, top), (other_width, other_height) = building.cell, building.stats.type.foundation
        gap = max(
            left - (x + width - 1), x - (left + other_width - 1), top - (y + height - 1), y - (top + other_height - 1)
        )
        if gap <= reach and building.stats.flag("BaseNormal", True):
            return True
    return False


def find_site(world: World, house: House, stats: Stats) -> Cell | None:
    """Find a site near the base, with a lane left all round so that nothing is walled in."""
    if host := host_for(world, house, stats, None):
        return host.cell
    width, height = stats.type.foundation
    radius = _SITE_RADIUS * (2 if stats.roles.water_bound else 1)
    span = range(-radius, radius + 1)
    offsets = sorted(((across, down) for across in span for down in span), key=lambda step: step[0] ** 2 + step[1] ** 2)
    tried = set()
    for left, top in (building.cell for building in house.buildings()):
        for x, y in [site for across, down in offsets if (site := (left + across, top + down)) not in tried]:
            tried.add((x, y))
            if deployment.is_clear_site(world, stats, (x, y)):
                lane = ((x + i, y + j) for i in range(-1, width + 1) for j in range(-1, height + 1))
                if not any(map(world.building_at, lane)) and _adjoins_base(world, house, stats, (x, y)):
                    return x, y
    return None
