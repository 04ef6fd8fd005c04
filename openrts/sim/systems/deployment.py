"""A vehicle deploys into a building where the ground is clear, and a building packs up into its vehicle."""

from openrts.scenario import Cell, Kind, Land
from openrts.sim.kernels.field import PLAYABLE
from openrts.sim.state.actor import Actor
from openrts.sim.state.catalogue import AFLOAT, ON_TRACKS, Stats
from openrts.sim.state.world import World
from openrts.sim.systems import combat, lifecycle, loadouts


def is_clear_site(world: World, stats: Stats, corner: Cell) -> bool:
    """Say whether the ground would take a building. Units are not counted: they make way."""
    ground, land, way = world.ground, world.scenario.grid.land, AFLOAT if stats.roles.water_bound else ON_TRACKS
    for cell in ground.footprint(stats, corner):
        is_open = not ground.building_on(cell) and ground.can_enter(way, cell) and ground.has_mark(cell, PLAYABLE)
        if not is_open or ground.is_tiberium(cell) or land.item(cell) == Land.WEEDS:
            return False
    return True


def deploy(world: World, actor: Actor) -> str | None:
    """Turn a vehicle into its building, or a building into its vehicle. Return what is wrong, if it can't be done."""
    if actor.stats.flag("IsMobileEMP"):
        return combat.discharge(world, actor)
    if actor.stats.roles.digs_in:
        loadouts.deploy(world, actor)
        return None
    name = actor.stats.undeploys_into if actor.stats.is_building else actor.stats.type.deploys_into
    if name is None:
        return f"{actor.name} does not deploy"
    stats = world.catalogue.stats(name, Kind.UNIT if actor.stats.is_building else Kind.STRUCTURE)
    node = actor.next_node or actor.node
    (x, y), (width, height) = world.ground.cell(node), stats.type.foundation
    corner = x - (width - 1) // 2, y - (height - 1) // 2
    if stats.is_building and not is_clear_site(world, stats, corner):
        return f"the ground at {x},{y} has no room for a {stats.type.name}"
    successor = lifecycle.create(world, stats, actor.house, actor.name)
    successor.strength = max(actor.strength * stats.type.strength // actor.stats.type.strength, 1)
    successor.rank, successor.experience = actor.rank, actor.experience
    successor.group, successor.acts_like = actor.group, actor.acts_like
    world.logic.attach(successor, actor.tag)
    world.logic.attach(actor, None)
    actor.errand = None
    lifecycle.remove(world, actor)
    if stats.is_building:
        lifecycle.erect(world, successor, corner)
    else:
        lifecycle.place(world, successor, node)
    world.report("deployed", successor)
    return None
