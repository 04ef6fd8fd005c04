"""The part of a map that the player may ever see and reach."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from openrts.scenario import Cell, Rect
from openrts.scenario.meanings import Effect

if TYPE_CHECKING:
    from openrts.checks.survey import Survey


def cells_around(cell: Cell, radius: int) -> Iterator[Cell]:
    x, y = cell
    return product(range(x - radius, x + radius + 1), range(y - radius, y + radius + 1))


class PlayableArea:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def is_outside(self, cell: Cell) -> bool:
        """Say whether a cell stays outside however the area is resized."""
        (x, y), inside = cell, self._ever_inside
        return not (0 <= x < len(inside) and 0 <= y < len(inside) and inside[y, x])

    @cached_property
    def _ever_inside(self) -> NDArray[np.bool_]:
        grid = self._survey.scenario.grid
        inside = grid.visible
        resizes = self._survey.live_actions(Effect.RESIZES_MAP)
        for sides in {tuple(map(call.number, Rect._fields)) for _, call in resizes}:
            inside = inside | grid.visible_within(Rect(*(min(max(each, -grid.side), grid.side) for each in sides)))
        return inside
