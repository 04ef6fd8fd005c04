"""The map's objects are placed as the game's loader places them, with what it skips and rounds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.english import listed
from openrts.scenario import Kind, PlacedObject, Scenario
from openrts.scenario.hazards import crashes_on_loading, fate_of_sides, triggers_of_sides
from openrts.scenario.risks import all_risks
from openrts.sim.state.actor import RANK_ELITE, Actor, Mission
from openrts.sim.systems import assignments, lifecycle, missions
from openrts.triggers.trace import GameCrashError

if TYPE_CHECKING:
    from openrts.sim.state.world import World

_FULL_HEALTH = 256
_NEARLY_FULL = 2  # the loader makes up this many points of strength


def place_objects(world: World) -> list[tuple[PlacedObject, Actor]]:
    """Put the map's objects down and couple its trains. Return each row that made an object, with that object."""
    rows = [(item, _place(world, item)) for item in world.scenario.objects]
    vehicles = [actor for item, actor in rows if item.kind is Kind.UNIT]
    placed = [(item, actor) for item, actor in rows if actor]
    for item, actor in placed:
        if item.follower is not None and item.follower < len(vehicles) and vehicles[item.follower] is not actor:
            actor.follower = vehicles[item.follower]
    return placed


def _is_unknown(scenario: Scenario, item: PlacedObject) -> bool:
    """A type that has a section and is in no list is taken to exist, as it does if any other type names it."""
    kind = scenario.type_of(item)
    return not (scenario.rules.stand_in or kind.known or (len(kind.section) and not scenario.rules.kind_of(item.type)))


def _place(world: World, item: PlacedObject) -> Actor | None:
    scenario = world.scenario
    house = world.house(scenario.house(item.owner))
    if house is None or _is_unknown(scenario, item) or not scenario.on_playfield(item.cell):
        return None
    stats = world.catalogue.stats(item.type, item.kind)
    actor = lifecycle.create(world, stats, house, item.name)
    full = stats.type.strength
    strength = full * item.health // _FULL_HEALTH
    actor.strength = full if strength >= full - _NEARLY_FULL else max(strength, 1)
    actor.rank = min(max(item.veterancy // 100, 0), RANK_ELITE)
    actor.group, actor.facing = item.group, item.facing
    actor.recruitable, actor.autocreate_recruitable = item.recruitable, item.autocreate_recruitable
    if tag := scenario.tag(item.tag):
        world.logic.attach(actor, world.logic.declared(tag))
    if not stats.is_building:
        lifecycle.place(world, actor, world.ground.node(item.cell) if item.on_bridge else world.ground.index(item.cell))
        return actor
    lifecycle.erect(world, actor, item.cell)
    for name in item.upgrades:
        lifecycle.fit_upgrade(world, actor, world.catalogue.stats(name, Kind.STRUCTURE))
    if not item.powered:
        lifecycle.switch(world, actor, on=False)
    return actor


def give_mission(world: World, item: PlacedObject, actor: Actor) -> None:
    """In a multiplayer game, only a human's units take the mission that their row names."""
    if world.scenario.basic.multiplayer and not actor.house.human and not actor.stats.is_building:
        missions.idle(world, actor)
    else:
        assignments.take_up(world, actor, Mission.named(item.mission))


def announce_faults(world: World) -> None:
    """Before the first frame, crash where the game's loader would, and say what it leaves out or may crash on."""
    scenario = world.scenario
    for crash in crashes_on_loading(scenario):
        raise GameCrashError(*crash)
    for risk in all_risks(scenario):
        world.trace.emit("note", text=f"{risk}, which can crash the game; the run goes on")
    for trigger, side in triggers_of_sides(scenario) if fate_of_sides(scenario) == "skipped" else ():
        text = f"CnCNet's patches may leave out trigger {trigger.id}, as it belongs to {side.name}; the run keeps it"
        world.trace.emit("note", text=text)
    if unknown := sorted({item.type for item in scenario.objects if _is_unknown(scenario, item)}):
        world.trace.emit("note", text=f"the rules don't list {listed(unknown)}, so the game places none")
