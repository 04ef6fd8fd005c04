"""Entities, the one kind of handle, and the components that give them their abilities."""

from typing import TYPE_CHECKING, Any, TypeVar

from openrts.generic.errors import DestroyedError
from openrts.generic.vectors import Coordinates, Vector3, checked_vector3

if TYPE_CHECKING:
    from openrts.generic.world import Area, World

_Component = TypeVar("_Component", bound="Component")


class Component:
    """A component is a part of an entity.

    It starts when it is added, and it and its subscriptions end with the entity.
    """

    _entity: "Entity | None" = None
    _destroyed = False

    @property
    def alive(self) -> bool:
        return not self._destroyed

    @property
    def entity(self) -> "Entity":
        return self._require_started()

    def destroy(self) -> None:
        """Take the component off its entity. Doing so again does nothing."""
        if self._entity is not None and not self._destroyed:
            self._stop()
            self._entity._components.remove(self)
            self._entity.world.bus.release(self)
        self._destroyed = True

    def _require_started(self) -> "Entity":
        if self._destroyed:
            raise DestroyedError(f"this {type(self).__name__} has been destroyed")
        if self._entity is None:
            raise ValueError(f"this {type(self).__name__} has not started: add it to an entity first")
        return self._entity

    def _start(self) -> None:
        """Join the world. Whatever can fail comes before the first change to it."""

    def _stop(self) -> None:
        """Leave the world."""

    def _teleported(self) -> None:
        """Forget where the entity was."""

    def _dump(self) -> dict[str, Any]:
        return {}


class Placer(Component):
    """A placer is a component that decides where its entity is. An entity has at most one."""

    def _pose(self) -> tuple[Vector3, Vector3]:
        return self.entity._position, self.entity._rotation

    def _place(self, position: Vector3, rotation: Vector3) -> None:
        """Follow a write to the entity's position or rotation."""

    def _stop(self) -> None:
        self.entity._position, self.entity._rotation = self._pose()
        self.entity._placer = None


class Entity:
    """An entity is a thing in a world, made by `World.spawn`.

    Its `uid` is never used again, and `key` names it in a dump.
    """

    def __init__(self, area: "Area", uid: int, key: str, position: Vector3, rotation: Vector3) -> None:
        self.world: World = area.world
        self._area, self._uid, self._key = area, uid, key
        self._position, self._rotation = position, rotation
        self._components: list[Component] = []
        self._placer: Placer | None = None
        self._alive = True

    def __repr__(self) -> str:
        return f"<Entity {self._key}{'' if self._alive else ', destroyed'}>"

    @property
    def uid(self) -> int:
        return self._uid

    @property
    def key(self) -> str:
        return self._key

    @property
    def alive(self) -> bool:
        return self._alive

    @property
    def area(self) -> "Area":
        return self._area

    @property
    def position(self) -> Vector3:
        """The position is in metres. Setting it is a move, which carries riders along; see `teleport`."""
        return self._pose()[0]

    @position.setter
    def position(self, position: Coordinates) -> None:
        self._place(checked_vector3("position", position), self.rotation)

    @property
    def rotation(self) -> Vector3:
        """It is in degrees about x (pitch), y (yaw) and z (roll, the one in the plane), applied as roll, pitch, yaw."""
        return self._pose()[1]

    @rotation.setter
    def rotation(self, rotation: Coordinates) -> None:
        self._place(self.position, checked_vector3("rotation", rotation))

    def teleport(self, position: Coordinates) -> None:
        """Be somewhere else without having moved there: nothing is carried, pushed or passed on the way."""
        self.position = position
        for component in self._components:
            component._teleported()

    def add(self, component: _Component) -> _Component:
        """Start a component on this entity, and return it."""
        self._require_alive()
        self._check_addable([component])
        component._entity = self
        try:
            component._start()
        except BaseException:
            component._entity = None
            raise
        self._components.append(component)
        if isinstance(component, Placer):
            self._placer = component
        return component

    def get(self, kind: type[_Component]) -> _Component | None:
        """Return the first component of a class, or None."""
        self._require_alive()
        return next((each for each in self._components if isinstance(each, kind)), None)

    def __getitem__(self, kind: type[_Component]) -> _Component:
        """Return the first component of a class, which must be there."""
        if (component := self.get(kind)) is None:
            raise KeyError(f"{self._key} has no {kind.__name__}")
        return component

    def destroy(self) -> None:
        """Remove the entity, its components, their joints and their subscriptions. Doing so again does nothing."""
        if self._alive:
            for component in self._components[::-1]:
                component.destroy()
            self._alive = False
            self.world.bus.release(self)
            del self.world._entities[self._key]

    def _check_addable(self, components: list[Component]) -> None:
        for component in components:
            if not isinstance(component, Component):
                raise TypeError(f"expected a component, not {component!r}")
            if not component.alive:
                raise DestroyedError(f"this {type(component).__name__} has been destroyed")
            if component._entity is not None:
                raise ValueError(f"this {type(component).__name__} already belongs to {component._entity.key}")
        if sum(isinstance(each, Placer) for each in self._components + components) > 1:
            raise ValueError(f"{self._key} can have only one Rigidbody, Controller, TrackMover or CellMover")

    def _require_alive(self) -> None:
        if not self._alive:
            raise DestroyedError(f"{self._key} has been destroyed")

    def _pose(self) -> tuple[Vector3, Vector3]:
        self._require_alive()
        return self._placer._pose() if self._placer else (self._position, self._rotation)

    def _place(self, position: Vector3, rotation: Vector3) -> None:
        if self._placer:
            self._placer._place(position, rotation)
        self._position, self._rotation = position, rotation
