"""Objects earn their ranks by the value of what they destroy."""

from openrts.sim.state.actor import RANK_ELITE, Actor
from openrts.sim.state.system import System
from openrts.sim.state.world import World
from openrts.sim.systems import missions

_RANK = 1_000_000  # the experience from one rank to the next


class Ranks(System):
    def on_destroyed(self, world: World, wreck: Actor) -> None:
        killer, general = wreck.killer, world.catalogue.general
        if killer is None or not killer.alive or wreck.house.is_ally(killer.house) or not is_trainable(killer):
            return
        price_of_a_rank = killer.stats.type.cost * general.get_float("VeteranRatio", 10)
        if price_of_a_rank > 0:
            total = killer.rank * _RANK + killer.experience + int(_RANK * wreck.stats.type.cost / price_of_a_rank)
            # The ceiling holds for the total, so a low one demotes an elite.
            rank, killer.experience = divmod(max(min(total, int(_RANK * general.get_float("VeteranCap", 1))), 0), _RANK)
            set_rank(world, killer, rank)


def is_trainable(actor: Actor) -> bool:
    return actor.stats.flag("Trainable", not actor.stats.is_building)


def set_rank(world: World, actor: Actor, rank: int) -> None:
    rank = min(rank, RANK_ELITE)
    if rank != actor.rank:
        actor.rank = rank
        missions.take_stance(world, actor)
