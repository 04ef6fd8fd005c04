"""Keeping Python's garbage collector from looking, again and again, at what is still in use."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_afterwards() -> Iterator[None]:
    """Hold the collector back from work that needs nearly all that it makes until it ends.

    As a decorator this outlasts the function's locals, so that one sweep frees them and none is looked at twice.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def made_to_last() -> Iterator[None]:
    """Count what is made here, such as modules, among the oldest objects, which the collector seldom looks at."""
    with collecting_afterwards():
        yield
        gc.freeze()
        gc.unfreeze()  # this puts all that was frozen into the oldest generation


def dismantle(*owners: object) -> None:
    """Empty objects that are done with and whose parts point back at them, so that those are freed without a sweep."""
    for owner in owners:
        vars(owner).clear()
