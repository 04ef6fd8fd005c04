"""Tables of integers that kernels and Python read under the same names."""

from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np

R_co = TypeVar("R_co", covariant=True)


class Row:
    """This is Python's view of one row of a table. A class that names it among its own bases declares columns.

    They follow those of its other base, so a kernel that is written for that base also takes the wider row. A kernel
    gets the row as a numpy record, so one class types both. Every column is an int64, which leaves no padding and
    makes arithmetic the same jitted and interpreted.
    """

    __slots__ = ("_values",)
    dtype: ClassVar[np.dtype[Any]] = np.dtype([])

    def __init_subclass__(cls) -> None:
        if Row in cls.__bases__:
            names = [*(cls.dtype.names or ()), *cls.__annotations__]
            cls.dtype = np.dtype((np.record, [(name, np.int64) for name in names]))
            for index, name in enumerate(names):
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
    """A table is a numpy array of a `Row` class's dtype."""

    def __getitem__(self, slot: int, /) -> R_co: ...
