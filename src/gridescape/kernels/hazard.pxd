cimport cython
from .native cimport *
from .runtime cimport Block
from .terrain cimport Terrain

cdef enum:
    RUN = 8


@cython.final
cdef class Hazard:
    cdef Py_buffer view
    cdef Terrain terrain
    cdef Doubles contiguous, soonest_near
    cdef Block memory

    cdef survey(self)
    cdef void _soonest_in_runs(self, Doubles soonest) noexcept nogil
    cdef _include(self, Doubles soonest, Index runs, Index shift)
    cdef double at(self, Index cell) noexcept nogil


@cython.locals(least=double)
cdef double _least(Doubles values, Index count) noexcept nogil
