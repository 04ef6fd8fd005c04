"""Events that come of fighting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from openrts.analysis.solve.player import access, base, fighting, forces, invasion, walking
from openrts.analysis.solve.player.access import Errand
from openrts.analysis.solve.player.battle import can_get_at
from openrts.analysis.solve.player.pilot import Pilot, StuckError, commands
from openrts.analysis.solve.player.reach import Mover
from openrts.analysis.solve.player.style import Care
from openrts.analysis.solve.player.words import named
from openrts.analysis.solve.subgoals import Chore, Subgoal
from openrts.analysis.solve.tactics.common import (
    LONGEST_WAIT,
    MOST_ROUNDS,
    MOST_TARGETS,
    NEAR,
    STRAGGLERS,
    Done,
    can_enthrall,
    capture,
    enthrall,
    nearest,
    on_any,
)
from openrts.formats.play import Order
from openrts.scenario.meanings import Condition
from openrts.sim.play.view import WALKS, ActorView, Stats


def kill(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    """A campaign that stalls after it has done much, with an army left, is kept: something else may open the rest."""
    victims = subgoal.victims(pilot.world)
    try:
        _kill(pilot, subgoal, done)
    except StuckError:
        if pilot.fights_are_free or not base.can_grow(pilot) or all(each.alive for each in victims):
            raise


def _kill(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    just_one = subgoal.kind in (Condition.HOLDER_DESTROYED, Chore.HALT) and not subgoal.counts_down(pilot.world)
    struck = waited = landed = False
    for _ in range(MOST_ROUNDS):
        victims = _exposed(subgoal.victims(pilot.world))
        if done() or not victims:
            return
        expendable = [each for each in victims if each not in pilot.spared]
        if ward := next((each for each in victims if each in pilot.vital and can_enthrall(pilot, each)), None):
            enthrall(pilot, ward)  # Its house loses it that way too, and the mission goes on.
            continue
        if not pilot.fights_are_free and not landed:
            landed = _mend_if_need_be(pilot, expendable) or _land_if_need_be(pilot, expendable)
        reachable = fighting.within_reach(pilot, expendable or victims)
        if not expendable and struck:
            return  # the rest may be needed first, which is for the search to find out
        if reachable:
            is_one_enough = just_one and pilot.fights_are_free
            struck = fighting.destroy(
                pilot,
                nearest(pilot, reachable)[:1] if is_one_enough else reachable,
                _any_gone(reachable, done) if just_one else done,
            )
            if just_one:
                return
        elif not waited and not all(each.stats.is_building for each in victims):
            waited = not pilot.wait(
                STRAGGLERS, lambda: done() or fighting.within_reach(pilot, subgoal.victims(pilot.world))
            )
        elif struck:
            return
        else:
            _get_at(pilot, expendable or victims)


def _exposed(victims: list[ActorView]) -> list[ActorView]:
    """A soldier who holds a building can be got at only through it."""
    return list(dict.fromkeys(each.carrier if each.carrier and not each.carrier.gait else each for each in victims))


def _mend_if_need_be(pilot: Pilot, victims: list[ActorView]) -> bool:
    """Say whether a bridge was mended for an army that had no way to the victims. What flies fights worse."""
    exposed = nearest(pilot, [each for each in victims if pilot.reach.is_exposed(each) and not each.is_flying])

    def has_a_way() -> bool:
        walkers = (each for each in fighting.fighters(pilot) if each.gait == WALKS)
        return any(can_get_at(pilot, walker, each) for walker in walkers for each in exposed)

    def mend() -> None:
        while not has_a_way():
            if not access.mend_a_bridge(pilot, exposed[0].node):
                raise StuckError("no bridge that can be mended leads there")

    if not exposed or not pilot.world.ground.fallen or has_a_way():
        return False
    pilot.first_that_works([mend, lambda: None], "")
    return has_a_way()


def _land_if_need_be(pilot: Pilot, victims: list[ActorView]) -> bool:
    """Say whether a landing was called for. If it fails, the fight is left to what flies."""
    exposed = nearest(pilot, [each for each in victims if pilot.reach.is_exposed(each) and not each.is_flying])
    if not exposed or not invasion.is_called_for(pilot, exposed):
        return False
    pilot.first_that_works([partial(invasion.invade, pilot, exposed[0]), lambda: None], "")
    return True


def _any_gone(victims: list[ActorView], done: Done) -> Done:
    return lambda: done() or not all(each.alive for each in victims)


def _get_at(pilot: Pilot, victims: list[ActorView]) -> None:
    exposed = nearest(pilot, [each for each in victims if pilot.reach.is_exposed(each)])
    if not exposed:
        raise fighting.out_of_reach(victims)
    target = exposed[0]
    attempts = [partial(access.come_within_range, pilot, target)]
    if target.stats.flag("Capturable") and not commands(pilot.world, target.house):
        attempts.append(partial(capture, pilot, target))
    if commands(pilot.world, target.house) and target.stats.is_building:
        attempts.append(partial(_sell, pilot, target))
    elif commands(pilot.world, target.house):
        attempts = [partial(_sacrifice, pilot, target)]
    pilot.first_that_works(attempts, "")


def _sell(pilot: Pilot, building: ActorView) -> None:
    pilot.give(Order("sell", who=building.name), f"sell {named(building)}")
    if not pilot.wait(STRAGGLERS, lambda: not building.alive):
        raise StuckError(f"{named(building)} can't be sold")


def _sacrifice(pilot: Pilot, actor: ActorView) -> None:
    """Leave it to the enemy."""
    foes = [each for each in forces.enemies(pilot) if pilot.reach.gets_near(Mover.of(actor), each.node, NEAR)]
    if not foes or not actor.gait:
        raise StuckError(f"no enemy is at hand to destroy {named(actor)}")
    pilot.duties = []
    pilot.care = Care.NONE
    if actor.weapons:
        pilot.give(Order("hunt", who=actor.name), f"send {named(actor)} hunting, alone")
    else:
        walking.go(pilot, actor, min(foes, key=actor.distance_squared).node, NEAR, lambda: not actor.alive)
    if not pilot.wait(LONGEST_WAIT, lambda: not actor.alive):
        raise StuckError(f"the enemy never destroys {named(actor)}")


def wound(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    houses = [
        house
        for house in pilot.houses()
        if not subgoal.event.spec.takes("house") or house is subgoal.house(pilot.world)
    ]

    def hit(target: ActorView) -> None:
        full, red = target.stats.type.strength, pilot.world.catalogue.condition_red
        lines: dict[str, int] = {
            Condition.HOLDER_AT_HALF_HEALTH: full // 2 - 1,
            Condition.HOLDER_IN_THE_RED: int(full * red) - 1,
        }
        strength = max(lines.get(subgoal.kind, target.strength - 1), 1)
        if not any(each.house in houses and can_get_at(pilot, each, target) for each in fighting.fighters(pilot)):
            access.come_within_range(pilot, target, houses)

        def is_felt() -> bool:
            """Where only a certain house's shot counts, another's may have done the harm."""
            return done() or (target.strength <= strength and len(houses) == len(pilot.houses()))

        fighting.wound(pilot, target, strength, houses, is_felt)

    owner = pilot.world.house(pilot.world.scenario.owner_of(subgoal.trigger)) if subgoal.trigger else None
    on_any(pilot, subgoal.holders(pilot.world) or list(owner.buildings() if owner else ()), hit)


def use_weapon(is_right: Callable[[Stats], bool]) -> Callable[[Pilot, Subgoal, Done], None]:
    def tactic(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
        def hit(target: ActorView) -> None:
            errand = Errand(pilot, target.node, is_right, lambda mover: pilot.reach.gets_near(mover, target.node, 3))
            errand.run(
                lambda actor: walking.visit(pilot, actor, target, "attack", done), "the player has no such weapon"
            )

        on_any(pilot, subgoal.holders(pilot.world), hit)

    return tactic


def drop_bridge(pilot: Pilot, subgoal: Subgoal, _: Done) -> None:
    ground = pilot.world.ground
    near = [(x + across, y + down) for x, y in subgoal.cells(pilot.world) for across, down in ((0, 0), (1, 0), (0, 1))]
    spans = [cell for cell in near if ground.bridge_at(cell)[1] and ground.bridge_at(cell)[0] not in ground.fallen]

    def drop(node: int) -> None:
        access.find_wall_breaker(pilot, node)
        fighting.demolish(pilot, node, "bridge")

    attempts = [partial(drop, ground.node(cell)) for cell in spans[:MOST_TARGETS]]
    pilot.first_that_works(attempts, "no bridge stands on its cells")
