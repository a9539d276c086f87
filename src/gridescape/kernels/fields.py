"""Whole fields by the weighted search: arrival times, or leave-by times."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .hazard import Hazard
    from .native import CAPS, ENTRIES_BETWEEN_CHECKS, NO_PRUNING, Buffer, Doubles, Ints, Longs, fabs
    from .runtime import address_of, check_interrupt, fill_with_infinity
    from .search import Search
    from .slopes import Slopes


def fill_field(
    search: Search,
    field: Buffer,
    previous: Buffer | None,
    sources: Buffer,
    start_times: Buffer | None,
    limit: float,
    hazard: Hazard | None,
    backward: bool,
) -> None:
    """Write each cell's time into a float64 `field`, and an int32 `previous` where reached.

    Backward with a hazard, start from times of -inf to get leave-by times.
    """
    size, count = search.terrain.size, len(sources)
    search.times = cython.cast(Doubles, address_of(field, 8 * size, True))
    cells = cython.cast(Longs, address_of(sources, 8 * count, False))
    starts = cython.cast(Doubles, cython.NULL)
    if start_times is not None:
        starts = cython.cast(Doubles, address_of(start_times, 8 * count, False))
    if previous is not None:
        search.previous = cython.cast(Ints, address_of(previous, 4 * size, True))
    search.begin(hazard, backward, 0, limit)
    if search.mode & CAPS and not search.mode & NO_PRUNING:
        _prepare_short_cuts(search)
    with cython.nogil:
        fill_with_infinity(search.times, size)
        _seed(search, cells, starts, count)
        search.settle()
        if search.mode & CAPS:
            _negate(search.times, size, search.tie)


def _prepare_short_cuts(search: Search) -> None:
    search.hazard.survey()
    if search.terrain.table.count == 8:
        search.slopes = slopes = Slopes(search.terrain, search.tie)
        slopes.hazard, slopes.times = search.hazard.contiguous, search.times
        slopes.previous = search.previous
        if search.linked:
            slopes.stops = search.links.start_here


def _seed(search: Search, cells: Longs, starts: Doubles, count: int) -> int:
    for source in range(count):
        search.arrive(cells[source], starts[source] if starts else 0, cells[source])
        if source % ENTRIES_BETWEEN_CHECKS == ENTRIES_BETWEEN_CHECKS - 1:
            check_interrupt(cython.address(search.last_check))
    return 0


def _negate(times: Doubles, size: int, tie: float) -> None:
    """A bound that only rounding lifts above zero is a tie, and so already too late."""
    for cell in range(size):
        times[cell] = -times[cell] if fabs(times[cell]) > tie else 0.0
