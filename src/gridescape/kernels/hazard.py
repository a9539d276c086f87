"""A caller's hazard array, read where it lies so that a short query never pays for a copy."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .native import (
        INFINITY,
        RUN,
        Buffer,
        Bytes,
        Doubles,
        Floats,
        Py_buffer,
        PyBUF_STRIDES,
        PyBuffer_IsContiguous,
        PyBuffer_Release,
        PyObject_GetBuffer,
        memcpy,
        smaller,
    )
    from .runtime import Block
    from .terrain import Terrain


class Hazard:
    """Wraps a float32 or float64 buffer that is contiguous, or has the terrain's shape."""

    view: Py_buffer
    # For each RUN cells: no later than the hazard on any cell that a step from them touches.
    soonest_near: Doubles

    def __init__(self, source: Buffer, terrain: Terrain) -> None:
        self.terrain = terrain
        view = cython.address(self.view)
        PyObject_GetBuffer(source, view, PyBUF_STRIDES)
        if view.itemsize not in (4, 8) or view.len != view.itemsize * self.terrain.size:
            raise ValueError("expected one float32 or float64 for each cell")
        if view.itemsize == 8 and PyBuffer_IsContiguous(view, b"C"):
            self.contiguous = cython.cast(Doubles, view.buf)

    def survey(self) -> None:
        """Fill `soonest_near`. The hazard must be contiguous."""
        runs, reaches = self.terrain.size // RUN + 1, self.terrain.touched_offsets()
        self.memory = Block()
        soonest = cython.cast(Doubles, self.memory.reserve(2 * 8 * runs))
        self.soonest_near = soonest + runs
        with cython.nogil:
            self._soonest_in_runs(soonest)
            memcpy(self.soonest_near, soonest, 8 * runs)
        for shift in {run for reach in reaches for run in (reach // RUN, -(-reach // RUN))}:
            self._include(soonest, runs, shift)

    def _soonest_in_runs(self, soonest: Doubles) -> None:
        whole = self.terrain.size // RUN
        for run in range(whole):
            soonest[run] = _least(self.contiguous + RUN * run, RUN)
        soonest[whole] = _least(self.contiguous + RUN * whole, self.terrain.size % RUN)

    def _include(self, soonest: Doubles, runs: int, shift: int) -> None:
        near = self.soonest_near
        with cython.nogil:
            for run in range(max(0, -shift), min(runs, runs - shift)):
                near[run] = smaller(near[run], soonest[run + shift])

    def at(self, cell: int) -> float:
        place, strides, last = self.terrain.place_of(cell), self.view.strides, self.view.ndim - 1
        offset = place.floor * strides[0] + place.row * strides[last - 1]
        item = cython.cast(Bytes, self.view.buf) + (offset + place.column * strides[last])
        if self.view.itemsize == 4:
            return cython.cast(Floats, item)[0]
        return cython.cast(Doubles, item)[0]

    def __dealloc__(self) -> None:
        PyBuffer_Release(cython.address(self.view))


def _least(values: Doubles, count: int) -> float:
    least = INFINITY
    for index in range(count):
        least = smaller(least, values[index])
    return least
