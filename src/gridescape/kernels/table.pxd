cimport cython
from .native cimport *

cdef enum:
    NO_STEP = 32  # how a source, or the end of a link, was reached
    MAX_FACETS = 35

cdef struct Step:
    double length
    uint32_t onward, onward_if_uniform, onward_if_clear
    int crossed_count, touched_count
    Index touched[6]  # without the two ends; those crossed come first

cdef struct Shape:
    Place shift
    Place touched[6]


@cython.final
cdef class StepTable:
    cdef int count, facet_count
    cdef bint climbs
    cdef Step steps[NO_STEP]
    cdef Shape shapes[NO_STEP]
    cdef uint32_t onward_given[NO_STEP + 1][256]
    cdef double facets[MAX_FACETS][3]


cdef Place _place(tuple shift)
