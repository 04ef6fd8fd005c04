"""Landing a base that starts the mission aboard a transport."""

from __future__ import annotations

import numpy as np

from openrts.analysis.solve.player import access, forces, routes, walking
from openrts.analysis.solve.player.pilot import Pilot, StuckError
from openrts.analysis.solve.player.techtree import is_yard
from openrts.analysis.solve.player.words import named
from openrts.sim.play.view import TIBERIUM, WALKS, ActorView

# These say what each counts for beside one cell of the crossing.
_CELL_TO_ORE, _DANGER_ON_THE_WAY, _DANGER_AT_THE_SITE = 3, 1, 4
_ROOM = 5  # The base needs so many cells between itself and the ore, and between itself and the enemy's range.
_MOST_SITES_TRIED = 400
_LONGEST_CROSSING = 3_000


def base_afloat(pilot: Pilot) -> ActorView | None:
    """Return a construction vehicle that rides in a transport, if the player has no other means to build."""
    if not pilot.world.catalogue.mechanics.ships:
        return None
    owned = pilot.world.player.actors.values()
    yards = [each for each in owned if is_yard(pilot.trees.deployed(each.stats) or each.stats)]
    riders = [each for each in yards if each.carrier in pilot.forces() and each.carrier.gait == WALKS]
    return riders[0] if riders and len(riders) == len(yards) else None


def land(pilot: Pilot) -> None:
    """Take the base to the best site, and with it the other transports that have troops aboard."""
    vehicle = base_afloat(pilot)
    if vehicle is None or (craft := vehicle.carrier) is None:
        raise StuckError("the player has no base aboard a transport")
    site = _site(pilot, craft, vehicle)
    convoy = [each for each in pilot.forces() if each.passengers and each.graph == craft.graph and each is not craft]
    walking.go(pilot, craft, site)
    access.unload(pilot, craft)
    if convoy := [each for each in convoy if each.on_map and forces.is_free(each)]:
        with pilot.occupying(convoy):
            pilot.move(convoy, site)
            pilot.wait(_LONGEST_CROSSING, lambda: not any(each.goal for each in convoy))
            pilot.command("unload", convoy, "land the rest of the troops", is_routine=False)


def _site(pilot: Pilot, craft: ActorView, vehicle: ActorView) -> int:
    """Return ground for a yard that is near ore and clear of the enemy, and to which the way is short and safe."""
    world, ground, reach = pilot.world, pilot.world.ground, pilot.reach
    yard = pilot.trees.deployed(vehicle.stats) or vehicle.stats
    danger = routes.danger_to(pilot, craft.house, craft.stats)
    crossing, exposure = (each[: ground.cells] for each in reach.flood(craft.graph, [craft.node], toll=danger))
    ore = np.flatnonzero(ground.field.marks & TIBERIUM).tolist()
    to_ore = np.clip(reach.flood(vehicle.graph, ore)[0][: ground.cells], _ROOM, ground.side)
    steps = (-_ROOM, 0, _ROOM)
    around = np.max([np.roll(danger, (down, across), (0, 1)) for down in steps for across in steps], axis=0)
    prices = crossing + _DANGER_ON_THE_WAY * exposure.astype(np.int64) + _CELL_TO_ORE * to_ore
    prices += _DANGER_AT_THE_SITE * around.ravel().astype(np.int64)
    dry = np.flatnonzero((reach.regions(vehicle.graph)[: ground.cells] > 0) & (crossing < ground.cells))
    width, height = yard.type.foundation
    for node in dry[prices[dry].argsort(kind="stable")][:_MOST_SITES_TRIED].tolist():
        x, y = ground.cell(node)
        if world.is_clear_site(yard, (x - (width - 1) // 2, y - (height - 1) // 2)):
            return int(node)
    raise StuckError(f"{named(craft)} finds no ground for a base")
