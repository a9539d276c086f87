"""A short cut for leave-by times, on open floor where the hazard is slower than the walker.

A cell is capped when its leave-by time is its own hazard's: no route can better that. Where the
hazard falls by more than a step takes, a capped cell caps the next. If that holds along three rows
abreast, all that the middle row could reach will be capped anyway, so it needs no search. Only rows
slide: two slides that crossed could each leave a cell to the other.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from .native import LONGEST_SLIDE, Bytes, Doubles, Entries, Entry, Ints
    from .terrain import Terrain


class Slopes:
    """For a backward search with 8 neighbours and even costs. It supplies the buffers below."""

    hazard: Doubles
    times: Doubles  # negated, as the search keeps them
    previous: Ints
    stops: Bytes  # where links start, which the search must see

    def __init__(self, terrain: Terrain, tie: float) -> None:
        self.terrain, self.tie = terrain, tie

    def slide(self, entries: Entries, count: int) -> int:
        """Move each entry that is on a slope to its foot. Return how many are left to queue."""
        kept = 0
        for index in range(count):
            entry = entries[index]
            alive = not self._can_start(cython.address(entry)) or self._slide(cython.address(entry))
            entries[kept] = entry
            kept += alive
        return kept

    def _can_start(self, entry: Entry) -> bool:
        cell, ahead, row = entry.cell, self.terrain.offsets[entry.step], self.terrain.columns
        if not ((ahead * ahead == 1) & self._is_clear(cell) & self._is_capped(cell)):
            return False
        return self._is_capped(cell - row) & self._is_capped(cell + row)

    def _slide(self, entry: Entry) -> bool:
        """False if it runs into a cell that is capped already."""
        cell, ahead = entry.cell, self.terrain.offsets[entry.step]
        for _ in range(LONGEST_SLIDE):
            if not self._is_slope(cell, entry.step) or (self.stops and self.stops[cell]):
                break
            cell += ahead
            if not self.tie - self.hazard[cell] < self.times[cell]:
                return False
            self.times[cell] = -self.hazard[cell]
            if self.previous:
                self.previous[cell] = cell - ahead
        entry.cell, entry.time = cell, self.times[cell]
        return True

    def _is_slope(self, cell: int, step: int) -> bool:
        above, below = cell - self.terrain.columns, cell + self.terrain.columns
        return self._is_clear(cell) and (
            self._falls(above, step) & self._falls(cell, step) & self._falls(below, step)
        )

    def _falls(self, cell: int, step: int) -> bool:
        on_arrival = self.hazard[cell] - self.terrain.least_times[step]
        return self.hazard[cell + self.terrain.offsets[step]] <= on_arrival

    def _is_clear(self, cell: int) -> bool:
        return self.terrain.legal[cell] == self.terrain.every_step

    def _is_capped(self, cell: int) -> bool:
        return self.times[cell] == -self.hazard[cell]
