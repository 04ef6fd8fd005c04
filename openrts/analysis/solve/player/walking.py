"""Taking one of the player's objects somewhere: round what would lose the game, and through what is in the way."""

from __future__ import annotations

import math
from contextlib import suppress

from openrts.analysis.solve.player import base, fighting, forces, routes
from openrts.analysis.solve.player.advance import Advance
from openrts.analysis.solve.player.odds import odds_against
from openrts.analysis.solve.player.pilot import Condition, Pilot, StuckError, never
from openrts.analysis.solve.player.reach import Mover, arms_length
from openrts.analysis.solve.player.routes import Route
from openrts.analysis.solve.player.style import Care
from openrts.analysis.solve.player.words import located, named
from openrts.scenario import cell_words
from openrts.sim.play.view import LEPTONS, WALKS, ActorView

_LEG = 5  # A walker is trusted with the last so many cells.
_GUARDED_LEG = 25  # Under guard, it looks at the way again after so many cells.
_MOST_OBSTACLES, _MOST_WATCHERS = 12, 40
_PATIENCE = 450  # This is in frames, on top of the time that the distance takes.
_BESIDE = 4


def go(pilot: Pilot, actor: ActorView, node: int, radius: int = 0, until: Condition = never) -> None:
    """Move it to a node, or to within so many cells."""
    pilot.charges.append(actor)
    rest = _approach(pilot, actor, node, radius, until)
    if not until():
        _walk(pilot, actor, rest[-1] if rest else node, len(rest), until, is_routine=False)


def visit(
    pilot: Pilot, actor: ActorView, target: ActorView, verb: str, until: Condition = never, *, radius: int = 0
) -> None:
    """Walk up to an object, or to within so many cells of it, to `enter`, `capture` or `attack` it."""
    pilot.charges += [actor, target]
    pilot.spared.add(target)
    rest = _approach(pilot, actor, target.node, radius or arms_length(target), until)
    if not until() and target.on_map and not pilot.can_see(target):
        _walk(pilot, actor, target.node, len(rest), lambda: until() or pilot.can_see(target))
    if until():
        return
    if not target.on_map:
        raise StuckError(f"{named(target)} is gone", by_force=True)
    words = f"send {named(actor)} {'against' if verb == 'attack' else 'into'} {located(target)}"
    if not pilot.command(verb, [actor], words, target=target, is_routine=False):
        raise StuckError(f"{named(actor)} never catches sight of {located(target)}", by_force=True)
    _see_through(pilot, actor, len(rest), until)


def _walk(pilot: Pilot, actor: ActorView, node: int, cells: int, until: Condition, *, is_routine: bool = True) -> None:
    if not pilot.move([actor], node, is_routine=is_routine):
        raise _lost(pilot, actor)
    _see_through(pilot, actor, max(cells, math.isqrt(pilot.world.ground.gap_squared(actor.node, node))), until)


def _see_through(pilot: Pilot, actor: ActorView, cells: int, until: Condition) -> None:
    """Wait for the order that was given last to be carried out."""
    order, frames = pilot.given[-1].order, _PATIENCE + 4 * (cells + _LEG) * LEPTONS // max(actor.speed, 1)
    try:
        with pilot.occupying([actor]):
            if not pilot.wait(frames, lambda: until() or not actor.on_map or actor.errand is None):
                raise StuckError(f"{named(actor)} is held up at {cell_words(actor.cell)}", by_force=True)
    finally:
        if actor.strength <= 0 and not pilot.fights_are_free:
            pilot.graves.append(actor.cell)
    if until():
        return
    if actor.strength <= 0:
        raise _lost(pilot, actor)
    if reason := pilot.failure_of(order):
        raise StuckError(reason, by_force=True)


def _lost(pilot: Pilot, actor: ActorView) -> StuckError:
    how = f"destroyed{pilot.runners_end}" if actor.strength <= 0 else "lost"
    return StuckError(f"{named(actor)} is {how} on the way, at {cell_words(actor.cell)}", by_force=True)


def _approach(pilot: Pilot, actor: ActorView, goal: int, radius: int, until: Condition) -> list[int]:
    """Clear the way, and lead the object along it until it can be trusted with the rest, which is returned."""
    is_guarded, pilot.runner = pilot.care > Care.NONE and not pilot.fights_are_free, actor
    if is_guarded:
        _send_army_ahead(pilot, actor, goal, radius, until)
    if actor.gait != WALKS or until():
        return []
    for _ in range(_MOST_WATCHERS):
        route = clear_way(pilot, actor, goal, radius, until, is_guarded=is_guarded)
        forces.save(pilot)
        stop = routes.next_stop(pilot, route, _GUARDED_LEG if is_guarded else len(route.nodes))
        if len(route.nodes) <= _LEG or stop == len(route.nodes) - 1 or until():
            break
        _walk(pilot, actor, route.nodes[stop], stop, until)
    return route.nodes


def _send_army_ahead(pilot: Pilot, actor: ActorView, goal: int, radius: int, until: Condition) -> None:
    """Where the army can go too, it goes first, and frees a captive runner on its way.

    A safe errand needs no army, if the runner can be spared.
    """
    route = routes.plan(pilot, actor, goal, radius) if actor.gait == WALKS else None
    is_precious = actor in pilot.vital and forces.enemies(pilot)
    if not (is_precious or routes.watchers(pilot, actor, route.nodes if route else [goal], margin=2)):
        return
    advance = Advance(pilot, lambda: until() or not actor.alive)

    def go_near(node: int, near: int) -> None:
        army = forces.army(pilot)
        gets_there = any(pilot.reach.gets_near(Mover.of(each), node, near) for each in army)
        if gets_there or (not army and base.can_grow(pilot)):
            advance.go_near(node, near)

    if route and _is_captive(pilot, actor):
        go_near(actor.node, _BESIDE)
        route = routes.plan(pilot, actor, goal, radius) if actor.on_map else None
        if route and (obstacle := routes.first_obstacle(pilot, route)) and obstacle[0] <= _LEG:
            _knock_down(pilot, route, obstacle, until)
    go_near(goal, max(radius, _BESIDE))


def _is_captive(pilot: Pilot, actor: ActorView) -> bool:
    """Say whether it stands among enemies who outweigh those beside it, so that the army has to fetch it."""
    guards = routes.watchers(pilot, actor, [actor.node], margin=_BESIDE)
    friends = [each for each in forces.army(pilot) if each.is_within(_GUARDED_LEG // 2 * LEPTONS, actor)]
    return bool(guards) and odds_against(friends, guards) < 1


def clear_way(
    pilot: Pilot, actor: ActorView, goal: int, radius: int, until: Condition = never, *, is_guarded: bool = False
) -> Route:
    """Knock down what stands on the best route, and return it. Under guard, do the same to those who cover it."""
    ground, obstacles = pilot.world.ground, 0
    tried: set[ActorView] = set()
    while obstacles < _MOST_OBSTACLES:
        pilot.await_control()
        if not actor.on_map and not until():
            raise _lost(pilot, actor)
        if (route := routes.plan(pilot, actor, goal, radius)) is None:
            raise StuckError(
                f"{named(actor)} has no route from {cell_words(actor.cell)} to {cell_words(ground.cell(goal))}"
            )
        if until():
            return route
        watchers = routes.watchers(pilot, actor, route.nodes) if is_guarded and len(tried) < _MOST_WATCHERS else {}
        foes = fighting.within_reach(pilot, [each for each in watchers if each not in tried and pilot.may_harm(each)])
        if foes:
            tried.add(foes[0])
            _try_to_destroy(pilot, foes[0], until)
        elif (obstacle := routes.first_obstacle(pilot, route)) is None:
            return route
        else:
            obstacles += 1
            _knock_down(pilot, route, obstacle, until)
    raise StuckError(f"too much is in the way of {named(actor)}")


def _knock_down(pilot: Pilot, route: Route, obstacle: tuple[int, ActorView | None], until: Condition) -> None:
    index, building = obstacle
    if building is None:
        fighting.demolish(pilot, route.nodes[index], "wall")
    elif not fighting.destroy(pilot, [building], until):
        raise StuckError(f"{located(building)} is in the way of {named(route.walker)}")


def _try_to_destroy(pilot: Pilot, foe: ActorView, until: Condition) -> None:
    """If the army can't, the walker will have to run past."""
    with suppress(StuckError):
        pilot.first_that_works([lambda: fighting.destroy(pilot, [foe], until)], "")
