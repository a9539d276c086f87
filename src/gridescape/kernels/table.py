"""A neighbourhood's steps in C form. `steps.step_table` works them out."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .native import NO_STEP, Doubles, Ints, Place, Pointer, Shape, Step, lowest_bit, memset


class StepTable:
    """Independent of any grid's shape, so one table serves many grids."""

    count: int
    facet_count: int
    climbs: bool  # whether any step changes floor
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
        need no hazard to be near. `onward_if_clear` holds where every step is legal;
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
        self.climbs |= shift[0] != 0
        self.count += 1

    def add_facet(self, weights: tuple[float, float, float]) -> None:
        for axis in range(3):
            self.facets[self.facet_count][axis] = weights[axis]
        self.facet_count += 1


def _place(shift: tuple[int, int, int]) -> Place:
    return Place(shift[0], shift[1], shift[2])
