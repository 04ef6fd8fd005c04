"""What a step reports. Each event is published on the world's bus under its class, and kept until the next step."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from openrts.generic.vectors import Vector2

if TYPE_CHECKING:
    from openrts.generic.entity import Entity


@dataclass(frozen=True, slots=True)
class Collision:
    """A collision is a contact, as one of its two sides sees it.

    `normal` points from this side to `other`, and `relative_velocity` is this side's velocity less the other's, just
    before they met. The three vectors are None where nothing touches: in an exit, and for a track or cell trigger.
    """

    other: "Entity"
    point: Vector2 | None = None
    relative_velocity: Vector2 | None = None
    normal: Vector2 | None = None


@dataclass(frozen=True, slots=True)
class Event:
    """An event is something that happened to `entity`."""

    entity: "Entity"


@dataclass(frozen=True, slots=True)
class ContactEvent(Event):
    collision: Collision
    callback: ClassVar[str]

    @property
    def other(self) -> "Entity":
        return self.collision.other

    @property
    def other_key(self) -> str:
        return self.collision.other.key


class CollisionEntered(ContactEvent):
    """Two colliders began to touch. Each side gets its own event."""

    callback = "on_collision_enter"


class CollisionExited(ContactEvent):
    """Two colliders parted, or one of them was destroyed."""

    callback = "on_collision_exit"


class TriggerEntered(ContactEvent):
    """A body came into a trigger volume, a mover into a cell trigger, or the first mover into a track trigger."""

    callback = "on_trigger_enter"


class TriggerExited(ContactEvent):
    """A body left a trigger volume, a mover left a cell trigger, or the last mover left a track trigger."""

    callback = "on_trigger_exit"


class TriggerMovers(NamedTuple):
    """These are the movers that stand in a trigger and those that came in on the last step, in order of UID."""

    inside: list["Entity"]
    entered: list["Entity"]

    def by_key(self) -> dict[str, list[str]]:
        return {name: [mover.key for mover in movers] for name, movers in self._asdict().items()}


class CharacterJumped(Event):
    """A jump press took a character off the ground. A velocity write raises none."""


@dataclass(frozen=True, slots=True)
class CharacterSqueezed(Event):
    """A moving solid began to close on a character."""

    by: "Entity"


@dataclass(frozen=True, slots=True)
class Transported(Event):
    """A body went through a gateway."""

    gateway: "Entity"
