"""What swims is one kind of target in the water and another on land."""

from openrts.sim.state.actor import Actor
from openrts.sim.state.system import System
from openrts.sim.state.world import World
from openrts.sim.systems import missions


class Amphibians(System):
    def on_appear(self, world: World, actor: Actor) -> None:
        self.on_arrive(world, actor)

    def on_arrive(self, world: World, actor: Actor) -> None:
        if actor.stats.roles.amphibious:
            missions.classify(world, actor)
