"""A caller's hazard array, read where it lies so that a short query never pays for a copy."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .native import (
        Buffer,
        Bytes,
        Doubles,
        Floats,
        Py_buffer,
        PyBUF_STRIDES,
        PyBuffer_IsContiguous,
        PyBuffer_Release,
        PyObject_GetBuffer,
    )
    from .terrain import Terrain


class Hazard:
    """Wraps a float32 or float64 buffer that is contiguous, or has the terrain's shape."""

    view: Py_buffer

    def __init__(self, source: Buffer, terrain: Terrain) -> None:
        self.terrain = terrain
        view = cython.address(self.view)
        PyObject_GetBuffer(source, view, PyBUF_STRIDES)
        if view.itemsize not in (4, 8) or view.len != view.itemsize * self.terrain.size:
            raise ValueError("expected one float32 or float64 for each cell")
        if view.itemsize == 8 and PyBuffer_IsContiguous(view, b"C"):
            self.contiguous = cython.cast(Doubles, view.buf)

    def at(self, cell: int) -> float:
        place, strides, last = self.terrain.place_of(cell), self.view.strides, self.view.ndim - 1
        offset = place.floor * strides[0] + place.row * strides[last - 1]
        item = cython.cast(Bytes, self.view.buf) + (offset + place.column * strides[last])
        if self.view.itemsize == 4:
            return cython.cast(Floats, item)[0]
        return cython.cast(Doubles, item)[0]

    def __dealloc__(self) -> None:
        PyBuffer_Release(cython.address(self.view))
