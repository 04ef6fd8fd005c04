"""What swims is one kind of target in the water and another on land."""

from openrts.sim.state.actor import Actor
from openrts.sim.state.system import System, only_for
from openrts.sim.state.world import World
from openrts.sim.systems import missions


class Amphibians(System):
    @only_for(lambda stats: stats.roles.amphibious)
    def on_appear(self, world: World, actor: Actor) -> None:
        missions.classify(world, actor)

    on_arrive = on_appear
