"""Checks the arguments that define a Grid, and keeps private copies of them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gridescape.grid.arrays import Field, Mask, as_array, as_mask, refuse_first, require_shape
from gridescape.grid.cells import Cell, Indices, flat_indices
from gridescape.kernels import MAX_CELLS
from gridescape.kernels.steps import NEIGHBORHOODS, Vector

Link = tuple[Cell, Cell, float]  # from, to, time

# Within these, no product or sum along a route overflows or rounds to zero.
SMALLEST, LARGEST = 1e-100, 1e100
POSITIVE = f"a positive number ({SMALLEST} to {LARGEST})"


class LinkTable(NamedTuple):
    starts: Indices
    ends: Indices
    times: Field


def checked_walkable(walkable: ArrayLike) -> Mask:
    array = as_array("walkable", walkable)
    if array.ndim not in (2, 3) or not array.size:
        raise ValueError(f"walkable: expected a 2-D or 3-D array of cells, got shape {array.shape}")
    if array.size > MAX_CELLS:
        raise ValueError(f"walkable: expected at most {MAX_CELLS:,} cells, got shape {array.shape}")
    mask = as_mask("walkable", array)
    mask.setflags(write=False)
    return mask


def checked_neighbors(neighbors: int | None, ndim: int) -> int:
    if neighbors is None:
        return 4 if ndim == 2 else 6
    allowed = [count for count, (climb, _, _) in NEIGHBORHOODS.items() if ndim == 3 or not climb]
    if not isinstance(neighbors, int | np.integer) or neighbors not in allowed:
        raise ValueError(f"neighbors: expected one of {allowed} in {ndim}-D, got {neighbors!r}")
    return int(neighbors)


def checked_spacing(spacing: ArrayLike, ndim: int) -> Vector:
    """The size of a cell along floors, rows and columns."""
    if isinstance(spacing, float | int) and SMALLEST <= spacing <= LARGEST:
        return (float(spacing),) * 3
    sizes = _positive("spacing", spacing)
    if sizes.ndim:
        require_shape("spacing", sizes, (ndim,))
    *floor, row, column = np.broadcast_to(sizes, ndim).tolist()
    return (floor[0] if floor else row, row, column)


def checked_cost(cost: ArrayLike, walkable: Mask) -> tuple[Field | None, float]:
    """Each cell's cost (None where all are equal) and the least. Costs on walls are ignored."""
    if isinstance(cost, float | int) and SMALLEST <= cost <= LARGEST:
        return None, float(cost)
    array = as_array("cost", cost)
    if not array.ndim:
        return None, float(_positive("cost", array))
    require_shape("cost", array, walkable.shape)
    first = array.flat[walkable.argmax()] if walkable.any() else 1
    costs = np.ascontiguousarray(np.where(walkable, array, first), np.float64)
    least, most = costs.min(), costs.max()
    if not SMALLEST <= least <= most <= LARGEST:
        _positive("cost", np.where(walkable, array, 1))
    return None if least == most else costs, float(least)


def checked_links(links: Iterable[Link], walkable: Mask) -> LinkTable | None:
    try:
        listed = list(links)
        if not listed:
            return None
        starts, ends, times = zip(*listed, strict=True)
    except (TypeError, ValueError):
        raise ValueError(f"links: expected (from, to, time) triples, got {links!r:.80}") from None
    table = LinkTable(
        flat_indices("links", list(starts), walkable),
        flat_indices("links", list(ends), walkable),
        _positive("links (time)", times),
    )
    if any(column.shape != (len(listed),) for column in table):
        raise ValueError(f"links: expected (from, to, time) triples, got {listed!r:.80}")
    return table


def _positive(name: str, values: ArrayLike) -> Field:
    array = as_array(name, values).astype(np.float64)
    refuse_first(name, array, (array >= SMALLEST) & (array <= LARGEST), POSITIVE)
    return array
