"""Events that come of going somewhere."""

from __future__ import annotations

from functools import partial

import numpy as np

from openrts.analysis.solve.player import access, fighting, forces, routes, walking
from openrts.analysis.solve.player.access import Errand
from openrts.analysis.solve.player.flood import UNREACHED
from openrts.analysis.solve.player.pilot import Pilot, StuckError, commands
from openrts.analysis.solve.player.reach import Mover
from openrts.analysis.solve.player.words import named, roll_call
from openrts.analysis.solve.subgoals import Subgoal
from openrts.analysis.solve.tactics.common import (
    MOST_TARGETS,
    NEAR,
    STRAGGLERS,
    Done,
    can_enthrall,
    capture,
    nobody_can,
    on_any,
)
from openrts.formats.play import Order
from openrts.scenario import Kind, cell_words
from openrts.scenario.meanings import Condition
from openrts.sim.play.view import LEPTONS, WALKS, ActorView, HouseView, Lodging, Stats

_FURTHEST_SIGHT = 10
_DEARNESS = 1.2  # A hero scouts only if his way is so many times safer than another's.


def _treads(stats: Stats) -> bool:
    """Whether cells hear it arrive."""
    return stats.kind is not Kind.AIRCRAFT and not stats.cloaks and not stats.roles.hovers


def _send(
    pilot: Pilot,
    nodes: list[int],
    done: Done,
    fits: access.Fit = _treads,
    houses: list[HouseView] | None = None,
    only: list[ActorView] | None = None,
) -> None:
    """Have somebody step on one of the nodes."""
    ground, reach = pilot.world.ground, pilot.reach
    nodes = [node for node in nodes if reach.is_playable(node)]
    if not nodes:
        raise StuckError("it is outside the playable area")

    def step_on(actor: ActorView, among: list[int]) -> None:
        choices = [node for node in reach.can_stand(Mover.of(actor), among) if node != actor.node]
        if not choices:
            raise StuckError(f"{named(actor)} has nowhere to step")
        free = [node for node in choices if not ground.field.building[node % ground.cells]] or choices
        safe = routes.nearest_safe(pilot, actor, np.array(free))
        goal = safe or min(free, key=lambda node: ground.gap_squared(actor.node, node))
        walking.go(pilot, actor, goal, until=done)

    def arrive_anew(actor: ActorView) -> None:
        if reach.can_stand(Mover.of(actor), nodes) == [actor.node]:
            x, y = actor.cell
            step_on(actor, [ground.node((x + across, y + down)) for across in (-1, 0, 1) for down in (-1, 0, 1)])
        step_on(actor, nodes)

    middle = nodes[len(nodes) // 2]
    errand = Errand(pilot, middle, fits, lambda mover: reach.can_stand(mover, nodes), houses, only)
    place = cell_words(ground.cell(middle))
    owned = (each for each in only or pilot.forces() if each.gait and (houses is None or each.house in houses))
    unheard = next((each for each in owned if not fits(each.stats) and reach.can_stand(Mover.of(each), nodes)), None)
    if unheard:
        how = "is cloaked" if unheard.stats.cloaks else "flies"
        errand.run(arrive_anew, f"{named(unheard)} can get to {place}, but {how}, so its arrival springs no tag")
    else:
        errand.run(arrive_anew, f"nothing of the player's can get to {place}")


def arrive(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    world = pilot.world
    houses, holders = subgoal.houses(world), subgoal.holders(world) if subgoal.kind is Condition.ENTRY else []
    attempts: list[access.Attempt] = []
    if cells := subgoal.cells(world):
        nodes = [world.ground.node(cell) for cell in cells]
        attempts.append(partial(_send, pilot, nodes, done, houses=houses))
    if holders:
        attempts.append(partial(on_any, pilot, holders, lambda target: enter(pilot, target, houses, done)))
    pilot.first_that_works(attempts, "nothing on the map carries its tag")


def enter(pilot: Pilot, target: ActorView, houses: list[HouseView], done: Done) -> None:
    is_for_the_owner = target.house in houses and not any(commands(pilot.world, house) for house in houses)
    if is_for_the_owner or (target.house in houses and can_enthrall(pilot, target)):
        capture(pilot, target)  # the game tells a captured object's tag that its old house has entered
        return

    def fits(stats: Stats) -> bool:
        if stats.roles.spy:
            return target.stats.flag("Spyable") and pilot.is_hostile(target)
        if target.stats.roles.lodging is Lodging.GARRISON and stats.roles.occupier:
            return target.house.passive or target.house in houses
        if target.stats.is_building:
            is_open = target.stats.flag("Capturable") or (
                stats.engineer and (target.stats.flag("BridgeRepairHut") or not pilot.is_hostile(target))
            )
            return stats.infiltrates and (is_open or stats.saboteur)
        return stats.kind is Kind.INFANTRY and (bool(target.stats.type.passengers) or stats.thief)

    def go_in(soldier: ActorView) -> None:
        pilot.wait(STRAGGLERS, lambda: not target.is_flying and not target.goal)
        walking.visit(pilot, soldier, target, _way_in(soldier.stats, target.stats), done)

    otherwise = nobody_can(pilot, fits, target, "get into", houses)
    access.walk_in(pilot, target, fits, houses).run(go_in, otherwise)


def _way_in(soldier: Stats, target: Stats) -> str:
    if not target.is_building:
        return "enter" if target.type.passengers else "capture"
    if soldier.saboteur and target.flag("Repairable", True):
        return "attack"
    return "capture" if soldier.engineer and target.flag("Capturable") else "enter"


def come_near(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    world, reach = pilot.world, pilot.reach
    if subgoal.event.cell is None:
        raise StuckError("the map has no such waypoint")
    node = world.ground.node(subgoal.event.cell)

    def bring(holder: ActorView) -> None:
        if not commands(world, holder.house):
            capture(pilot, holder)
        errand = Errand(pilot, node, lambda _: True, lambda mover: reach.gets_near(mover, node, NEAR), only=[holder])
        otherwise = f"{named(holder)} can't get to {cell_words(world.ground.cell(node))}"
        errand.run(lambda actor: walking.go(pilot, actor, node, NEAR, done), otherwise)

    holders = subgoal.holders(world)
    on_any(pilot, [each for each in holders if commands(world, each.house)] or holders, bring)


def discover(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    def scout(target: ActorView) -> None:
        def radius(stats: Stats) -> int:
            return max(min(stats.type.sight, _FURTHEST_SIGHT) - 1, 2)

        def look(actor: ActorView) -> None:
            walking.go(pilot, actor, target.node, radius(actor.stats), lambda: target.discovered or done())

        errand = Errand(
            pilot,
            target.node,
            lambda stats: stats.type.sight,
            lambda mover: pilot.reach.gets_near(mover, target.node, radius(mover.stats)),
        )
        errand.run(look, f"nothing of the player's can get within sight of {roll_call([target])}")

    house = subgoal.house(pilot.world) if subgoal.kind is Condition.HOUSE_SEEN else None
    hidden = [
        each for each in (house.actors.values() if house else subgoal.holders(pilot.world)) if not each.discovered
    ]
    pilot.first_that_works([*_peeks(pilot, hidden, done), partial(on_any, pilot, hidden, scout)], "")


def _peeks(pilot: Pilot, hidden: list[ActorView], done: Done) -> list[access.Attempt]:
    """Return tries at looking from as far off as a scout can see, the safest first. That may be from a cliff."""
    hidden = [each for each in hidden if each.on_map]
    walkers = (each for each in pilot.forces() if each.gait == WALKS and each.stats.type.sight and forces.is_free(each))
    scouts = {each.stats: each for each in walkers} if hidden and not pilot.fights_are_free else {}
    peeks = []
    for scout in sorted(scouts.values(), key=lambda each: -each.stats.type.sight)[:MOST_TARGETS]:
        cost, node = routes.vantage(pilot, scout, hidden, min(scout.stats.type.sight, _FURTHEST_SIGHT))
        if cost < UNREACHED:
            peeks.append((cost * (_DEARNESS if scout in pilot.vital else 1) / max(scout.speed, 1), scout, node))

    def peek(scout: ActorView, node: int) -> None:
        walking.go(pilot, scout, node, until=lambda: done() or any(each.discovered for each in hidden))

    return [partial(peek, scout, node) for _, scout, node in sorted(peeks, key=lambda each: each[0])]


def step_into_light(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    def stand_before(tower: ActorView) -> None:
        x, y = pilot.world.beam_at(tower)
        _send(pilot, [pilot.world.ground.node((x // LEPTONS, y // LEPTONS))], done)
        pilot.wait(STRAGGLERS, done)

    on_any(pilot, subgoal.holders(pilot.world), stand_before)


def take_crate(pilot: Pilot, subgoal: Subgoal, done: Done) -> None:
    world = pilot.world
    if not any(world.crates.values()):
        trucks = [each for each in world.actors.values() if each.stats.flag("CarriesCrate") and not each.house.human]
        fighting.destroy(
            pilot,
            [each for each in trucks if each not in pilot.spared],
            lambda: any(world.crates.values()),
        )
    nodes = [node for node, is_heard in world.crates.items() if is_heard]
    if not nodes:
        raise StuckError("there is no crate on the map")

    collectors = subgoal.holders(world) if subgoal.kind is Condition.HOLDER_TAKES_CRATE else None
    _send(pilot, nodes, done, lambda stats: stats.kind is not Kind.AIRCRAFT, only=collectors)


def select(pilot: Pilot, subgoal: Subgoal, _: Done) -> None:
    own = [each for each in subgoal.holders(pilot.world) if each in pilot.forces()]
    on_any(pilot, own, lambda actor: pilot.give(Order("select", who=actor.name), f"select {named(actor)}"))
