"""What a step reports. Each event is published on the world's bus under its class, and kept until the next step."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from openrts.generic.vectors import Vector2

if TYPE_CHECKING:
    from openrts.generic.entity import Entity


@dataclass(frozen=True, slots=True)
class Collision:
    """A contact, as one of its two sides sees it.

    `normal` points from this side to `other`, and `relative_velocity` is this side's velocity less the other's, just
    before they met. The three vectors are None where nothing touches: in an exit, and for a track trigger.
    """

    other: "Entity"
    point: Vector2 | None = None
    relative_velocity: Vector2 | None = None
    normal: Vector2 | None = None


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened to `entity`."""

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
    """A body began to overlap a trigger volume, or the first mover came into an empty track trigger."""

    callback = "on_trigger_enter"


class TriggerExited(ContactEvent):
    """A body left a trigger volume, or the last mover left a track trigger."""

    callback = "on_trigger_exit"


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
