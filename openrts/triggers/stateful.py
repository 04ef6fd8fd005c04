"""The parts of a running game that change, and how they are saved, put back and hashed."""

import hashlib
from collections.abc import Iterable
from enum import Enum
from typing import Any, ClassVar, Self

import numpy as np

_MUTABLE = (list, dict, set, np.ndarray)


class Stateful:
    """The attributes of such an object are game state.

    An attribute holds a plain value, another `Stateful`, a definition from the scenario, or one flat container of
    those, so a copy one level deep is a snapshot. A class names in `CONTAINERS` each attribute that can hold a list,
    dict, set or array, as only those are copied. Names that start with an underscore, and those in `UNHASHED`, are
    wiring and caches: they are saved like the rest, but two equal games may differ in them.
    """

    CONTAINERS: ClassVar[tuple[str, ...]] = ()
    UNHASHED: ClassVar[frozenset[str]] = frozenset()

    def __new__(cls, *_: object, **_named: object) -> Self:
        part = super().__new__(cls)
        part.__dict__ = {}  # Python's own shares its keys, and is three times as slow to read once it has been saved.
        return part

    @property
    def key(self) -> object:
        """The key tells this one from the others of its class."""
        return None

    def save(self) -> dict[str, Any]:
        return self._copy(self.__dict__)

    def load(self, saved: dict[str, Any]) -> None:
        self.__dict__ = self._copy(saved)

    def _copy(self, attributes: dict[str, Any]) -> dict[str, Any]:
        copy = attributes.copy()
        for name in self.CONTAINERS:
            if copy[name] is not None:
                copy[name] = copy[name].copy()
        return copy

    def check_containers(self) -> None:
        """Raise TypeError if an attribute holds a container that snapshots would share."""
        for name, value in vars(self).items():
            if isinstance(value, _MUTABLE) and name not in self.CONTAINERS:
                raise TypeError(f"{type(self).__name__}.CONTAINERS must name {name!r}")


def digest(parts: Iterable[Stateful], arrays: Iterable[np.ndarray]) -> str:
    """Hash game state in a way that is the same on every machine."""
    hasher = hashlib.blake2b(digest_size=16)
    for part in parts:
        state = [value for name, value in vars(part).items() if name[0] != "_" and name not in part.UNHASHED]
        hasher.update(repr(_plain(state)).encode())
    for array in arrays:
        hasher.update(_little_endian(array))
    return hasher.hexdigest()


def _little_endian(array: np.ndarray) -> bytes:
    return array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()


def _plain(value: Any) -> object:
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, Stateful):
        return value.key
    if isinstance(value, np.ndarray):
        return hashlib.blake2b(_little_endian(value), digest_size=16).hexdigest()
    if isinstance(value, dict):
        return [_plain(item) for item in value.items()]
    if isinstance(value, set | frozenset):
        return sorted(repr(_plain(item)) for item in value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if callable(value):  # an agenda's function
        return value.__name__
    from openrts.formats.play import Order  # `check` imports this module, and has no use for play files

    return None if isinstance(value, Order) else value.id  # What the player asked for is not the game's state.
