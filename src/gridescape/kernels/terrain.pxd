cimport cython
from .native cimport *
from .buckets cimport Entries
from .legal cimport LegalSteps
from .runtime cimport Block, address_of
from .table cimport NO_STEP, Step, StepTable

cdef struct Box:
    Place low, high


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
    cdef inline Place place_of(self, Index cell) noexcept nogil
    cdef void enclose(self, Box* box, Index cell) noexcept nogil
    @cython.locals(best=double)
    cdef inline double _least_time_to(self, Index cell, Box* box) noexcept nogil
    cdef void add_time_left(self, Entries entries, Index count, Box* box) noexcept nogil


cdef double _gap(Index at, Index low, Index high) noexcept nogil
