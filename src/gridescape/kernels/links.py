"""One-way timed connections between cells, found by the cell that they start from."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .native import INFINITY, Buffer, Bytes, Doubles, Longs
    from .runtime import Block, address_of


class Links:
    """`starts` (ascending) and `ends` are int64 buffers of cells; `times` is float64."""

    def __init__(self, starts: Buffer, ends: Buffer, times: Buffer, grid_size: int) -> None:
        self.buffers, self.count = (starts, ends, times), len(starts)
        self.starts = cython.cast(Longs, address_of(starts, 8 * self.count, False))
        self.ends = cython.cast(Longs, address_of(ends, 8 * self.count, False))
        self.times = cython.cast(Doubles, address_of(times, 8 * self.count, False))
        self.memory, self.shortest_time = Block(), INFINITY
        self.start_here = cython.cast(Bytes, self.memory.reserve(grid_size))
        for link in range(self.count):
            self.start_here[self.starts[link]] = True
            self.shortest_time = min(self.shortest_time, self.times[link])

    def first_from(self, cell: int) -> int:
        low, high = 0, self.count
        while low < high:
            middle = (low + high) // 2
            if self.starts[middle] < cell:
                low = middle + 1
            else:
                high = middle
        return low
