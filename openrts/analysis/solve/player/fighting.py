"""Getting rid of what is in the player's way: by sending the army, or at once where fights are free."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from openrts.analysis.solve.player import base, forces, routes, standins
from openrts.analysis.solve.player.advance import Advance
from openrts.analysis.solve.player.battle import can_get_at
from openrts.analysis.solve.player.odds import odds_against
from openrts.analysis.solve.player.pilot import Condition, Pilot, StuckError, never
from openrts.analysis.solve.player.reach import Mover, breaks_walls
from openrts.analysis.solve.player.style import Fights
from openrts.analysis.solve.player.words import located, odds_words, roll_call, squad_words
from openrts.formats.play import Order
from openrts.scenario import cell_words
from openrts.sim.play.view import LEPTONS, WALKS, ActorView, HouseView

_MOST_STRIKES = 60
_MOST_FAILURES = 2
_LIKELY_ODDS = 0.4
_NEAR, _AT_HAND = 3 * LEPTONS, 10 * LEPTONS
_SETTING_OUT = 10  # Any walk counts as so many cells longer.


def fighters(pilot: Pilot) -> list[ActorView]:
    """Return one of each type in each region, as the rest can get at nothing more."""
    pilot.reach.survey(owned := pilot.forces())
    found: dict[object, ActorView] = {}
    for actor in owned:
        presumed = pilot.may_stand_in and pilot.reach.may_be_armed(actor.stats)
        is_armed = actor.weapons if pilot.fights_are_free else actor.stats.weapons and actor.gait
        if (is_armed or presumed) and pilot.reach.is_playable(actor.node):
            place = pilot.reach.region(Mover.of(actor)) if actor.gait else actor.slot
            found.setdefault((actor.house, actor.stats, id(actor.weapons), place), actor)
    return sorted(found.values(), key=lambda actor: not actor.weapons)


def within_reach(pilot: Pilot, targets: list[ActorView]) -> list[ActorView]:
    attackers = fighters(pilot)
    return [target for target in targets if any(can_get_at(pilot, each, target) for each in attackers)]


@contextmanager
def hunting(pilot: Pilot, targets: list[ActorView]) -> Iterator[None]:
    """Let the base and the superweapons know what the army is after."""
    before, pilot.quarry = pilot.quarry, list(targets)
    try:
        yield
    finally:
        pilot.quarry = before


def destroy(pilot: Pilot, targets: list[ActorView], until: Condition = never) -> bool:
    """Deal with those that can be got at, and say whether there were any."""
    pilot.await_control()
    if not within_reach(pilot, [each for each in targets if each.alive]):
        return False
    if pilot.fights_are_free:
        _refuse_if_unlikely(pilot, targets)
        _strike(pilot, targets, until)
    else:
        with hunting(pilot, targets):
            _fight_for_real(pilot, targets, until)
    return True


def _strike(pilot: Pilot, targets: list[ActorView], until: Condition = never) -> None:
    for _ in range(_MOST_STRIKES):
        if until() or not (left := within_reach(pilot, [each for each in targets if each.alive])):
            break
        standins.strike(pilot, fighters(pilot), left)
        pilot.await_control()


def _refuse_if_unlikely(pilot: Pilot, targets: list[ActorView]) -> None:
    if pilot.style.fights is Fights.LIKELY:
        near = (
            foe
            for foe in forces.enemies(pilot)
            if any(foe.is_within(foe.ground_range + _NEAR, each) for each in targets)
        )
        _refuse_if_outweighed(pilot, list(near), _LIKELY_ODDS)


def _refuse_if_outweighed(pilot: Pilot, foes: list[ActorView], least: float) -> None:
    if not base.can_grow(pilot) and (odds := odds_against(army := forces.army(pilot), foes)) < least and army and foes:
        raise StuckError(f"{squad_words(army)} would face {roll_call(foes)}, at odds of {odds_words(odds)}")


def _fight_for_real(pilot: Pilot, targets: list[ActorView], until: Condition) -> None:
    """Take the nearest first. One that holds out is left until another has fallen."""
    advance, owners = Advance(pilot, until), {each: each.house for each in targets}
    failures: dict[ActorView, StuckError] = {}
    while not until():
        standing = [each for each in targets if each.alive and (each.house is owners[each] or pilot.is_hostile(each))]
        left = [each for each in within_reach(pilot, standing) if each not in failures]
        if not left or len(failures) == _MOST_FAILURES:
            break
        army = forces.main_body(forces.army(pilot)) or left
        target = _easiest(pilot, army[0], left)
        pilot.quarry = [target, *(each for each in standing if each is not target)]
        try:
            advance.destroy(target)
            failures.clear()
        except StuckError as failure:
            failures[target] = failure
    if failures and not until():
        raise next(iter(failures.values()))


def _easiest(pilot: Pilot, lead: ActorView, targets: list[ActorView]) -> ActorView:
    """Return the target to which the way is shortest and safest."""
    nearest = min(targets, key=lead.distance_squared)
    if lead.gait != WALKS or len(targets) == 1 or nearest.is_within(_AT_HAND, lead):
        return nearest
    costs = routes.costs_to(pilot, lead, targets, max(lead.ground_range // LEPTONS, 2))
    return min(targets, key=lambda each: (costs[each] + _SETTING_OUT) * pilot.whim(each))


def wound(pilot: Pilot, target: ActorView, strength: int, houses: list[HouseView], until: Condition) -> None:
    """Fire at it with the forces of those houses until the wound is felt. A free blow leaves it that strength."""
    attacker = next(
        (each for each in fighters(pilot) if each.house in houses and can_get_at(pilot, each, target)), None
    )
    if attacker is None:
        raise out_of_reach([target])
    if pilot.fights_are_free:
        _refuse_if_unlikely(pilot, [target])
        order = Order("damage", who=target.name, by=attacker.name, amount=max(target.strength - strength, 1))
        pilot.give(order, f"the player's forces damage {located(target)}")
        return
    with hunting(pilot, [target]):
        Advance(pilot, until, lambda unit: unit.house in houses).destroy(target)
    if firing := [each for each in pilot.forces() if each.target == target.slot]:
        pilot.command("stop", firing, f"call off {squad_words(firing)}")


def demolish(pilot: Pilot, node: int, what: str) -> None:
    """Take away a wall or a bridge."""
    cell = pilot.world.ground.cell(node)
    able = [each for each in fighters(pilot) if each.gait and breaks_walls(each.weapons)]
    able = [each for each in able if pilot.reach.gets_near(Mover.of(each), node, each.ground_range // LEPTONS)]
    if not able:
        raise StuckError(f"nothing of the player's can break the {what} at {cell_words(cell)}")
    if pilot.fights_are_free:
        pilot.give(
            Order("destroy", at=cell, by=able[0].name), f"the player's forces break the {what} at {cell_words(cell)}"
        )
    else:
        Advance(pilot, never).break_wall(node, what)


def sweep(pilot: Pilot, until: Condition = never) -> bool:
    """Clear the map of the enemy's forces and of the factories that would replace them."""
    if pilot.style.fights is not Fights.FREE:
        _refuse_if_outweighed(pilot, forces.enemies(pilot), _LIKELY_ODDS)
    houses = {each.house for each in forces.enemies(pilot) if each not in pilot.spared}
    owned = (each for each in pilot.world.actors.values() if each.house in houses and each not in pilot.spared)
    return destroy(pilot, [each for each in owned if each.weapons or _is_asset(pilot, each)], until)


def _is_asset(pilot: Pilot, actor: ActorView) -> bool:
    if actor.stats.is_building:
        return actor.house.producing and actor.stats.type.factory is not None
    return actor.tag is None and pilot.fights_are_free


def guard_for_free(pilot: Pilot) -> None:
    """This duty stands in for the escort that a player would give to whatever must not be lost."""
    threats = forces.threats(pilot, [each.carrier or each for each in pilot.charges if each.alive], 2 * LEPTONS)
    if foes := [each for each in threats if each not in pilot.spared]:
        _strike(pilot, foes)


def out_of_reach(targets: list[ActorView]) -> StuckError:
    return StuckError(f"the player's forces can't get at {roll_call(targets)}")
