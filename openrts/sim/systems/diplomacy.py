"""Alliances, and the defeat of a house in a multiplayer game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.state.actor import Actor
from openrts.sim.systems import damage, missions

if TYPE_CHECKING:
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_ORDER_OF_DESTRUCTION = (Kind.UNIT, Kind.AIRCRAFT, Kind.STRUCTURE, Kind.INFANTRY)


def _rivals(world: World, house: House) -> list[House]:
    contenders = (each for each in world.houses.values() if not each.defeated and not each.passive)
    return [each for each in contenders if not house.is_ally(each)]


def ally(world: World, house: House, other: House, *, forced: bool = False) -> None:
    """The alliance goes one way. Unless forced, a house won't give up its last opponent."""
    if house.is_ally(other) or (not forced and (house.defeated or _rivals(world, house) == [other])):
        return
    house.allies |= other.bit
    house.anger.pop(other, None)
    if house.enemy is other:
        house.enemy = None
    for actor in list(house.actors.values()):
        target = world.target_of(actor)
        if isinstance(target, Actor) and target.house is other and not actor.touches:
            missions.lose_target(world, actor)
    for team in world.teams.values():
        if team.house is house and isinstance(team.objective, Actor) and team.objective.house is other:
            team.objective = None
    rethink(world, house)


def declare_war(world: World, house: House, other: House) -> None:
    """Breaking an alliance breaks it both ways."""
    if house is other or (world.scenario.basic.multiplayer and (house.passive or other.passive)):
        return
    house.resent(other, 1, world.frame)
    if house.is_ally(other):
        house.allies &= ~other.bit
        other.allies &= ~house.bit
        rethink(world, house)
        rethink(world, other)


def pick_enemy(world: World, house: House) -> None:
    """In a multiplayer game, a computer house with a base and no enemy takes against the nearest rival."""
    home = next(iter(house.buildings()), None)
    bases = [building for rival in _rivals(world, house) for building in (rival.buildings() or rival.troops())[:1]]
    if home and bases:
        house.resent(min(bases, key=home.distance_squared).house, 1, world.frame)


def side_of(world: World, house: House) -> int | None:
    """Return the position in `[Sides]` of the side of the country that a house acts as."""
    return world.scenario.rules.side_of(house.acts_like)


def rethink(world: World, house: House) -> None:
    """Have a house's objects take note of a change in its alliances, its handicaps or whose sight it shares."""
    for actor in house.actors.values():
        missions.take_stance(world, actor)


def defeat(world: World, house: House) -> None:
    """Destroy all that a house owns. When the player is out, or has no opponent left, the game is decided."""
    for actor in sorted(house.actors.values(), key=lambda actor: _ORDER_OF_DESTRUCTION.index(actor.stats.kind)):
        damage.destroy(world, actor)
    house.defeated = True
    house.superweapons.clear()
    for other in world.houses.values():
        if other.enemy is house:
            other.enemy, other.anger[house] = None, 0
    world.trace.emit("defeated", house=house.name)
    side = [each for each in world.houses.values() if each.human and world.player.is_ally(each)]
    if all(each.defeated for each in side):
        world.logic.verdict.flag("lose")
    elif not any(rival.actors for rival in _rivals(world, world.player)):
        world.logic.verdict.flag("win")


def is_beaten(world: World, house: House) -> bool:
    if world.short_game:
        return not house.tally[Kind.STRUCTURE] and not any(each.stats.type.deploys_into for each in house.troops())
    return not any(house.tally.values())
