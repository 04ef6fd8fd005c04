"""Getting rid of what the player's forces can get at: by a stand-in where that is allowed, or else by a real fight."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

from openrts.analysis.solve.pilot import Pilot, StuckError, named, spell
from openrts.analysis.solve.reach import Mover, breaks_walls
from openrts.formats.play import Order, Selector, Who
from openrts.sim import naming
from openrts.sim.actor import Actor
from openrts.sim.house import House
from openrts.sim.kernels.field import LEPTONS, WALKS
from openrts.sim.profile import KIND_NAMES

_MARGIN = 2 * LEPTONS  # beyond an enemy's range: what it and its prey may cover between two glances
_LONGEST_FIGHT = 3_600
_MOST_ROUNDS = 60
_MOST_NAMED = 3


def fighters(pilot: Pilot) -> list[Actor]:
    """One of each type in each region, as the rest can get at nothing more."""
    pilot.reach.survey(forces := pilot.forces())
    found: dict[object, Actor] = {}
    for actor in forces:
        if (actor.weapons or actor.profile.saboteur) and pilot.reach.is_playable(actor.node):
            place = pilot.reach.region(Mover.of(actor)) if actor.gait else actor.slot
            found.setdefault((actor.house, actor.profile, actor.weapons, place), actor)
    return list(found.values())


def can_hit(pilot: Pilot, attacker: Actor, target: Actor) -> bool:
    return attacker is not target and pilot.reach.can_hit(Mover.of(attacker), attacker.weapons, target)


def within_reach(pilot: Pilot, targets: list[Actor]) -> list[Actor]:
    attackers = fighters(pilot)
    return [target for target in targets if any(can_hit(pilot, each, target) for each in attackers)]


def destroy(pilot: Pilot, targets: list[Actor], until: Callable[[], object] = lambda: False, fight: str = "") -> bool:
    """Deal with those that can be got at, and say whether there were any."""
    before = len(pilot.deeds)
    for _ in range(_MOST_ROUNDS):
        pilot.await_control()
        left = within_reach(pilot, [each for each in targets if each.alive])
        if not left or until():
            break
        if pilot.may_stand_in:
            fight = fight or f"the player's forces destroy {roll_call(left)}"
            _strike(pilot, left, fight)
        else:
            attack(pilot, left, until)
    return len(pilot.deeds) > before


def _strike(pilot: Pilot, targets: list[Actor], fight: str) -> None:
    """One stand-in, for as many as one attacker can get at and one name can pick."""
    attacker: Actor | None = None
    prey: list[Actor] = []
    for candidate in fighters(pilot):
        if len(found := [each for each in targets if can_hit(pilot, candidate, each)]) > len(prey):
            attacker, prey = candidate, found
        if len(prey) == len(targets):
            break
    assert attacker is not None
    who, picked = widest_name(pilot, prey)
    words = f"the player's forces destroy {roll_call(picked)}"
    pilot.give(Order("destroy", who=who, by=attacker.name), words, fight)


def wound(pilot: Pilot, target: Actor, strength: int, attackers: list[Actor]) -> None:
    """Bring it down to that strength, and no lower if that can be helped."""
    attacker = next((each for each in attackers if can_hit(pilot, each, target)), None)
    if attacker is None:
        raise out_of_reach([target])
    if pilot.may_stand_in:
        order = Order("damage", who=target.name, by=attacker.name, amount=max(target.strength - strength, 1))
        pilot.give(order, f"the player's forces damage {roll_call([target])}")
    else:
        attack(pilot, [target], lambda: target.strength <= strength, attacker.house)


def attack(pilot: Pilot, targets: list[Actor], until: Callable[[], object], house: House | None = None) -> None:
    """Send all who can hurt it against the nearest target."""
    army = [each for each in pilot.forces() if each.gait and each.weapons]
    army = [each for each in army if house in (None, each.house)]
    army = [each for each in army if each not in pilot.spared] or army
    if not army:
        raise StuckError("the player has nothing left to fight with")
    target = min(targets, key=lambda each: min(each.distance_squared(soldier) for soldier in army))
    army = [each for each in army if can_hit(pilot, each, target)]
    if not army:
        raise out_of_reach([target])
    for who, picked in names_for(pilot, army):
        if target.on_map:
            pilot.give(Order("attack", who=who, target=target.name), f"attack {named(target)} with {roll_call(picked)}")
    pilot.wait(_LONGEST_FIGHT, lambda: until() or not target.on_map or all(each.target != target.slot for each in army))
    if target.on_map and not until():
        raise StuckError(f"the player's forces fail to destroy {roll_call([target])}", by_force=True)
    if target.on_map:
        for who, picked in names_for(pilot, [each for each in army if each.on_map]):
            pilot.give(Order("stop", who=who), f"call off {roll_call(picked)}")


def demolish(pilot: Pilot, node: int, what: str) -> None:
    """Take away a wall or a bridge."""
    ground = pilot.world.ground
    cell, state = ground.cell(node), (ground.cleared, ground.fallen)
    able = [each for each in fighters(pilot) if breaks_walls(each)]
    able = [each for each in able if pilot.reach.gets_near(Mover.of(each), node, each.ground_range // LEPTONS)]
    if not able:
        raise StuckError(f"nothing of the player's can break the {what} at {spell(cell)}")
    if pilot.may_stand_in:
        pilot.give(Order("destroy", at=cell, by=able[0].name), f"the player's forces break the {what} at {spell(cell)}")
        return
    gunner = min(able, key=lambda each: ground.gap_squared(each.node, node))
    pilot.give(Order("attack", who=gunner.name, at=cell), f"fire at the {what} at {spell(cell)} with {named(gunner)}")
    pilot.wait(_LONGEST_FIGHT, lambda: not gunner.target)
    if state == (ground.cleared, ground.fallen):
        raise StuckError(f"the {what} at {spell(cell)} still stands", by_force=True)


def enemies(pilot: Pilot) -> list[Actor]:
    """All that may shoot at the player's side, or at what it has to protect."""
    sides = sum({each.house.bit for each in pilot.charges} | {house.bit for house in pilot.houses()})
    armed = (each for each in pilot.world.actors.values() if each.on_map and each.weapons and each.foes & sides)
    return [each for each in armed if pilot.is_hostile(each) and each not in pilot.spared]


def sweep(pilot: Pilot) -> bool:
    """Clear the map of the enemy's forces and of the factories that would replace them."""
    armed = enemies(pilot)
    houses = {each.house for each in armed}
    factories = [
        each
        for each in pilot.world.actors.values()
        if each.house in houses and each.house.producing and each.profile.type.factory and each not in pilot.spared
    ]
    return destroy(pilot, armed + factories)


def guard(pilot: Pilot) -> None:
    """Stand in for the escort that a player would give to whatever must not be lost."""
    world = pilot.world
    charges = [each.carrier or each for each in pilot.charges if each.alive]
    bodies = np.asarray(world.ground.field.bodies)[: world.ground.clock.slots]
    armed = (bodies["on_map"] > 0) & (bodies["ground_range"] + bodies["air_range"] > 0)
    danger = np.zeros(len(bodies), np.bool_)
    for charge in charges:
        gap = np.hypot(bodies["x"] - charge.x, bodies["y"] - charge.y) - charge.half_width
        reach = bodies["air_range" if charge.is_flying else "ground_range"]
        hostile = (bodies["foes"] & charge.house.bit > 0) & (reach > 0)
        danger |= armed & hostile & (gap <= reach + _MARGIN) & ((bodies["scan_range"] > 0) | (bodies["target"] > 0))
    threats = [world.actors[slot] for slot in np.flatnonzero(danger).tolist()]
    threats = [each for each in threats if pilot.is_hostile(each) and each not in pilot.spared]
    if threats:
        destroy(pilot, threats, fight="the player's forces fight off the enemies who come near")


def danger_map(pilot: Pilot, actor: Actor) -> Iterator[tuple[int, int, int]]:
    """The cell and the range of each enemy who would fire on a walker."""
    for enemy in enemies(pilot) if actor.gait == WALKS else ():
        if enemy.ground_range and enemy.foes & actor.house.bit:
            yield (*pilot.world.ground.cell(enemy.node), enemy.ground_range // LEPTONS + 1)


def out_of_reach(targets: list[Actor]) -> StuckError:
    return StuckError(f"the player's forces can't get at {roll_call(targets)}")


# Naming groups


def widest_name(pilot: Pilot, actors: list[Actor]) -> tuple[Who, list[Actor]]:
    """The name or selector that picks the most of these objects, and no other."""
    allowed = set(actors)
    best: tuple[Who, list[Actor]] = actors[0].name, actors[:1]
    for selector in dict.fromkeys(selector for actor in actors for selector in _selectors(actor)):
        picked = naming.select(pilot.world, selector)
        if len(picked) > len(best[1]) and allowed.issuperset(picked):
            best = selector, picked
        if len(best[1]) == len(actors):
            break
    return best


def names_for(pilot: Pilot, actors: list[Actor]) -> Iterator[tuple[Who, list[Actor]]]:
    while actors := [each for each in actors if each.on_map]:
        who, picked = widest_name(pilot, actors)
        yield who, picked
        actors = [each for each in actors if each not in picked]


def _selectors(actor: Actor) -> Iterator[Selector]:
    house = actor.house.name
    yield Selector(house=house)
    yield Selector(house=house, kind=KIND_NAMES[actor.profile.kind])
    yield Selector(house=house, type=actor.profile.id)
    if actor.tag and actor.tag.alive:
        yield Selector(tag=actor.tag.definition.id)
    if actor.team:
        yield Selector(team=actor.team.definition.id)


def roll_call(actors: list[Actor]) -> str:
    """Such as "7 Nod SAM" or "24 objects of Nod"."""
    if len(actors) == 1:
        return f"{named(actors[0])} at {spell(actors[0].cell)}"
    labels = Counter(each.label for each in actors)
    if len(labels) <= _MOST_NAMED:
        return " and ".join(f"{number} {label}" for label, number in labels.items())
    kinds = {KIND_NAMES[each.profile.kind] for each in actors}
    noun = {"vehicle": "vehicles", "building": "buildings"}.get(kind := kinds.pop(), kind) if len(kinds) == 1 else None
    houses = " and ".join(dict.fromkeys(each.house.name for each in actors))
    return f"{len(actors)} {noun or 'objects'} of {houses}"
