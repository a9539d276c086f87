"""Small operations on the masks of a plan."""

import numpy as np
from numpy.typing import NDArray

from gridescape.buildings.building import Cells, Mask, index
from gridescape.buildings.errors import needing_extra
from gridescape.grid import Grid

with needing_extra():
    from scipy import ndimage


def painted(shape: tuple[int, ...], *groups: Cells) -> Mask:
    mask = np.zeros(shape, bool)
    for cells in groups:
        mask[index(cells)] = True
    return mask


def cells_of(mask: Mask) -> Cells:
    """Like `np.argwhere`, which is many times slower on a large, sparse mask."""
    return np.stack(np.unravel_index(np.flatnonzero(mask), mask.shape), axis=1)


def widened(mask: Mask) -> Mask:
    """A floor's mask with the eight cells around each of its own."""
    tall = mask.copy()
    tall[1:] |= mask[:-1]
    tall[:-1] |= mask[1:]
    wide = tall.copy()
    wide[:, 1:] |= tall[:, :-1]
    wide[:, :-1] |= tall[:, 1:]
    return wide


def label_rooms(floor: Mask) -> tuple[NDArray[np.int32], int]:
    """Number from 1 the parts of a floor that no step joins, and count them."""
    labels = np.empty(floor.shape, np.int32)
    return labels, ndimage.label(floor, output=labels)


def patches(mask: Mask) -> list[Cells]:
    """The groups of cells that touch on a floor, if only at a corner, in reading order."""
    found = []
    for floor in np.flatnonzero(mask.any(axis=(1, 2))):
        labels, _ = ndimage.label(mask[floor], np.ones((3, 3), bool))
        cells = cells_of(mask[floor])
        owners = labels[index(cells)]
        in_order = np.insert(cells, 0, floor, axis=1)[np.argsort(owners, kind="stable")]
        found += np.split(in_order, np.cumsum(np.bincount(owners))[1:-1])
    return found


def middle(cells: Cells) -> Cells:
    """The one of `cells` that is nearest to their centre."""
    nearest: Cells = cells[np.square(cells - cells.mean(axis=0)).sum(axis=1).argmin()]
    return nearest


def nearby(passable: Mask, sources: Cells, reach: float) -> Cells:
    """The cells within a walk of `reach` cells from sources on one floor, the nearest first."""
    sources = sources[passable[index(sources)]]
    if not len(sources):
        return sources
    margin = np.array([0, 1, 1]) * int(reach)
    low, high = np.maximum(sources.min(axis=0) - margin, 0), sources.max(axis=0) + margin + 1
    window = passable[tuple(map(slice, low, high))]
    distance = Grid(window, neighbors=8).distance(sources - low, limit=reach)
    reached = cells_of(np.isfinite(distance))
    found: Cells = reached[np.argsort(distance[index(reached)], kind="stable")] + low
    return found
