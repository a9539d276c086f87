cimport cython
from .native cimport *
from .buckets cimport Entries
from .runtime cimport Block, address_of, check_interrupt

cdef enum:
    NO_STEP = 32  # how a source, or the end of a link, was reached
    MAX_FACETS = 35
    MARGIN = 3  # the longest reach of any step

cdef struct Step:
    double length
    uint32_t onward, onward_if_uniform, onward_if_clear
    int crossed_count, touched_count
    Index touched[6]  # without the two ends; those crossed come first

cdef struct Shape:
    Place shift
    Place touched[6]

cdef struct Box:
    Place low, high


@cython.final
cdef class StepTable:
    cdef int count, facet_count
    cdef Step steps[NO_STEP]
    cdef Shape shapes[NO_STEP]
    cdef uint32_t onward_given[NO_STEP + 1][256]
    cdef double facets[MAX_FACETS][3]


@cython.final
cdef class Terrain:
    cdef readonly Index floors, rows, columns, size
    cdef StepTable table
    cdef Step steps[NO_STEP + 1]
    cdef Index offsets[NO_STEP + 1]
    cdef double least_times[NO_STEP + 1]
    cdef uint32_t every_step
    cdef int most_touched
    cdef Index mask_bytes
    cdef Bytes legal
    cdef Block memory
    cdef object cost_source
    cdef Doubles cost
    cdef double least_cost, shortest_time

    cdef void _place_steps(self) noexcept
    cdef Index _offset(self, Place shift) noexcept nogil
    cdef _find_legal_steps(self, Bytes walkable)
    cdef void _pad(self, Bytes walkable, Bytes padded) noexcept nogil
    cdef Index _padded_index(self, Place place) noexcept nogil
    cdef void _mask_row(self, Bytes padded, Place row, int group, Bytes masks) noexcept nogil
    cdef inline Place place_of(self, Index cell) noexcept nogil
    cdef void enclose(self, Box* box, Index cell) noexcept nogil
    @cython.locals(best=double)
    cdef inline double _least_time_to(self, Index cell, Box* box) noexcept nogil
    cdef void add_time_left(self, Entries entries, Index count, Box* box) noexcept nogil


cdef Place _place(tuple shift)
cdef Place _shifted(Place place, Place shift) noexcept nogil
cdef double _gap(Index at, Index low, Index high) noexcept nogil
