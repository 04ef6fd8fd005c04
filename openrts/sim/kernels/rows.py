"""Tables of integers that kernels and Python read under the same names."""

from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np

R_co = TypeVar("R_co", covariant=True)


class Row:
    """Python's view of one row of a table. A class that derives directly from it declares the columns.

    A kernel gets the same row as a numpy record, so one class types both. Every column is an int64, which leaves
    no padding and makes arithmetic the same jitted and interpreted.
    """

    __slots__ = ("_values",)
    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        if Row in cls.__bases__:
            cls.dtype = np.dtype((np.record, [(name, np.int64) for name in cls.__annotations__]))
            for index, name in enumerate(cls.__annotations__):
                setattr(cls, name, _column(index))

    def __init__(self, table: Any, slot: int) -> None:
        self._values = memoryview(table[slot : slot + 1].view(np.int64))


def _column(index: int) -> property:
    def read(row: Row) -> int:
        return row._values[index]

    def write(row: Row, value: int) -> None:
        row._values[index] = value

    return property(read, write)


class Table(Protocol, Generic[R_co]):
    """A numpy array of a `Row` class's dtype."""

    def __getitem__(self, slot: int, /) -> R_co: ...
