"""A grid as the weighted search sees it: a table of steps, and which are legal from each cell."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .native import (
        INFINITY,
        MARGIN,
        NO_STEP,
        Box,
        Buffer,
        Bytes,
        Doubles,
        Entries,
        Ints,
        Longs,
        Place,
        Pointer,
        Shape,
        Step,
        lowest_bit,
        memcpy,
        memset,
    )
    from .runtime import Block, address_of, check_interrupt


class StepTable:
    """A neighbourhood in C form, for grids of any shape. `steps.step_table` fills it."""

    count: int
    facet_count: int
    steps: Pointer[Step]
    shapes: Pointer[Shape]
    facets: Pointer[Doubles]
    onward_given: Pointer[Ints]  # by the step taken, then by which of the first eight are legal

    def __init__(self) -> None:
        memset(self.onward_given[NO_STEP], 0xFF, cython.sizeof(self.onward_given[NO_STEP]))

    def add_step(
        self,
        shift: tuple[int, int, int],
        length: float,
        crossed: list[tuple[int, int, int]],
        grazed: list[tuple[int, int, int]],
        onward: int,
        onward_if_uniform: int,
        onward_if_clear: int,
        onward_if_legal: list[int],
    ) -> None:
        """Add a step, with masks of the steps worth trying after it.

        The first mask always holds, and the second where every cell costs the same. The rest also
        need there to be no hazard. `onward_if_clear` holds where every step is legal;
        `onward_if_legal` has a mask for anywhere, then one for where each of the first eight is.
        """
        given = self.onward_given[self.count]
        given[0] = onward_if_legal[0]
        for legal in range(1, 256):
            given[legal] = given[legal & (legal - 1)]
            if lowest_bit(legal) + 1 < len(onward_if_legal):
                given[legal] &= onward_if_legal[lowest_bit(legal) + 1]
        step = cython.address(self.steps[self.count])
        step.length, step.onward = length, onward
        step.onward_if_uniform, step.onward_if_clear = onward_if_uniform, onward_if_clear
        step.crossed_count, step.touched_count = len(crossed), len(crossed) + len(grazed)
        self.shapes[self.count].shift = _place(shift)
        for index, cell in enumerate(crossed + grazed):
            self.shapes[self.count].touched[index] = _place(cell)
        self.count += 1

    def add_facet(self, weights: tuple[float, float, float]) -> None:
        for axis in range(3):
            self.facets[self.facet_count][axis] = weights[axis]
        self.facet_count += 1


class Terrain:
    """Immutable once built. `walkable` holds a 0 or 1 for each cell.

    `cost` is a float64 buffer whose smallest walkable value is `least_cost`, or None when every
    cell costs that much.
    """

    steps: Pointer[Step]
    offsets: Longs
    least_times: Doubles
    most_touched: int

    def __init__(
        self,
        walkable: Buffer,
        shape: tuple[int, int, int],
        table: StepTable,
        cost: Buffer | None,
        least_cost: float,
    ) -> None:
        self.floors, self.rows, self.columns = shape
        self.size = self.floors * self.rows * self.columns
        self.table, self.cost_source, self.least_cost = table, cost, least_cost
        if cost is not None:
            self.cost = cython.cast(Doubles, address_of(cost, 8 * self.size, False))
        self._place_steps()
        self._find_legal_steps(cython.cast(Bytes, address_of(walkable, self.size, False)))

    def place_of(self, cell: int) -> Place:
        line = cython.cast(cython.uint, cell) // cython.cast(cython.uint, self.columns)
        floor = line // self.rows if self.floors > 1 else 0
        return Place(floor, line - floor * self.rows, cell - line * self.columns)

    def enclose(self, box: Box, cell: int) -> None:
        """Grow a box to hold a cell."""
        at, low, high = self.place_of(cell), box.low, box.high
        box.low = Place(min(low.floor, at.floor), min(low.row, at.row), min(low.column, at.column))
        box.high = Place(
            max(high.floor, at.floor), max(high.row, at.row), max(high.column, at.column)
        )

    def add_time_left(self, entries: Entries, count: int, box: Box) -> None:
        """Turn the priorities of Dijkstra's algorithm into those of A*."""
        for index in range(count):
            entries[index].priority += self._least_time_to(entries[index].cell, box)

    def _least_time_to(self, cell: int, box: Box) -> float:
        """The time from a cell to a box if there were no walls and every cell cost the least."""
        at, best = self.place_of(cell), 0.0
        floors = _gap(at.floor, box.low.floor, box.high.floor)
        rows = _gap(at.row, box.low.row, box.high.row)
        columns = _gap(at.column, box.low.column, box.high.column)
        for index in range(self.table.facet_count):
            weights = self.table.facets[index]
            best = max(best, weights[0] * floors + weights[1] * rows + weights[2] * columns)
        return best * self.least_cost

    def _place_steps(self) -> None:
        self.every_step, self.shortest_time = 0, INFINITY
        for index in range(self.table.count):
            self.steps[index] = self.table.steps[index]
            step = cython.address(self.steps[index])
            self.offsets[index] = self._offset(self.table.shapes[index].shift)
            for cell in range(step.touched_count):
                step.touched[cell] = self._offset(self.table.shapes[index].touched[cell])
            self.least_times[index] = step.length * self.least_cost
            if self.cost:
                step.onward_if_uniform = step.onward
            self.shortest_time = min(self.shortest_time, self.least_times[index])
            self.most_touched = max(self.most_touched, step.touched_count)
            self.every_step = self.every_step << 1 | 1
        start = cython.address(self.steps[NO_STEP])
        start.onward = start.onward_if_uniform = start.onward_if_clear = self.every_step

    def _offset(self, shift: Place) -> int:
        return (shift.floor * self.rows + shift.row) * self.columns + shift.column

    def _find_legal_steps(self, walkable: Bytes) -> None:
        """One bit for each step, in as few bytes for each cell as will hold them."""
        self.mask_bytes = (self.table.count + 7) // 8
        self.memory, scratch = Block(), Block()
        self.legal = cython.cast(Bytes, self.memory.reserve(self.mask_bytes * self.size + 4))
        padded_size = self._padded_index(Place(self.floors + 1, MARGIN, 0))
        padded = cython.cast(Bytes, scratch.reserve(padded_size + 2 * self.columns))
        masks = padded + padded_size
        with cython.nogil:
            self._pad(walkable, padded)
            for line in range(self.floors * self.rows):
                for group in range(self.mask_bytes):
                    self._mask_row(padded, self.place_of(line * self.columns), group, masks)
                    legal = self.legal + (line * self.columns * self.mask_bytes + group)
                    for column in range(self.columns):
                        legal[column * self.mask_bytes] = masks[column]
                if line % 256 == 255:
                    check_interrupt()

    def _pad(self, walkable: Bytes, padded: Bytes) -> None:
        for line in range(self.floors * self.rows):
            cell = line * self.columns
            memcpy(padded + self._padded_index(self.place_of(cell)), walkable + cell, self.columns)

    def _padded_index(self, at: Place) -> int:
        line = (at.floor + 1) * (self.rows + MARGIN) + at.row + 1
        return line * (self.columns + MARGIN) + at.column

    def _mask_row(self, padded: Bytes, row: Place, group: int, masks: Bytes) -> None:
        """Mark, along one row, which of a group of eight steps touch nothing but floor."""
        columns, open_so_far = self.columns, masks + self.columns
        memset(masks, 0, columns)
        for index in range(8 * group, min(8 * group + 8, self.table.count)):
            shape = cython.address(self.table.shapes[index])
            before = padded + self._padded_index(row)
            for cell in range(self.steps[index].touched_count):
                touched = padded + self._padded_index(_shifted(row, shape.touched[cell]))
                for column in range(columns):
                    open_so_far[column] = before[column] & touched[column]
                before = open_so_far
            end = padded + self._padded_index(_shifted(row, shape.shift))
            bit = cython.cast(cython.uchar, 1 << (index & 7))
            for column in range(columns):
                masks[column] |= (before[column] & end[column]) * bit


def _place(shift: tuple[int, int, int]) -> Place:
    return Place(shift[0], shift[1], shift[2])


def _shifted(place: Place, shift: Place) -> Place:
    return Place(place.floor + shift.floor, place.row + shift.row, place.column + shift.column)


def _gap(at: int, low: int, high: int) -> float:
    return max(low - at, at - high, 0)
