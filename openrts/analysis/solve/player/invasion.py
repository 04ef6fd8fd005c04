"""Taking the army over water: it is raised, put aboard landing craft, and set ashore within a walk of its target."""

from __future__ import annotations

import math
from contextlib import suppress
from functools import partial

import numpy as np

from openrts.analysis.solve.player import base, building, fighting, forces, routes
from openrts.analysis.solve.player.advance import Advance
from openrts.analysis.solve.player.odds import odds_against
from openrts.analysis.solve.player.pilot import Pilot, StuckError, never
from openrts.analysis.solve.player.reach import Mover
from openrts.analysis.solve.player.recruiting import doorstep
from openrts.analysis.solve.player.words import located, named, squad_words
from openrts.scenario import Kind
from openrts.sim.play.view import LEPTONS, WALKS, ActorView, Stats, carries

_MOST_CRAFT = 6
_LONGEST_MUSTER, _LONGEST_BOARDING, _LONGEST_CROSSING, _LONGEST_UNLOADING = 15_000, 1_500, 1_200, 450
_GARRISON = 30 * LEPTONS  # The enemies within this of the target are those whom the landed army must beat.
_LEG = 20  # The fleet closes up after so many cells.
_BEACHES_TRIED = 12


def is_called_for(pilot: Pilot, targets: list[ActorView]) -> bool:
    """Say whether nothing that drives, walks or sails, or that could be built to, can get at any of the targets."""
    if not pilot.world.catalogue.mechanics.ships:
        return False
    house, reach = pilot.world.player, pilot.reach
    types = pilot.trees.of(house).buildable(Kind.UNIT, Kind.INFANTRY) if base.can_grow(pilot) else []
    recruits = (doorstep(pilot, house, each) for each in types if each.weapons and each.gait == WALKS)
    movers = {*(Mover.of(each) for each in forces.army(pilot) if each.gait == WALKS), *filter(None, recruits)}
    stout = [each for each in movers if not (each.stats.roles.amphibious and each.stats.kind is Kind.INFANTRY)]
    return not any(reach.can_hit(each, each.stats.weapons, target) for each in stout for target in targets)


def invade(pilot: Pilot, target: ActorView) -> None:
    """Land as strong an army as the craft hold. Raises StuckError."""
    craft_type = _craft_for(pilot, target)
    defenders = [each for each in forces.enemies(pilot) if each.is_within(_GARRISON, target)]

    def is_strong_enough() -> bool:
        troops = _troops(pilot, craft_type)
        is_full = _seats(troops) >= _MOST_CRAFT * craft_type.seats
        return is_full or odds_against(troops, defenders) >= pilot.style.odds or not base.can_grow(pilot)

    pilot.wait(_LONGEST_MUSTER, lambda: pilot.is_due and is_strong_enough())
    if not (troops := _troops(pilot, craft_type)):
        raise StuckError(f"the player has no troops to land near {located(target)}", by_force=True)
    fleet = _fleet(pilot, craft_type, min(math.ceil(_seats(troops) / craft_type.seats), _MOST_CRAFT))
    beach = _beach(pilot, fleet[0], troops[0].stats, target)
    _clear_the_sea(pilot, fleet[0], beach)
    with pilot.occupying([*fleet, *(troops := _troops(pilot, craft_type))]):
        fleet = _embark(pilot, [each for each in fleet if each.on_map], troops)
        _cross(pilot, fleet, beach)
        pilot.command("unload", fleet, f"land the army near {located(target)}", is_routine=False)
        pilot.wait(_LONGEST_UNLOADING, lambda: not any(each.passengers for each in fleet if each.on_map))


def _troops(pilot: Pilot, craft: Stats) -> list[ActorView]:
    """Return those who could embark with the main body, the dearest first."""
    able = [each for each in forces.army(pilot) if each.gait == WALKS and carries(craft, each.stats)]
    able = [each for each in able if each not in pilot.vital and not each.stats.roles.naval]
    region = pilot.reach.region(Mover.of(lead := forces.main_body(able)[0])) if able else 0
    together = [each for each in able if pilot.reach.region(Mover(lead.stats, each.node)) == region]
    return sorted(together, key=lambda each: -each.stats.type.cost)


def _seats(troops: list[ActorView]) -> int:
    return sum(each.stats.size for each in troops)


def _craft_for(pilot: Pilot, target: ActorView) -> Stats:
    """Return the roomiest amphibious transport that the player has or can build, and that can get near the target."""
    house = pilot.world.player
    recruits = (doorstep(pilot, house, each) for each in pilot.trees.of(house).buildable(Kind.UNIT) if each.seats)
    movers = [*map(Mover.of, pilot.forces()), *filter(None, recruits)]
    boats = [each for each in movers if each.stats.seats and each.stats.roles.amphibious]
    able = [each.stats for each in boats if pilot.reach.gets_near(each, target.node, _GARRISON // LEPTONS // 4)]
    if not able:
        raise StuckError(f"the player has no landing craft that can get near {located(target)}")
    return max(able, key=lambda each: each.seats)


def _fleet(pilot: Pilot, craft: Stats, size: int) -> list[ActorView]:
    def afloat() -> list[ActorView]:
        return [each for each in pilot.forces() if each.stats is craft]

    with suppress(StuckError):
        for _ in range(size - len(afloat())):
            building.make(pilot, pilot.world.player, craft)
    if not afloat():
        raise StuckError(f"the player can't get a {craft.type.name}", by_force=True)
    return afloat()


def _beach(pilot: Pilot, craft: ActorView, rider: Stats, target: ActorView) -> int:
    """Return the safest first node of dry land on a way to the target, from which a rider can walk the rest."""
    route = routes.plan(pilot, craft, target.node, _GARRISON // LEPTONS // 4)
    regions = pilot.reach.regions(rider.graph)
    ashore = [node for node in (route.nodes if route else ()) if regions[node]]
    home = pilot.reach.region(Mover(rider, ashore[-1])) if ashore else 0
    landfall = [node for node in ashore if regions[node] == home][:_BEACHES_TRIED]
    if not landfall:
        raise StuckError(f"{named(craft)} finds no beach on the way to {located(target)}")
    return routes.nearest_safe(pilot, craft, np.array(landfall[2:] or landfall)) or landfall[0]


def _clear_the_sea(pilot: Pilot, craft: ActorView, beach: int) -> None:
    """The navy deals with what covers the crossing, as far as it can."""
    route = routes.plan(pilot, craft, beach, 0)
    for foe in routes.watchers(pilot, craft, route.nodes if route else []):
        if foe.on_map and foe.stats.roles.naval:
            with suppress(StuckError), fighting.hunting(pilot, [foe]):
                pilot.first_that_works([partial(Advance(pilot, never).destroy, foe)], "")


def _embark(pilot: Pilot, fleet: list[ActorView], troops: list[ActorView]) -> list[ActorView]:
    """The craft drive up to the troops. Return those that have somebody aboard."""
    if not troops or not fleet:
        raise StuckError("the army is lost before it can embark", by_force=True)
    pilot.move(fleet, forces.main_body(troops)[0].node)
    pilot.wait(3 * _LONGEST_BOARDING, lambda: not any(each.goal for each in fleet))
    waiting = list(troops)
    for craft in fleet:
        party, room = [], craft.stats.seats - _seats(list(craft.passengers))
        for unit in waiting:
            if unit.on_map and unit.stats.size <= room:
                party.append(unit)
                room -= unit.stats.size
        waiting = [each for each in waiting if each not in party]
        if party:
            pilot.command("enter", party, f"put {squad_words(party)} aboard {named(craft)}", target=craft)
    pilot.wait(_LONGEST_BOARDING, lambda: not any(each.on_map and each.ordered for each in troops))
    if not (loaded := [each for each in fleet if each.on_map and each.passengers]):
        raise StuckError(f"nobody gets aboard {squad_words(fleet)}", by_force=True)
    return loaded


def _cross(pilot: Pilot, fleet: list[ActorView], beach: int) -> None:
    left = math.inf
    while afloat := [each for each in fleet if each.on_map]:
        route = routes.plan(pilot, afloat[0], beach, 0)
        if route is None or len(route.nodes) >= left + _LEG:
            raise StuckError(f"{squad_words(afloat)} can find no way to the beach", by_force=True)
        left, stop = min(left, len(route.nodes)) - 1, routes.next_stop(pilot, route, _LEG)
        if route.nodes:
            pilot.move(afloat, route.nodes[stop])
            pilot.wait(_LONGEST_CROSSING, lambda: not any(each.goal for each in fleet if each.on_map))
        if stop >= len(route.nodes) - 1:
            return
    raise StuckError("the landing craft are sunk on the way", by_force=True)
