"""A house's threat map says how much of the other houses' strength stands around each part of the map."""

from __future__ import annotations

from collections import Counter
from itertools import product
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor, Spot
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_REGION = 4  # cells along the side of a region


def threat_posed(actor: Actor) -> int:
    return actor.stats.type.section.get_int("ThreatPosed")


class ThreatMap:
    """The game keeps its map up to date as things move. This one is drawn when it is needed, which is seldom."""

    def __init__(self, world: World, house: House) -> None:
        self._regions: Counter[tuple[int, int]] = Counter()
        for other in world.houses.values():
            if other is not house and not (house.human and house.is_ally(other)):
                for actor in other.actors.values():
                    if actor.on_map:
                        self._regions[actor.cell_x // _REGION, actor.cell_y // _REGION] += threat_posed(actor)

    def at(self, spot: Spot) -> int:
        """A region counts in full, those beside it count half, and those at its corners count a quarter."""
        x, y = spot.cell_x // _REGION, spot.cell_y // _REGION
        steps = product((-1, 0, 1), repeat=2)
        return sum(self._regions[x + across, y + down] >> abs(across) + abs(down) for across, down in steps)
