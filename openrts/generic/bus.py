"""The event bus. It needs nothing beyond the standard library."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

__all__ = ["EventBus"]


@dataclass(slots=True, eq=False)
class _Subscription:
    component: object
    callback: Callable[[Any], object]
    live: bool = True


class EventBus:
    """The bus hands each event to the subscribers of its type, at once and in the order that they subscribed.

    An event type is anything hashable, usually a class or a string. A subscription belongs to a component, which
    can be any object. It ends with `release(component)`, or as soon as the component's `alive` attribute is false.

    During a publish, a subscription that is removed hears no more, and one that is added waits for the next event.
    """

    __slots__ = ("_by_type",)

    def __init__(self) -> None:
        # Tuples are replaced and never changed, so a publish can walk one while its callbacks subscribe.
        self._by_type: dict[Hashable, tuple[_Subscription, ...]] = {}

    def subscribe(self, event_type: Hashable, component: object, callback: Callable[[Any], object]) -> None:
        """Call `callback(event)` for each event of this type. Subscribing twice is the same as once."""
        if not callable(callback):
            raise TypeError(f"callback must be callable, not {callback!r}")
        if not getattr(component, "alive", True):
            raise ValueError("a destroyed component cannot subscribe")
        current = self._by_type.get(event_type, ())
        if not any(each.component is component and each.callback == callback for each in current):
            self._by_type[event_type] = (*current, _Subscription(component, callback))

    def unsubscribe(self, event_type: Hashable, component: object, callback: Callable[[Any], object]) -> None:
        """End one subscription, if it exists."""
        self._remove(event_type, lambda each: each.component is component and each.callback == callback)

    def release(self, component: object) -> None:
        """End every subscription of a component."""
        for event_type in list(self._by_type):
            self._remove(event_type, lambda each: each.component is component)

    def has_subscribers(self, event_type: Hashable) -> bool:
        """Say whether an event of this type is worth building."""
        return event_type in self._by_type

    def publish(self, event_type: Hashable, event: object = None) -> None:
        """Deliver an event now. An exception in a callback stops the delivery and reaches the publisher."""
        for each in self._by_type.get(event_type, ()):
            if each.live:
                if getattr(each.component, "alive", True):
                    each.callback(event)
                else:
                    self.release(each.component)

    def _remove(self, event_type: Hashable, matches: Callable[[_Subscription], bool]) -> None:
        current = self._by_type.get(event_type, ())
        for each in filter(matches, current):
            each.live = False
        if kept := tuple(each for each in current if each.live):
            self._by_type[event_type] = kept
        else:
            self._by_type.pop(event_type, None)
