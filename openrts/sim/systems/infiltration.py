"""Soldiers who walk into buildings and vehicles: engineers, thieves, spies and saboteurs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.systems import bridges, damage, lifecycle, missions, sensors

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.world import World


def walk_in(world: World, soldier: Actor, target: Actor) -> None:
    """Whatever comes of it, the soldier is used up."""
    for event in () if target.stats.is_building else ("vehicle_taken_by", "vehicle_taken"):
        world.logic.offer(target, event, soldier)
    world.logic.offer_visit(target, soldier)
    if not soldier.alive or not target.alive:
        return
    if target.stats.counts_as in (Kind.UNIT, Kind.AIRCRAFT):
        damage.change_owner(world, target, soldier.house)
        target.hijacker = soldier.stats if soldier.stats.thief else target.hijacker
        _pass_tag(world, soldier, target)
    elif soldier.stats.engineer:
        _engineer(world, soldier, target)
    elif soldier.stats.roles.spy:
        world.hooks.on_infiltrated(world, target, soldier)
    elif soldier.stats.flag("Agent") and target.stats.flag("Radar") and soldier.house is world.player:
        sensors.set_spied(world, target.house, spied=True)
    if soldier.alive:
        world.logic.offer(soldier, "destroyed")
    soldier.errand = None
    lifecycle.remove(world, soldier)


def _engineer(world: World, engineer: Actor, building: Actor) -> None:
    if building.stats.flag("BridgeRepairHut"):
        bridges.mend_near(world, building.cell)
    elif engineer.house.is_ally(building.house) or (building.stats.roles.lodging and building.house.passive):
        damage.heal(world, building, building.stats.type.strength)
    elif building.stats.flag("Capturable"):
        world.logic.offer_visit(building, engineer)
        _pass_tag(world, engineer, building)
        damage.change_owner(world, building, engineer.house)


def _pass_tag(world: World, soldier: Actor, target: Actor) -> None:
    if soldier.tag and soldier.tag.transferable and target.alive:
        world.logic.attach(target, soldier.tag)
        missions.listen(world, target)


def sabotage(world: World, saboteur: Actor, building: Actor) -> None:
    world.logic.offer_visit(building, saboteur)
    if building.alive and not building.mined:
        building.mined = True
        world.later(world.catalogue.frames("C4Delay", 0.03, "CombatDamage"), _set_off, building, saboteur)
    if saboteur.on_map:
        saboteur.ready_at = world.frame + world.catalogue.frames("C4Delay", 0.03, "CombatDamage")
        missions.lose_target(world, saboteur)


def _set_off(world: World, building: Actor, saboteur: Actor) -> None:
    if building.stats.flag("BridgeRepairHut") and world.catalogue.mechanics.special_weapons:
        building.mined = False
        bridges.collapse_near(world, building.cell)
    else:
        damage.destroy(world, building, saboteur if saboteur.alive else None)
