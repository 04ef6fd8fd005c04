"""Tables of integers that kernels and Python read under the same names."""

import ctypes
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar

import numpy as np

R = TypeVar("R", bound="Row")
R_co = TypeVar("R_co", covariant=True)

if TYPE_CHECKING:
    _Structure = object  # To a type checker a ctypes structure has every attribute, which would hide a misspelt one.
else:
    _Structure = ctypes.Structure


class Row(_Structure):
    """This is Python's view of one row of a table. It reads a column in less than half the time of a property.

    A kernel gets the row as a numpy record, so one class types both. Every column is an int64, which leaves no padding
    and makes arithmetic the same jitted and interpreted.
    """

    dtype: ClassVar[np.dtype[Any]] = np.dtype([])
    __hash__ = object.__hash__

    def __new__(cls, table: Any, slot: int, *_: object) -> Self:
        row: Self = cls.from_buffer(table[slot : slot + 1].view(np.int64))  # type: ignore[attr-defined]
        return row

    def __init__(self, table: Any, slot: int) -> None:
        """Leave the columns as they are. A structure would fill them with its arguments."""


def columns(row: type[R]) -> type[R]:
    """Make columns of a class's annotations.

    They follow those of its base, so a kernel that is written for the base also takes the wider row.
    """
    names = list(row.__annotations__)
    row._fields_ = [(name, ctypes.c_int64) for name in names]  # type: ignore[attr-defined]
    row.dtype = np.dtype((np.record, [(name, np.int64) for name in (*(row.dtype.names or ()), *names)]))
    return row


class Table(Protocol, Generic[R_co]):
    """A table is a numpy array of a `Row` class's dtype."""

    def __getitem__(self, slot: int, /) -> R_co: ...
