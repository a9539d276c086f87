cimport cython
from .native cimport *
from .buckets cimport BucketQueue
from .hazard cimport Hazard
from .links cimport Links
from .runtime cimport address_of, check_interrupt
from .terrain cimport NO_STEP, Box, Step, Terrain

cdef double TIE
cdef Index CORRIDOR_RUN


@cython.final
cdef class Search:
    cdef readonly bint met_unknown
    cdef Terrain terrain
    cdef Links links
    cdef Hazard hazard
    cdef BucketQueue queue
    cdef Doubles times
    cdef Ints previous, visited
    cdef Bytes goals
    cdef Box* aim
    cdef Index visited_count
    cdef bint backward, burning, linked
    cdef double depart, limit, tie

    cdef void begin(self, Hazard hazard, bint backward, double depart, double limit) noexcept
    cdef int add_source(self, Index cell, double time) except -1 nogil
    @cython.locals(work=Index)
    cdef Index settle(self) except -2 nogil
    @cython.locals(steps=uint32_t, clear=bint)
    cdef inline int _expand(self, Index cell, double time, Step* arrival) except -1 nogil
    @cython.locals(run=Index)
    cdef inline int _follow(self, Index cell, double time, int index) except -1 nogil
    cdef int _take_links(self, Index cell, double time) except -1 nogil
    cdef inline double _time_after(self, Index cell, double time, Step* step) noexcept nogil
    cdef inline double _duration(self, Index cell, Step* step) noexcept nogil
    @cython.locals(soonest=double)
    cdef inline double _hazard_between(self, Index cell, Step* step) noexcept nogil
    cdef inline double _entering(self, Index cell, double time) noexcept nogil
    cdef inline double _hazard_at(self, Index cell) noexcept nogil
    cdef inline bint _improve(self, Index cell, double time, Index previous) noexcept nogil
    cdef inline int _enqueue(self, Index cell, double time, int step) except -1 nogil
    @cython.locals(mask=uint32_t)
    cdef inline uint32_t _legal_steps(self, Index cell) noexcept nogil
    cdef inline bint _is_special(self, Index cell) noexcept nogil
