"""Small operations on the masks of a plan."""

import numpy as np
from numpy.typing import NDArray

from gridescape.buildings.building import Cells, Mask, index
from gridescape.buildings.errors import needing_extra
from gridescape.grid import Grid

with needing_extra():
    from scipy import ndimage

Labels = NDArray[np.int32]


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


def crept(mask: Mask, within: Mask, rounds: int) -> Mask:
    """A floor's mask, widened some times over without leaving `within`."""
    for _ in range(rounds):
        mask = mask | (widened(mask) & within)
    return mask


def label_rooms(floor: Mask) -> tuple[Labels, int]:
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


def beside(shape: tuple[int, ...], cells: Cells) -> Cells:
    """The other cells that share a side with a group on one floor."""
    low, high = _window(shape, cells, 1)
    own = painted(tuple(high - low), cells - low)
    grown = own.copy()
    grown[:, 1:] |= own[:, :-1]
    grown[:, :-1] |= own[:, 1:]
    grown[..., 1:] |= own[..., :-1]
    grown[..., :-1] |= own[..., 1:]
    return cells_of(grown & ~own) + low


def nearby(passable: Mask, sources: Cells, reach: float) -> Cells:
    """The cells within a walk of `reach` cells from sources on one floor, the nearest first."""
    sources = sources[passable[index(sources)]]
    if not len(sources):
        return sources
    low, high = _window(passable.shape, sources, int(reach))
    grid = Grid(passable[tuple(map(slice, low, high))], neighbors=8)
    distance = grid.distance(sources - low, limit=reach)
    reached = cells_of(np.isfinite(distance))
    return reached[np.argsort(distance[index(reached)], kind="stable")] + low


def _window(shape: tuple[int, ...], cells: Cells, margin: int) -> tuple[Cells, Cells]:
    """The corners of a box around cells on one floor; the second lies just outside it."""
    around = np.array([0, margin, margin])
    low, high = cells.min(axis=0) - around, cells.max(axis=0) + around + 1
    return np.maximum(low, 0), np.minimum(high, shape)
