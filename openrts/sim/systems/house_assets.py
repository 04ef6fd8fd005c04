"""What happens to a house's property as a whole: it is wiped out, taken over, given back or made anew."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.systems import damage, lifecycle, missions
from openrts.sim.systems.weapons.mind_control import MindControl

if TYPE_CHECKING:
    from openrts.scenario import Cell
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.catalogue import Stats
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World


def destroy_all(world: World, house: House, chosen: Callable[[Actor], object]) -> None:
    """Kill the chosen objects with no attacker. Those whom the house holds by mind control are not its own."""
    thralls = world.system(MindControl).thralls
    seen: set[Actor] = set()
    while waiting := [actor for actor in house.actors.values() if actor not in seen]:  # deaths may let out survivors
        seen.update(waiting)
        for actor in waiting:
            if actor.alive and actor.house is house and actor not in thralls and chosen(actor):
                damage.destroy(world, actor)


def seize_base(world: World, taker: House, victim: House) -> None:
    for building in reversed(victim.buildings()):
        if building.alive:
            damage.change_owner(world, building, taker)
            building.seized_from = victim


def return_base(world: World, taker: House, victim: House) -> None:
    for building in reversed(taker.buildings()):
        if building.alive and building.seized_from is victim:
            building.seized_from = None
            damage.change_owner(world, building, victim)


def force_building(world: World, stats: Stats, house: House, corner: Cell) -> None:
    """Put a building down unless another is in its way. Whoever stands there is moved aside."""
    ground = world.ground
    cells = list(ground.footprint(stats, corner))
    if any(ground.field.building[cell] for cell in cells):
        return
    bystanders = [actor for actor in world.actors.values() if actor.on_map and actor.held in cells]
    lifecycle.erect(world, lifecycle.create(world, stats, house), corner)
    for actor in bystanders:
        if actor.on_map and (free := ground.nearest_open(actor.graph, actor.held, bulk=actor.bulk)):
            lifecycle.lift(world, actor)
            lifecycle.place(world, actor, free)
            missions.idle(world, actor)


def restore(world: World, house: House, *, with_units: bool) -> None:
    """Mend or rebuild the buildings that the map gave a house. The new ones have no tags."""
    for item in reversed(world.scenario.objects):
        if world.house(world.scenario.house(item.owner)) is not house:
            continue
        if not world.scenario.rules.find_type(item.type, item.kind):
            continue
        stats = world.catalogue.stats(item.type, item.kind)
        if item.kind is Kind.STRUCTURE:
            _restore_building(world, stats, house, item.cell)
        elif with_units:
            _restore_unit(world, stats, house, item.cell)


def _restore_building(world: World, stats: Stats, house: House, corner: Cell) -> None:
    standing = next((each for each in house.buildings() if each.stats is stats and each.cell == corner), None)
    if standing:
        damage.heal(world, standing, stats.type.strength)
    else:
        force_building(world, stats, house, corner)


def _restore_unit(world: World, stats: Stats, house: House, cell: Cell) -> None:
    unit = lifecycle.create(world, stats, house)
    if world.building_at(cell) or not lifecycle.place_near(world, unit, world.ground.node(cell)):
        lifecycle.remove(world, unit)
    else:
        missions.idle(world, unit, is_new=True)
