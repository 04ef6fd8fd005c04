"""A game's own logic, attached to an entity."""

from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from openrts.generic.entity import Component, Entity
from openrts.generic.events import Collision
from openrts.generic.input import Camera, InputSource

if TYPE_CHECKING:
    from openrts.generic.character.controller import Controller
    from openrts.generic.world import World


class Context:
    """A context holds a behaviour's entity, the `props` that it was made with, and a `state` of its own."""

    def __init__(self, entity: Entity, props: dict[str, Any]) -> None:
        self.entity = entity
        self.world: World = entity.world
        self.props = SimpleNamespace(**props)
        self.state = SimpleNamespace()

    @property
    def input(self) -> InputSource:
        return self.world.input

    @property
    def camera(self) -> Camera:
        return self.world.camera

    @property
    def controller(self) -> "Controller":
        from openrts.generic.character.controller import Controller  # late, since it loads numba

        return self.entity[Controller]


class Behaviour(Component):
    """Subclass this and override what you need. Keyword arguments become `ctx.props`."""

    _props: dict[str, Any] | None = None
    _context: Context | None = None

    def __init__(self, **props: Any) -> None:
        self._props = props

    def init(self, ctx: Context) -> None:
        """The world calls this once, before any other method."""

    def update(self, ctx: Context, dt: float) -> None:
        """The world calls this on every step, after everything has moved."""

    def on_collision_enter(self, ctx: Context, collision: Collision) -> None:
        """The entity's collider began to touch another."""

    def on_collision_exit(self, ctx: Context, collision: Collision) -> None:
        """The entity's collider stopped touching another."""

    def on_trigger_enter(self, ctx: Context, collision: Collision) -> None:
        """Something came into the entity's trigger, or its body came into a trigger volume."""

    def on_trigger_exit(self, ctx: Context, collision: Collision) -> None:
        """Something left the entity's trigger, or its body left a trigger volume."""

    def _start(self) -> None:
        self.entity.world._behaviours[self] = None

    def _stop(self) -> None:
        del self.entity.world._behaviours[self]

    def _call(self, method: str, argument: object) -> None:
        if self.alive and self._context is None:
            self._context = Context(self.entity, self._props or {})
            self.init(self._context)
        if self.alive:
            getattr(self, method)(self._context, argument)
