"""The base of a system that has state of its own, or that acts on what happens to objects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.triggers.stateful import Stateful

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.world import World


class System(Stateful):
    """A world has one instance of each class in `setup.SYSTEMS`, which `world.system(cls)` returns.

    Its attributes are saved and hashed with the rest of the game. The basic systems, such as `lifecycle` and `damage`,
    call the methods below on every system in turn, and so they need not import the systems that are built on them.
    """

    def __init__(self, world: World) -> None:
        """Set up the state. The map's objects have not been placed yet."""

    def on_power_change(self, world: World, building: Actor, was_low: bool) -> None:
        """A building has changed what it gives or draws. `was_low` is how its house stood before."""

    def on_hurt(self, world: World, victim: Actor, attacker: Actor | None) -> None:
        """An object has been hit and is still alive."""

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        """An object has been destroyed, and has left the map and its house's books."""
