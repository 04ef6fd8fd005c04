"""The layer's exceptions, and the checks that keep bad numbers away from native code."""

import operator
from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, overload

__all__ = ["DestroyedError", "SimulationError"]

# Within these, no product of a few inputs overflows and no mass or length rounds to zero.
LARGEST = 1e9
SMALLEST = 1e-6

_Value = TypeVar("_Value")


class DestroyedError(RuntimeError):
    """An entity, component or joint was used after it was destroyed."""


class SimulationError(RuntimeError):
    """A step drove some bodies out of the range of numbers. They were put back, at rest, and the world can go on."""


def finite(name: str, value: float, lowest: float = -LARGEST, highest: float = LARGEST) -> float:
    try:
        in_range = lowest <= value <= highest
    except TypeError:
        raise TypeError(f"{name} must be a number, not {value!r}") from None
    if not in_range:
        raise ValueError(f"{name} must be a finite number from {lowest:g} to {highest:g}, not {value!r}")
    return float(value)


def non_negative(name: str, value: float) -> float:
    return finite(name, value, 0)


def positive(name: str, value: float) -> float:
    return finite(name, value, SMALLEST)


def whole(name: str, value: int, highest: int = 2**62) -> int:
    if not 0 <= operator.index(value) <= highest:
        raise ValueError(f"{name} must be a whole number from 0 to {highest}, not {value!r}")
    return int(value)


def one_of(*choices: _Value) -> Callable[[str, Any], _Value]:
    def check(name: str, value: Any) -> _Value:
        if value not in choices:
            raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
        return choices[choices.index(value)]

    return check


class Checked(Generic[_Value]):
    """This kind of attribute passes every value given to it through a check."""

    def __init__(self, check: Callable[[str, Any], _Value]) -> None:
        self._check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> _Value: ...
    def __get__(self, instance: object, owner: type) -> Any:
        return self if instance is None else instance.__dict__[self._name]

    def __set__(self, instance: object, value: _Value) -> None:
        if not getattr(instance, "alive", True):
            raise DestroyedError(f"this {type(instance).__name__} has been destroyed")
        instance.__dict__[self._name] = self._check(self._name, value)
