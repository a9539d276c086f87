cimport cython
from .native cimport *
from .terrain cimport Terrain


@cython.final
cdef class Hazard:
    cdef Py_buffer view
    cdef Terrain terrain
    cdef Doubles contiguous

    cdef double at(self, Index cell) noexcept nogil
