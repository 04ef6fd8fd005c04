"""Seeded random numbers that are the same on every machine and in every version of Python."""

from collections.abc import Sequence
from typing import TypeVar

from openrts.triggers.stateful import Stateful

T = TypeVar("T")

_MASK, _STEP = (1 << 64) - 1, 0x9E3779B97F4A7C15


def _mixed(number: int) -> int:
    number = (number ^ (number >> 30)) * 0xBF58476D1CE4E5B9 & _MASK
    number = (number ^ (number >> 27)) * 0x94D049BB133111EB & _MASK
    return number ^ (number >> 31)


class Dice(Stateful):
    """This is SplitMix64. Each user has its own stream, so that a fight can't change a trigger's random delay."""

    def __init__(self, seed: int, stream: int) -> None:
        self.state = self._start = (seed ^ (stream << 56)) & _MASK

    def below(self, limit: int) -> int:
        """Draw a number from 0 to `limit` - 1."""
        self.state = (self.state + _STEP) & _MASK
        return _mixed(self.state) % limit

    def lot(self, occasion: int, limit: int) -> int:
        """Return the number below `limit` that belongs to an occasion. No draw changes it, and it changes no draw."""
        return _mixed((self._start - occasion * _STEP) & _MASK) % limit

    def between(self, one: int, other: int) -> int:
        """Draw a number from one bound to the other, both included."""
        return min(one, other) + self.below(abs(other - one) + 1)

    def chance(self, percent: float) -> bool:
        return self.below(1000) < percent * 10

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]
