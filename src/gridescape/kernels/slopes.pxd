cimport cython
from .native cimport *
from .buckets cimport Entries, Entry
from .terrain cimport Terrain

cdef enum:
    LONGEST_SLIDE = 512  # cells, so that Ctrl-C is not kept waiting


@cython.final
cdef class Slopes:
    cdef Terrain terrain
    cdef Doubles hazard, times
    cdef Ints previous
    cdef Bytes stops
    cdef double tie

    @cython.locals(kept=Index, alive=bint)
    cdef Index slide(self, Entries entries, Index count) noexcept nogil
    cdef inline bint _can_start(self, Entry* entry) noexcept nogil
    @cython.locals(cell=Index)
    cdef inline bint _slide(self, Entry* entry) noexcept nogil
    cdef inline bint _is_slope(self, Index cell, Index step) noexcept nogil
    cdef inline bint _falls(self, Index cell, Index step) noexcept nogil
    cdef inline bint _is_clear(self, Index cell) noexcept nogil
    cdef inline bint _is_capped(self, Index cell) noexcept nogil
