"""The cells whose tiles, height or overlays differ between two versions of a map."""

from collections.abc import Iterator

import numpy as np

from openrts.analysis.diff.changes import Detail, cells_words
from openrts.scenario import Cell, Scenario, cell_words

_LAYERS = {"tiles": ("tile", "sub_tile"), "height": ("height",), "overlays": ("overlay", "overlay_data")}


def terrain_differences(old: Scenario, new: Scenario, offset: Cell) -> Iterator[Detail]:
    """Compare the cells that both versions have, where each of the old ones has moved by `offset`."""
    ys, xs = np.nonzero(new.grid.playfield)
    # A cell that is off the old grid is clipped to its border, which is never part of the playfield.
    old_ys, old_xs = np.clip((ys - offset[1], xs - offset[0]), 0, old.grid.side - 1)
    shared = old.grid.playfield[old_ys, old_xs]
    for noun, layers in _LAYERS.items():
        changed = [getattr(old.grid, name)[old_ys, old_xs] != getattr(new.grid, name)[ys, xs] for name in layers]
        picked = shared & np.any(changed, axis=0)
        if cells := list(zip(xs[picked].tolist(), ys[picked].tolist(), strict=True)):
            yield Detail("~", f"{noun}: {cells_words(cells) if len(cells) > 1 else f'cell {cell_words(*cells)}'}")
