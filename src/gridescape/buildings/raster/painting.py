"""Finds the cells of one floor that a shape or a line covers."""

from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gridescape.buildings.masks import Indices, cells_of, index, within
from gridescape.buildings.plan.placement import Position, Positions
from gridescape.buildings.plan.shapes import Bitmap, Shape, corners_of
from gridescape.buildings.raster.frame import Frame
from gridescape.grid.arrays import Mask

if TYPE_CHECKING:
    from shapely import Geometry

SAMPLES = (-0.4, 0, 0.4)  # of a cell, from its centre: no square of a bitmap slips between them
BAND = 1 << 18  # cells that are resampled at once


def mask_of(shape: Shape, frame: Frame, unbroken: bool = False) -> Mask:
    """The cells whose centres it covers. If `unbroken`, no thin part is lost between centres."""
    mask = np.zeros((frame.rows, frame.columns), bool)
    (row, column), part = _painted(shape, frame, unbroken)
    mask[row : row + len(part), column : column + part.shape[1]] = part
    return mask


def cells_in(shape: Shape, frame: Frame) -> Indices:
    """The rows and columns of a mark, however small."""
    corner, part = _painted(shape, frame, unbroken=False)
    if not part.any():
        corner, part = _painted(shape, frame, unbroken=True)
    return cells_of(part) + corner


def cells_along(frame: Frame, floor: str, at: Position, to: Position) -> Indices:
    first, last = (np.array(frame.locate(floor, end)[1:]) for end in (at, to))
    return line(first, last)


def line(first: Indices, last: Indices) -> Indices:
    """Cells from one to another, each touching the next."""
    return np.linspace(first, last, np.abs(last - first).max() + 1).round().astype(np.int64)


def _painted(shape: Shape, frame: Frame, unbroken: bool) -> tuple[Indices, Mask]:
    """The first corner of the shape's box within the frame, and the cells of that box."""
    places, size = frame.to_places(corners_of(shape)), (frame.rows, frame.columns)
    if not len(places):
        return np.zeros(2, np.int64), np.zeros((0, 0), bool)
    if isinstance(shape, Bitmap) and _lies_on_cells(shape, places, size):
        return places[3].round().astype(np.int64), shape.mask
    low = np.floor(places.min(axis=0)).clip(0, size).astype(np.int64)
    high = np.floor(places.max(axis=0) + 1).clip(0, size).astype(np.int64)
    if isinstance(shape, Bitmap):
        return low, _resampled(shape, frame, low, high, SAMPLES if unbroken else (0,))
    mask = _filled(shape, frame, low, high)
    if unbroken:
        cells = _traced(shape, frame) - low
        mask[index(cells[within(mask.shape, cells)])] = True
    return low, mask


def _lies_on_cells(bitmap: Bitmap, corners: Positions, size: tuple[int, int]) -> bool:
    (rows, columns), first = bitmap.mask.shape, corners[3].round()
    exact = first + np.array([(rows, 0), (rows, columns), (0, columns), (0, 0)])
    is_inside = (exact >= 0).all() and (exact <= size).all()
    return bool(is_inside and np.abs(corners - exact).max() < 1e-3)


def _resampled(
    bitmap: Bitmap, frame: Frame, low: Indices, high: Indices, samples: tuple[float, ...]
) -> Mask:
    mask = np.zeros(high - low, bool)
    step = max(BAND // max(mask.shape[1], 1), 1)
    for row in range(0, len(mask), step):
        band = mask[row : row + step]
        centres = np.moveaxis(np.indices(band.shape), 0, -1) + low + (row + 0.5, 0.5)
        for offset in product(samples, repeat=2):
            band |= bitmap.holds(frame.to_metres(centres + offset))
    return mask


def _filled(geometry: "Geometry", frame: Frame, low: Indices, high: Indices) -> Mask:
    """Along each row of centres, it counts the edges that lead into areas and out of them."""
    import shapely

    rings, owner = shapely.get_rings(_parts(geometry), return_index=True)
    is_shell = np.diff(owner, prepend=-1) > 0
    starts, ends, ring = _edges(rings, frame)
    starts, ends = starts - low - 0.5, ends - low - 0.5
    inward = np.where(shapely.is_ccw(rings) == is_shell, 1, -1)[ring]
    rows, columns = high - low
    first, last = (np.ceil(each[:, 0]).clip(0, rows).astype(np.int64) for each in (starts, ends))
    edge, row = _counted(np.abs(last - first))
    row += np.minimum(first, last)[edge]
    (top, left), (down, across) = starts[edge].T, (ends - starts)[edge].T
    column = np.ceil(left + (row - top) * across / down).clip(0, columns).astype(np.int64)
    changes = np.zeros((rows, columns + 1), np.int16)
    np.add.at(changes, (row, column), (inward * np.sign(last - first))[edge])
    return changes.cumsum(axis=1, dtype=np.int16)[:, :-1] > 0


def _parts(geometry: Any) -> NDArray[Any]:
    import shapely

    return shapely.get_parts(shapely.get_parts(geometry))


def _traced(geometry: "Geometry", frame: Frame) -> Indices:
    """The cells along lines, and along the parts of areas that are too thin to fill cells."""
    import shapely

    parts = _parts(geometry)
    areas, radius = parts[shapely.area(parts) > 0], 0.75 * frame.cell
    cores = shapely.buffer(areas, -radius, join_style="mitre")
    thick = shapely.buffer(cores, 1.02 * radius, join_style="mitre")
    thin = shapely.difference(areas, shapely.buffer(thick, 0))  # mitres may cross each other
    lines = np.concatenate([shapely.get_rings(_parts(thin)), parts[shapely.area(parts) == 0]])
    starts, ends, _ = _edges(lines, frame)
    steps = np.ceil(2 * np.hypot(*(ends - starts).T)).astype(np.int64) + 1
    edge, step = _counted(steps + 1)
    places: Positions = starts[edge] + (ends - starts)[edge] * (step / steps[edge])[:, None]
    return np.floor(places).astype(np.int64)


def _edges(lines: NDArray[Any], frame: Frame) -> tuple[Positions, Positions, Indices]:
    """The row and column at which each starts and ends, and the number of its line."""
    import shapely

    points, owner = shapely.get_coordinates(lines, return_index=True)
    places, is_edge = frame.to_places(points), owner[:-1] == owner[1:]
    return places[:-1][is_edge], places[1:][is_edge], owner[1:][is_edge]


def _counted(counts: Indices) -> tuple[Indices, Indices]:
    """Each place in `counts`, as often as it says, with a count from 0 for each."""
    places = np.repeat(np.arange(len(counts)), counts)
    return places, np.arange(len(places)) - (counts.cumsum() - counts)[places]
