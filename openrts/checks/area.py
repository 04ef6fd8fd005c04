"""The part of a map that the player may ever see and reach."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from openrts.scenario import Cell, Rect
from openrts.scenario.meanings import Effect

if TYPE_CHECKING:
    from openrts.checks.survey import Survey


class PlayableArea:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def is_outside(self, cell: Cell, margin: int = 0) -> bool:
        """Say whether a cell, and all within the margin of it, stays outside however the area is resized."""
        (x, y), inside = cell, self._ever_inside
        return not inside[max(y - margin, 0) : y + margin + 1, max(x - margin, 0) : x + margin + 1].any()

    @cached_property
    def _ever_inside(self) -> NDArray[np.bool_]:
        grid = self._survey.scenario.grid
        inside = grid.visible
        resizes = self._survey.live_actions(Effect.RESIZES_MAP)
        for sides in {tuple(map(call.number, Rect._fields)) for _, call in resizes}:
            inside = inside | grid.visible_within(Rect(*(min(max(each, -grid.side), grid.side) for each in sides)))
        return inside
