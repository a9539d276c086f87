cimport cython
from .native cimport *
from .buckets cimport Entries
from .terrain cimport Terrain

cdef enum:
    MOST_BOXES = 8
    NEARBY = 16  # steps, within which a cell joins a box instead of starting one

cdef struct Box:
    Place low, high


@cython.final
cdef class Aim:
    cdef Terrain terrain
    cdef Index count
    cdef Box boxes[MOST_BOXES]

    cdef void copy(self, Aim other) noexcept nogil
    @cython.locals(nearest=Index, least=double)
    cdef void add(self, Index cell, Index most_boxes) noexcept nogil
    cdef void add_time_left(self, Entries entries, Index count) noexcept nogil
    @cython.locals(least=double)
    cdef inline double time_left(self, Index cell) noexcept nogil
    @cython.locals(best=double)
    cdef inline double _time_to(self, Place at, Box* box) noexcept nogil
    cdef inline double _gap(self, Index at, Index low, Index high) noexcept nogil


cdef void _enclose(Box* box, Place at) noexcept nogil
