cimport cython
from .native cimport *
from .buckets cimport BATCH, Batch, BucketQueue, Entries, Entry
from .hazard cimport Hazard
from .links cimport Links
from .runtime cimport address_of, check_interrupt
from .terrain cimport NO_STEP, Box, Step, Terrain

cdef enum:
    MOST_TRIALS = BATCH * NO_STEP + 8
    THIN = 4  # entries in a batch, up to which corridors are followed without the queue
    CORRIDOR_RUN = 64  # cells; it bounds the work that a short query wastes on them

cdef double TIE
cdef Word SET_BITS[256]
cdef uint8_t BIT_COUNTS[256]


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
    cdef uint8_t trial_owners[MOST_TRIALS]
    cdef uint8_t trial_steps[MOST_TRIALS]
    cdef Entry reached[MOST_TRIALS]

    cdef void begin(self, Hazard hazard, bint backward, double depart, double limit) noexcept
    @cython.locals(entry=Entry)
    cdef int reach(self, Index cell, double time, Index previous) except -1 nogil
    @cython.locals(work=Index)
    cdef Index settle(self) except -2 nogil
    cdef inline Index _first_goal(self, Batch* batch) noexcept nogil
    @cython.locals(owners=Bytes, steps=Bytes, reached=Entries, kept=Index)
    cdef inline int _expand(self, Batch* batch, bint plain) except -1 nogil
    @cython.locals(count=Index, word=Word, mask=uint32_t)
    cdef inline Index _list_trials(self, Batch* batch, Bytes owners, Bytes steps, bint plain) noexcept nogil
    @cython.locals(kept=Index)
    cdef inline Index _drop_hopeless(self, Batch* batch, Bytes owners, Bytes steps, Index count) noexcept nogil
    @cython.locals(run=Index)
    cdef inline bint _follow_corridor(self, Entry* entry, bint plain) noexcept nogil
    cdef int _take_links(self, Batch* batch) except -1 nogil
    cdef inline uint32_t _steps_to_try(self, Entry* entry, bint plain) noexcept nogil
    cdef inline bint _try_step(self, Entry* origin, int step, Entry* result, bint plain) noexcept nogil
    cdef inline double _duration(self, Index cell, int step) noexcept nogil
    cdef inline double _past_hazard(self, Index cell, int step, double time, double duration) noexcept nogil
    cdef inline double _entering(self, Index cell, double time) noexcept nogil
    cdef inline double _hazard_at(self, Index cell) noexcept nogil
    @cython.locals(better=bint)
    cdef inline bint _improve(self, Index cell, double time, Index previous) noexcept nogil
    cdef inline int _enqueue(self, Entries entries, Index count) except -1 nogil
    @cython.locals(mask=uint32_t)
    cdef inline uint32_t _legal_steps(self, Index cell) noexcept nogil
    cdef inline bint _is_special(self, Index cell) noexcept nogil
