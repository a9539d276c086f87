"""What steers A*: a few boxes around the places where a route can end or leave by a link."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .native import INFINITY, NEARBY, Box, Entries, Place, Pointer, larger, smaller
    from .terrain import Terrain


class Aim:
    """The time to the nearest box, with no walls and at the least cost, is never too much."""

    boxes: Pointer[Box]

    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.count = terrain, 0

    def copy(self, other: Aim) -> None:
        self.count = other.count
        for index in range(other.count):
            self.boxes[index] = other.boxes[index]

    def add(self, cell: int, most_boxes: int) -> None:
        at, nearest, least = self.terrain.place_of(cell), 0, INFINITY
        for index in range(self.count):
            time = self._time_to(at, cython.address(self.boxes[index]))
            if time < least:
                nearest, least = index, time
        if least > NEARBY * self.terrain.shortest_time and self.count < most_boxes:
            self.boxes[self.count].low = self.boxes[self.count].high = at
            self.count += 1
        else:
            _enclose(cython.address(self.boxes[nearest]), at)

    def add_time_left(self, entries: Entries, count: int) -> None:
        """Turn the priorities of Dijkstra's algorithm into those of A*."""
        for entry in range(count):
            entries[entry].time += self.time_left(entries[entry].cell)

    def time_left(self, cell: int) -> float:
        at, least = self.terrain.place_of(cell), INFINITY
        for index in range(self.count):
            least = smaller(least, self._time_to(at, cython.address(self.boxes[index])))
        return least

    def _time_to(self, at: Place, box: Box) -> float:
        floors = self._gap(at.floor, box.low.floor, box.high.floor)
        rows = self._gap(at.row, box.low.row, box.high.row)
        columns = self._gap(at.column, box.low.column, box.high.column)
        best = 0.0
        for index in range(self.terrain.table.facet_count):
            weights = self.terrain.table.facets[index]
            best = larger(best, weights[0] * floors + weights[1] * rows + weights[2] * columns)
        return best * self.terrain.least_cost

    def _gap(self, at: int, low: int, high: int) -> float:
        return max(low - at, at - high, 0)


def _enclose(box: Box, at: Place) -> None:
    low, high = box.low, box.high
    box.low = Place(min(low.floor, at.floor), min(low.row, at.row), min(low.column, at.column))
    box.high = Place(max(high.floor, at.floor), max(high.row, at.row), max(high.column, at.column))
