"""Taking up a mission that a map, an action or a script names, some of which are more than a stance."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.systems import deployment, garrisons, lifecycle, membership, missions, transport

if TYPE_CHECKING:
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

# With no target and no destination to go with them, these are over at once.
_AIMLESS = (Mission.MOVE, Mission.QMOVE, Mission.ATTACK, Mission.ENTER, Mission.CAPTURE, Mission.SABOTAGE)


def take_up(world: World, actor: Actor, mission: Mission) -> None:
    if mission is Mission.RETREAT:
        missions.retreat(world, actor)
    elif mission is Mission.UNLOAD and actor.passengers:
        (garrisons.evict if actor.stats.is_building else transport.unload)(world, actor)
    elif mission is Mission.UNLOAD and _can_deploy(actor):
        deployment.deploy(world, actor)
    elif mission in (*_AIMLESS, Mission.UNLOAD, Mission.SELLING):
        missions.assign(world, actor, Mission.GUARD)
    else:
        missions.assign(world, actor, mission)


def _can_deploy(actor: Actor) -> bool:
    stats = actor.stats
    return bool(stats.type.deploys_into or stats.flag("IsMobileEMP") or (stats.roles.digs_in and not actor.dug_in))


def all_hunt(world: World, house: House) -> None:
    for actor in house.troops():
        membership.leave(world, actor)
        if actor.mission is not Mission.HUNT:
            missions.assign(world, actor, Mission.HUNT)


def go_berserk(world: World, actor: Actor) -> None:
    if actor.stats.kind is Kind.INFANTRY:
        actor.berserk = True
        missions.take_stance(world, actor)


def scatter(world: World, actor: Actor) -> None:
    """Step to a free cell nearby."""
    if actor.on_map and not actor.is_busy:
        x, y = actor.cell
        beside = x + world.dice.between(-1, 1), y + world.dice.pick((-1, 1))
        missions.move(world, actor, world.ground.node(beside))


def swap_cargo(world: World, actor: Actor, old: str, new: str) -> None:
    """The loaded and the empty truck are two types."""
    if actor.stats.id.upper() == old:
        _retype(world, actor, new)


def convert(world: World, actor: Actor, new: str) -> None:
    """Turn an object into another type of its kind, with that type's weapons and as large a share of its strength."""
    before = actor.stats.type.strength
    if _retype(world, actor, new):
        actor.strength = max(actor.strength * actor.stats.type.strength // before, 1)
        missions.classify(world, actor)
        missions.take_stance(world, actor)


def _retype(world: World, actor: Actor, new: str) -> bool:
    if not world.scenario.rules.find_type(new, actor.stats.kind):
        return False
    lifecycle.enrol(world, actor, leaving=True)
    actor.stats = world.catalogue.stats(new, actor.stats.kind)
    lifecycle.enrol(world, actor)
    return True
