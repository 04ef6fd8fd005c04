"""What a play file or a program can ask about objects, houses, cells and the game, as plain values."""

from collections.abc import Callable
from typing import Any

from openrts.scenario import Cell, Kind
from openrts.sim.kernels.field import PLAYABLE, SEEN, UNDERGROUND
from openrts.sim.state.actor import Actor
from openrts.sim.state.catalogue import KIND_NAMES
from openrts.sim.state.house import House
from openrts.sim.state.world import World
from openrts.sim.systems import sight
from openrts.sim.systems.crates import Crates

OBJECT_FACTS: dict[str, Callable[[Actor, int], Any]] = {
    "name": lambda actor, _: actor.name,
    "type": lambda actor, _: actor.stats.id,
    "description": lambda actor, _: actor.stats.type.name,
    "kind": lambda actor, _: KIND_NAMES[actor.stats.kind],
    "owner": lambda actor, _: actor.house.name,
    "cell": lambda actor, _: list(actor.cell),
    "x": lambda actor, _: actor.cell[0],
    "y": lambda actor, _: actor.cell[1],
    "on_map": lambda actor, _: bool(actor.on_map),
    "flying": lambda actor, _: actor.is_flying,
    "strength": lambda actor, _: actor.strength,
    "mission": lambda actor, _: actor.mission.value,
    "idle": lambda actor, _: not actor.is_busy and actor.errand is None,
    "tag": lambda actor, _: actor.tag.definition.id if actor.tag and actor.tag.alive else "",
    "team": lambda actor, _: actor.team.definition.id if actor.team else "",
    "group": lambda actor, _: actor.group,
    "rank": lambda actor, _: actor.rank,
    "passengers": lambda actor, _: len(actor.passengers),
    "switched_on": lambda actor, _: actor.switched_on,
    "cloaked": lambda actor, frame: actor.is_cloaked(frame),
    "stunned": lambda actor, frame: actor.stunned_until > frame,
    "discovered": lambda actor, _: bool(actor.discovered),
    "berserk": lambda actor, _: actor.berserk,
    "deployed": lambda actor, _: actor.dug_in,
    "controlled": lambda actor, _: actor.enthralled,
    "disguise": lambda actor, _: actor.disguise_house.name if actor.disguise_house else "",
    "panicked": lambda actor, _: actor.panicked,
}


def is_visible(world: World, actor: Actor) -> bool:
    """Whether the player could click on it."""
    if not actor.on_map or actor.stats.unseen:
        return False
    if actor.house is world.player:
        return True
    is_hidden = actor.altitude == UNDERGROUND or actor.is_cloaked(world.frame)
    return not is_hidden and sight.is_in_view(world, actor)


def of_object(world: World, actor: Actor) -> dict[str, Any]:
    return {name: read(actor, world.frame) for name, read in OBJECT_FACTS.items()}


def of_house(world: World, house: House) -> dict[str, Any]:
    return {
        "credits": house.credits,
        "power": house.power_output,
        "drain": house.power_drain,
        "buildings": house.tally[Kind.STRUCTURE],
        "vehicles": house.tally[Kind.UNIT],
        "infantry": house.tally[Kind.INFANTRY],
        "aircraft": house.tally[Kind.AIRCRAFT],
        "teams": sum(team.house is house for team in world.teams.values()),
        "allies": [other.name for other in world.houses.values() if other is not house and house.is_ally(other)],
        "enemy": house.enemy.name if house.enemy else "",
        "superweapons": list(house.superweapons),
        "discovered": house.discovered,
        "defeated": house.defeated,
        "producing": house.producing,
        "ai_triggers": house.uses_ai_triggers,
        "firestorm": house.firestorm,
    }


def of_cell(world: World, cell: Cell) -> dict[str, Any]:
    ground, index = world.ground, world.ground.index(cell)
    number, bridge = ground.bridge_at(cell)
    return {
        "shrouded": not ground.has_mark(index, SEEN),
        "playable": ground.has_mark(index, PLAYABLE),
        "tiberium": bool(ground.is_tiberium(index)),
        "wall": ground.has_wall(index),
        "bridge": bridge is not None and number not in ground.fallen,
    }


def of_variable(world: World, scope: str, index: int) -> dict[str, Any]:
    value = world.logic.variables[scope, index]
    return {"set": bool(value), "value": value}


def of_game(world: World) -> dict[str, Any]:
    return {
        "timer": world.logic.timer.left(world.frame),
        "timer_running": world.logic.timer.ends is not None,
        "ambient": world.ambient,
        "storm": world.storm,
        "input_locked": world.input_locked,
        "short_game": world.short_game,
        "train_cargo": world.system(Crates).train_cargo,
    }
