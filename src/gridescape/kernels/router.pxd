cimport cython
from .native cimport *
from .aim cimport MOST_BOXES, Aim
from .hazard cimport Hazard
from .runtime cimport Block, address_of, fill_with_infinity
from .search cimport Search
from .terrain cimport Terrain
from .trails cimport trail_length, write_trail

cdef double VISITS_PER_STEP


@cython.final
cdef class Router:
    cdef readonly Search search
    cdef readonly double time
    cdef Terrain terrain
    cdef Block memory
    cdef Aim at_links
    cdef Index goal, length

    cdef _lay_out(self, Index size)
    cpdef Index find(self, Index start, object goals, Hazard hazard, double depart, Index budget) except -2
    cpdef write_cells(self, object target, int axes)
    cdef void _forget(self) noexcept nogil
    cdef void _mark(self, Longs goals, Index count) noexcept nogil
