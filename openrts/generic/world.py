"""The world: its entities and areas, its bus, and the one fixed step."""

import functools
import itertools
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from openrts.generic.behaviour import Behaviour
from openrts.generic.bus import EventBus
from openrts.generic.entity import Component, Entity
from openrts.generic.errors import finite, whole
from openrts.generic.events import ContactEvent, Event
from openrts.generic.input import Camera, InputSource
from openrts.generic.vectors import Coordinates, Vector2, checked_point, checked_vector3

if TYPE_CHECKING:
    from openrts.generic.physics.physics import Physics
    from openrts.generic.tracks.trigger import Round

PHYSICS, CHARACTERS, TRACKS, CELLS = range(4)


class Stage(Protocol):
    """A stage is a part of the step.

    A world gains each with its first use, so it loads only the libraries that it needs.
    """

    order: int

    def __init__(self, world: "World") -> None: ...
    def step(self) -> None: ...


_Stage = TypeVar("_Stage", bound=Stage)
_Event = TypeVar("_Event", bound=Event)


class Area:
    """An area is a space with coordinates of its own. Things in different areas meet only through gateways."""

    def __init__(self, world: "World", id: str) -> None:
        self.world = world
        self.id = id

    def __repr__(self) -> str:
        return f"<Area {self.id}>"

    @functools.cached_property
    def physics(self) -> "Physics":
        """It offers queries, paths and joints among the area's rigid bodies."""
        from openrts.generic.physics.physics import Physics  # late, since it loads pymunk

        return Physics(self)


class World:
    """A world holds everything that is simulated together, in steps of `dt` seconds.

    A step runs rigid bodies and gateways, then characters, then tracks, then grids of cells. Only then does the
    game's code run, and so it may change anything: first the step's events, then behaviours, then systems.
    """

    def __init__(self, *, dt: float = 1 / 60, gravity: Coordinates = (0.0, 9.8)) -> None:
        self._dt = finite("dt", dt, 1e-4, 1)
        self._gravity = checked_point("gravity", gravity)
        self.tick = 0
        self.bus = EventBus()
        self.input = InputSource()
        self.camera = Camera()
        self.round: Round | None = None
        self._areas = {"main": Area(self, "main")}
        self._entities: dict[str, Entity] = {}
        self._uids = itertools.count(1)
        self._stages: dict[type, Stage] = {}
        self._behaviours: dict[Behaviour, None] = {}
        self._systems: list[Callable[[World], object]] = []
        self._events: list[Event] = []
        self._calls: deque[Callable[[], object]] = deque()
        self._stepping = False

    @property
    def dt(self) -> float:
        return self._dt

    @property
    def gravity(self) -> Vector2:
        """Gravity is in m/s². Rigid bodies fall along it; characters and track movers fall downwards by its length."""
        return Vector2(*self._gravity)

    @gravity.setter
    def gravity(self, gravity: Coordinates) -> None:
        self._gravity = checked_point("gravity", gravity)

    @property
    def physics(self) -> "Physics":
        """This is the physics of the area "main"."""
        return self.area().physics

    @property
    def entities(self) -> list[Entity]:
        """These are the living entities, in order of UID."""
        return list(self._entities.values())

    def area(self, id: str = "main") -> Area:
        if id not in self._areas:
            raise ValueError(f"there is no area {id!r}; the areas are {', '.join(map(repr, self._areas))}")
        return self._areas[id]

    def add_area(self, id: str) -> Area:
        if id in self._areas:
            raise ValueError(f"there is already an area {id!r}")
        self._areas[id] = Area(self, id)
        return self._areas[id]

    def spawn(
        self,
        name: str,
        *components: Component,
        position: Coordinates = (0, 0, 0),
        rotation: Coordinates | float = 0.0,
        area: str = "main",
    ) -> Entity:
        """Make an entity. Its key is its name, with "#" and its UID added if that is taken.

        A single number for `rotation` is the angle in the plane.
        """
        if not isinstance(name, str):
            raise TypeError(f"an entity's name comes first and is a string, not {name!r}")
        turn = (0, 0, rotation) if isinstance(rotation, int | float) else rotation
        pose = checked_vector3("position", position), checked_vector3("rotation", turn)
        uid, key = next(self._uids), name
        while key in self._entities:
            key += f"#{uid}"
        entity = Entity(self.area(area), uid, key, *pose)
        entity._check_addable(list(components))
        self._entities[key] = entity
        try:
            for component in components:
                entity.add(component)
        except BaseException:
            entity.destroy()
            raise
        return entity

    def find(self, key: str) -> Entity | None:
        return self._entities.get(key)

    def add_system(self, system: Callable[["World"], object]) -> None:
        """Have `system(world)` called at the end of every step."""
        if not callable(system):
            raise TypeError(f"a system must be callable, not {system!r}")
        self._systems.append(system)

    def read_events(self, kind: type[_Event], entity: Entity | None = None) -> list[_Event]:
        """Return the latest step's events of one class, in order; for one entity, if it is given."""
        return [each for each in self._events if isinstance(each, kind) and entity in (None, each.entity)]

    def step(self, count: int = 1) -> None:
        """Advance by `count` fixed steps.

        An exception in the game's code ends the step and reaches the caller. Events that had not yet been delivered
        are delivered by the next step.
        """
        if self._stepping:
            raise RuntimeError("the world cannot step during its own step")
        self._stepping = True
        try:
            for _ in range(whole("count", count)):
                self._step_once()
        finally:
            self._stepping = False

    def dump_state(self) -> dict[str, dict[str, Any]]:
        """Return every entity's state by its key, as data that JSON can hold. Entities name each other by key."""
        dump = {}
        for key, entity in self._entities.items():
            position, rotation = entity._pose()
            entry = {"uid": entity.uid, "area": entity.area.id, "position": [*position], "rotation": [*rotation]}
            for component in entity._components:
                entry.update(component._dump())
            dump[key] = entry
        return dump

    def _step_once(self) -> None:
        self.tick += 1
        self._events.clear()
        for stage in sorted(self._stages.values(), key=lambda stage: stage.order):
            stage.step()
        while self._calls:
            self._calls.popleft()()
        for behaviour in list(self._behaviours):
            behaviour._call("update", self._dt)
        for system in list(self._systems):
            system(self)

    def _stage(self, kind: type[_Stage]) -> _Stage:
        if kind not in self._stages:
            self._stages[kind] = kind(self)
        return cast(_Stage, self._stages[kind])

    def _later(self, function: Callable[..., object], *arguments: object) -> None:
        """Call the game's code once everything has moved."""
        self._calls.append(functools.partial(function, *arguments))

    def _emit(self, event: Event) -> None:
        self._events.append(event)
        self._later(self.bus.publish, type(event), event)
        if isinstance(event, ContactEvent):
            for component in event.entity._components:
                if isinstance(component, Behaviour):
                    self._later(component._call, event.callback, event.collision)
