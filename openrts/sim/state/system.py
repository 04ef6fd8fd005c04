"""The base of a system that has state of its own, or that acts on what happens to objects."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from openrts.triggers.stateful import Stateful

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor, Spot
    from openrts.sim.state.catalogue import Stats, Weapon
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_Hook = TypeVar("_Hook", bound=Callable[..., None])


def only_for(test: Callable[[Stats], object]) -> Callable[[_Hook], _Hook]:
    """Have a hook hear only of the objects whose type passes a test. It spares each hit a call to every system."""

    def mark(hook: _Hook) -> _Hook:
        vars(hook)["concerns"] = test
        return hook

    return mark


class System(Stateful):
    """A world has one instance of each class that `setup` lists for its game, which `world.system(cls)` returns.

    Its attributes are saved and hashed with the rest of the game. The basic systems, such as `lifecycle` and `damage`,
    tell it what happens through `world.hooks`, and so they need not import the systems that are built on them.
    """

    def __init__(self, world: World) -> None:
        """Set up the state. The map's objects have not been placed yet."""

    def start(self, world: World) -> None:
        """The map's objects are in place and on their missions, and the first frame is about to run."""

    def on_appear(self, world: World, actor: Actor) -> None:
        """An object has been put on the map. `world.loading` says whether the map itself placed it."""

    def on_mission(self, world: World, actor: Actor) -> None:
        """An object has been put on a mission, or has changed in a way that may change what it does there."""

    def on_arrive(self, world: World, actor: Actor) -> None:
        """An object on the ground has reached the centre of a cell that has a mark which it `notices`."""

    def on_settle(self, world: World, actor: Actor) -> None:
        """An object has reached its goal or will get no nearer, and it keeps its mission."""

    def on_hit(self, world: World, victim: Actor, attacker: Actor | None, before: int) -> None:
        """An object that had `before` points of strength has been hit. If it has none left, it is about to die."""

    def on_special_shot(self, world: World, firer: Actor, target: Spot, weapon: Weapon) -> None:
        """A weapon that has an `effect` has been fired, and nothing has come of it yet."""

    def on_load_change(self, world: World, carrier: Actor) -> None:
        """A passenger has got into a transport or a building, or out of it."""

    def on_infiltrated(self, world: World, building: Actor, spy: Actor) -> None:
        """A spy has walked into a building."""

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        """An object has been destroyed, and has left the map and its house's books."""

    def on_owner_change(self, world: World, actor: Actor, loser: House) -> None:
        """An object has changed hands."""

    def on_power_change(self, world: World, building: Actor, was_low: bool) -> None:
        """A building has changed what it gives or draws. `was_low` is how its house stood before."""

    def on_calm(self, world: World) -> None:
        """Whatever storm there is has been told to end."""

    def on_spending(self, world: World, house: House) -> None:
        """A house has less money than it had."""


class Hooks(System):
    """Calling one of its methods calls that method of each system that has its own, in the order of the systems."""

    def __init__(self, systems: Sequence[System]) -> None:
        for name, default in vars(System).items():
            if name == "start" or name.startswith("on_"):
                own = [getattr(each, name) for each in systems if getattr(type(each), name) is not default]
                is_choosy = any(hasattr(each, "concerns") for each in own)
                setattr(self, name, _by_type(own) if is_choosy else own[0] if len(own) == 1 else _in_turn(own))


def _by_type(methods: Sequence[Any]) -> Callable[..., None]:
    @cache
    def concerned(stats: Stats) -> list[Callable[..., None]]:
        return [each for each in methods if not hasattr(each, "concerns") or each.concerns(stats)]

    def call(world: World, actor: Actor, *more: Any) -> None:
        for method in concerned(actor.stats):
            if more:
                method(world, actor, *more)
            else:  # This takes a third of the time.
                method(world, actor)

    return call


def _in_turn(methods: Sequence[Callable[..., None]]) -> Callable[..., None]:
    def call(*arguments: Any) -> None:
        for method in methods:
            method(*arguments)

    return call
