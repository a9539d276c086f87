"""Where the fires of a sweep start, as cells of the building as given."""

from collections.abc import Iterable

import numpy as np

from gridescape.buildings.building import Cells, Mask, Point, index
from gridescape.buildings.errors import PlanError, naming
from gridescape.buildings.masks import cells_of, painted
from gridescape.buildings.model import Model
from gridescape.grid import Grid


def spaced_ignitions(model: Model, every: float) -> Cells:
    """A lattice of this spacing, filled in until no floor is a longer walk than that from a fire.

    Walls hide some floor from any lattice: a corridor may run between its rows.
    """
    if not 0 < every < np.inf:
        raise PlanError(f"every: expected a positive number of metres, got {every:g}")
    building, factor = model.building, model.source.settings.coarsen
    untried = model.walkable & ~painted(building.shape, *(exit.cells for exit in building.exits))
    if not untried.any():
        raise PlanError(f"{building.name} has no floor that the walker fits on")
    grid, chosen = level_grid(model), np.zeros_like(untried)
    side = min(max(every / building.cell, 1), max(building.shape))
    while untried.any():
        added = _one_per_square(untried, side)
        chosen[index(added)] = True
        untried &= np.isinf(grid.distance(added, limit=every))
    return cells_of(chosen) * (1, factor, factor) + (0, factor // 2, factor // 2)


def level_grid(model: Model) -> Grid:
    """The floors in metres, without their stairs."""
    return Grid(model.walkable, neighbors=32, spacing=model.building.cell)


def _one_per_square(floor: Mask, side: float) -> Cells:
    """In each square that holds any of this floor, the first cell that is nearest its centre."""
    cells = cells_of(floor)
    squares, offsets = np.divmod((cells[:, 1:] + 0.5) / side, 1)
    square = np.ravel_multi_index((cells[:, 0], *squares.T.astype(int)), floor.shape)
    off_centre = np.square(offsets - 0.5).sum(axis=1).round(9)
    least = np.full(square.max() + 1, np.inf)
    np.minimum.at(least, square, off_centre)
    central = np.flatnonzero(off_centre == least[square])
    chosen: Cells = cells[central[np.unique(square[central], return_index=True)[1]]]
    return chosen


def listed_ignitions(model: Model, points: Iterable[Point]) -> Cells:
    """Points in one cell count once."""
    with naming("fire"):
        cells = sorted(set(map(model.source.locate_on_floor, points)))
    if not cells:
        raise PlanError("at: expected at least one point")
    return np.array(cells, np.int64)
