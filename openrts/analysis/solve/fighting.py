"""Getting rid of what the player's forces can get at: by a stand-in where that is allowed, or else by a real fight."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from openrts.analysis.solve.groups import names_for, roll_call, widest_name
from openrts.analysis.solve.pilot import GLANCE, Pilot, StuckError, named
from openrts.analysis.solve.reach import Mover, breaks_walls
from openrts.formats.play import Order
from openrts.scenario import cell_words
from openrts.sim.play.view import AIR, LEPTONS, WALKS, ActorView, HouseView

_MARGIN = 2 * LEPTONS  # beyond an enemy's range: what it and its prey may cover between two glances
_LONGEST_FIGHT = 3_600
_MOST_ROUNDS = 60
_MOST_WAVES = 6


def fighters(pilot: Pilot) -> list[ActorView]:
    """One of each type in each region, as the rest can get at nothing more."""
    pilot.reach.survey(forces := pilot.forces())
    found: dict[object, ActorView] = {}
    for actor in forces:
        presumed = pilot.may_stand_in and pilot.reach.may_be_armed(actor.stats)
        if (actor.weapons or actor.stats.saboteur or presumed) and pilot.reach.is_playable(actor.node):
            place = pilot.reach.region(Mover.of(actor)) if actor.gait else actor.slot
            found.setdefault((actor.house, actor.stats, actor.weapons, place), actor)
    return sorted(found.values(), key=lambda actor: not actor.weapons)


def can_hit(pilot: Pilot, attacker: ActorView, target: ActorView) -> bool:
    return attacker is not target and pilot.reach.can_hit(Mover.of(attacker), attacker.weapons, target)


def within_reach(pilot: Pilot, targets: list[ActorView]) -> list[ActorView]:
    attackers = fighters(pilot)
    return [target for target in targets if any(can_hit(pilot, each, target) for each in attackers)]


def destroy(
    pilot: Pilot, targets: list[ActorView], until: Callable[[], object] = lambda: False, fight: str = ""
) -> bool:
    """Deal with those that can be got at, and say whether there were any."""
    before = len(pilot.orders)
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
    return len(pilot.orders) > before


def _strike(pilot: Pilot, targets: list[ActorView], fight: str) -> None:
    """One stand-in, for as many as one attacker can get at and one name can pick."""
    attacker, prey = _best_attacker(pilot, targets)
    # With passengers gone, and those whom only others can get at, one name may do for all the rest.
    if first := [each for each in targets if each.passengers or each not in prey]:
        attacker, prey = _best_attacker(pilot, first)
    houses = {each.house for each in prey if pilot.is_hostile(each)} if len(prey) > 1 else set()
    owned = (each for house in houses for each in house.actors.values() if each.stats.type.insignificant)
    clutter = [each for each in owned if each not in pilot.spared and can_hit(pilot, attacker, each)]
    who, picked = widest_name(pilot, prey, clutter)
    words = f"the player's forces destroy {roll_call(picked)}{_proviso(pilot, attacker)}"
    pilot.give(Order("destroy", who=who, by=attacker.name), words, fight)


def _proviso(pilot: Pilot, attacker: ActorView) -> str:
    is_presumed = pilot.reach.may_be_armed(attacker.stats)
    return f", if {attacker.label} is armed, which these rules don't say" if is_presumed else ""


def _best_attacker(pilot: Pilot, targets: list[ActorView]) -> tuple[ActorView, list[ActorView]]:
    options = []
    for attacker in fighters(pilot):
        options.append((attacker, prey := [each for each in targets if can_hit(pilot, attacker, each)]))
        if len(prey) == len(targets):
            break
    return max(options, key=lambda option: len(option[1]))


def wound(pilot: Pilot, target: ActorView, strength: int, attackers: list[ActorView]) -> None:
    """Bring it down to that strength, and no lower if that can be helped."""
    attacker = next((each for each in attackers if can_hit(pilot, each, target)), None)
    if attacker is None:
        raise out_of_reach([target])
    if pilot.may_stand_in:
        order = Order("damage", who=target.name, by=attacker.name, amount=max(target.strength - strength, 1))
        pilot.give(order, f"the player's forces damage {roll_call([target])}{_proviso(pilot, attacker)}")
    else:
        attack(pilot, [target], lambda: target.strength <= strength, attacker.house)


def attack(pilot: Pilot, targets: list[ActorView], until: Callable[[], object], house: HouseView | None = None) -> None:
    """Send all who can hurt it against the nearest target, and first against whoever fires on them."""
    for _ in range(_MOST_WAVES):
        try:
            _charge(pilot, targets, until, house)
        except StuckError as failure:
            if not (failure.by_force and pilot.reinforce):
                raise
            pilot.reinforce(pilot)
        else:
            return
    raise StuckError(f"wave after wave fails to destroy {roll_call(targets)}")


def _charge(pilot: Pilot, targets: list[ActorView], until: Callable[[], object], house: HouseView | None) -> None:
    end = pilot.game.frame + _LONGEST_FIGHT
    while all(each.on_map for each in targets) and not until():
        army = [each for each in pilot.forces() if each.gait and each.weapons and house in (None, each.house)]
        army = [each for each in army if each not in pilot.spared] or army
        if not army or pilot.game.frame > end:
            raise StuckError(f"the player's forces fail to destroy {roll_call(targets)}", by_force=True)
        shooters = within_reach(pilot, _threats(pilot, army))
        target = min(shooters or targets, key=lambda each: min(map(each.distance_squared, army)))
        _engage(pilot, [each for each in army if can_hit(pilot, each, target)], target, until, wary=not shooters)
    for who, picked in names_for(pilot, [each for each in pilot.forces() if pilot.world.target_of(each) in targets]):
        pilot.give(Order("stop", who=who), f"call off {roll_call(picked)}")


def _engage(pilot: Pilot, army: list[ActorView], target: ActorView, until: Callable[[], object], *, wary: bool) -> None:
    def is_over() -> object:
        return until() or not target.on_map or (wary and within_reach(pilot, _threats(pilot, army)))

    for who, picked in names_for(pilot, army):
        if target.on_map:
            pilot.give(Order("attack", who=who, target=target.name), f"attack {named(target)} with {roll_call(picked)}")
    pilot.wait(GLANCE)
    pilot.wait(_LONGEST_FIGHT, lambda: is_over() or all(each.target != target.slot for each in army))
    if not is_over():
        raise StuckError(f"the player's forces fail to destroy {roll_call([target])}", by_force=True)


def demolish(pilot: Pilot, node: int, what: str) -> None:
    """Take away a wall or a bridge."""
    ground = pilot.world.ground
    cell, state = ground.cell(node), (ground.cleared, ground.fallen)
    able = [each for each in fighters(pilot) if each.gait and breaks_walls(each.weapons)]
    able = [each for each in able if pilot.reach.gets_near(Mover.of(each), node, each.ground_range // LEPTONS)]
    if not able:
        raise StuckError(f"nothing of the player's can break the {what} at {cell_words(cell)}")
    if pilot.may_stand_in:
        pilot.give(
            Order("destroy", at=cell, by=able[0].name), f"the player's forces break the {what} at {cell_words(cell)}"
        )
        return
    gunner = min(able, key=lambda each: ground.gap_squared(each.node, node))
    pilot.give(
        Order("attack", who=gunner.name, at=cell), f"fire at the {what} at {cell_words(cell)} with {named(gunner)}"
    )
    pilot.wait(_LONGEST_FIGHT, lambda: not gunner.target)
    if state == (ground.cleared, ground.fallen):
        raise StuckError(f"the {what} at {cell_words(cell)} still stands", by_force=True)


def enemies(pilot: Pilot) -> list[ActorView]:
    """All that may shoot at the player's side, or at what it has to protect."""
    sides = sum({each.house.bit for each in pilot.charges} | {house.bit for house in pilot.houses()})
    armed = (each for each in pilot.world.actors.values() if each.on_map and each.weapons and each.foes & sides)
    return [each for each in armed if pilot.is_hostile(each) and each not in pilot.spared]


def sweep(pilot: Pilot) -> bool:
    """Clear the map of the enemy's forces and of the factories that would replace them."""
    houses = {each.house for each in enemies(pilot)}
    owned = (each for each in pilot.world.actors.values() if each.house in houses and each not in pilot.spared)
    return destroy(pilot, [each for each in owned if each.weapons or _is_asset(each)])


def _is_asset(actor: ActorView) -> bool:
    if actor.stats.is_building:
        return actor.house.producing and actor.stats.type.factory is not None
    return actor.tag is None


def guard(pilot: Pilot) -> None:
    """Stand in for the escort that a player would give to whatever must not be lost."""
    if threats := _threats(pilot, [each.carrier or each for each in pilot.charges if each.alive]):
        destroy(pilot, threats, fight="the player's forces fight off the enemies who come near")


def _threats(pilot: Pilot, charges: list[ActorView]) -> list[ActorView]:
    """The enemies who have one of these in range, or soon will."""
    world = pilot.world
    bodies = np.asarray(world.ground.field.bodies)[: world.slots]
    slots = np.flatnonzero((bodies["on_map"] > 0) & ((bodies["scan_range"] > 0) | (bodies["target"] > 0)))
    foes, prey = bodies[slots], bodies[[each.slot for each in charges if each.on_map]][:, np.newaxis]
    gap = np.hypot(foes["x"] - prey["x"], foes["y"] - prey["y"]) - prey["half_width"]
    reach = np.where(prey["altitude"] == AIR, foes["air_range"], foes["ground_range"])
    danger = (foes["foes"] & prey["house_bit"] > 0) & (reach > 0) & (gap <= reach + _MARGIN)
    near = (world.actors[slot] for slot in slots[danger.any(axis=0)].tolist())
    return [each for each in near if pilot.is_hostile(each) and each not in pilot.spared]


def danger_map(pilot: Pilot, actor: ActorView) -> Iterator[tuple[int, int, int]]:
    """The cell and the range of each enemy who would fire on a walker."""
    for enemy in enemies(pilot) if actor.gait == WALKS else ():
        if enemy.ground_range and enemy.foes & actor.house.bit:
            yield (*pilot.world.ground.cell(enemy.node), enemy.ground_range // LEPTONS + 1)


def out_of_reach(targets: list[ActorView]) -> StuckError:
    return StuckError(f"the player's forces can't get at {roll_call(targets)}")
