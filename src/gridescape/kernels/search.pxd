cimport cython
from .native cimport *
from .aim cimport Aim
from .buckets cimport BATCH, Batch, BucketQueue, Entries, Entry
from .hazard cimport RUN, Hazard
from .links cimport Links
from .runtime cimport check_interrupt
from .slopes cimport Slopes
from .table cimport NO_STEP
from .terrain cimport Terrain

# What a search has to attend to. Its mode is the sum of these.
cdef enum:
    WIDE = 1  # more than eight steps
    COSTS = 2
    DEADLINES = 4  # a hazard, searching forward
    CAPS = 8  # a hazard, searching backward
    LIMITED = 16
    TRAILS = 32  # `previous` is kept
    AIMED = 64  # A*, for a Router
    COARSE = 128  # times so large that rounding may swallow a step
    NO_PRUNING = COSTS | DEADLINES | COARSE  # a detour is then not always worse

cdef enum:
    MOST_TRIALS = 2 * BATCH * NO_STEP + 8
    THIN = 4  # entries; up to this many, corridors are followed without the queue
    LONG_STRAIGHT = 12  # steps one way, after which a corridor is expected to stay straight
    ENTRIES_BETWEEN_CHECKS = 1 << 13

# How many cells an entry may run ahead of the queue. These bound the work that is wasted when
# another entry overtakes it, or the query ends first.
cdef enum:
    RAY_RUN = 32
    CORRIDOR_RUN = 64
    STRAIGHT_RUN = 512

cdef struct Trials:  # steps to try, each from an entry of the current batch
    uint8_t owners[MOST_TRIALS]
    uint8_t steps[MOST_TRIALS]

ctypedef Trials* TrialsPointer

cdef double UNLESS[2]
cdef double TIE, ROUNDING, LATEST, SWALLOWS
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
    cdef Aim aim
    cdef Slopes slopes
    cdef Index visited_count, goal
    cdef int mode
    cdef bint linked
    cdef double depart, limit, tie, to_beat, budget, last_check
    cdef Trials* trials
    cdef Entries reached

    cdef void begin(self, Hazard hazard, bint backward, double depart, double limit) noexcept
    cdef double _bucket_width(self, double shortest) noexcept
    @cython.locals(entry=Entry)
    cdef int arrive(self, Index cell, double time, Index previous) except -1 nogil
    @cython.locals(work=Index, diving=bint)
    cdef int settle(self) except -1 nogil
    @cython.locals(latest=double)
    cdef void give_up_after(self, Longs goals, Index count) noexcept nogil
    cdef int _dispatch(self, Batch* batch) except -1 nogil
    cdef void _note_goals(self, Batch* batch) noexcept nogil
    @cython.locals(entries=Entries, calm=Index, kept=Index, slides=bint)
    cdef inline int _expand(self, Batch* batch, int mode) except -1 nogil
    @cython.locals(calm=Index)
    cdef inline Index _put_calm_first(self, Entries entries, Index count) noexcept nogil
    @cython.locals(kept=Index)
    cdef inline Index _step_from(self, Entries entries, Index count, Entries reached, int mode) noexcept nogil
    @cython.locals(count=Index, word=Word, mask=uint32_t)
    cdef inline Index _list_trials(self, Entries entries, Index owners, int mode) noexcept nogil
    cdef inline bint _is_live(self, Entry* entry, int mode) noexcept nogil
    cdef inline uint32_t _steps_to_try(self, Entry* entry, int mode) noexcept nogil
    @cython.locals(kept=Index)
    cdef inline Index _drop_hopeless(self, Entries entries, Index count, int mode) noexcept nogil
    @cython.locals(kept=Index, alive=bint)
    cdef inline Index _run_ahead(self, Index count, int mode, bint in_corridors) noexcept nogil
    @cython.locals(moderate=bint)
    cdef inline bint _is_calm(self, Entry* entry, int mode) noexcept nogil
    cdef inline bint _is_ray(self, Entry* entry, int mode) noexcept nogil
    cdef inline bint _follow_ray(self, Entry* entry, int mode) noexcept nogil
    cdef inline bint _go_straight(self, Entry* entry, uint32_t legal, int mode) noexcept nogil
    @cython.locals(straight=Index, alive=bint)
    cdef inline bint _follow_corridor(self, Entry* entry, int mode) noexcept nogil
    cdef int _take_links(self, Batch* batch) except -1 nogil
    cdef inline bint _try_step(self, Entry* origin, Index step, Entry* result, int mode) noexcept nogil
    cdef inline double _duration(self, Index cell, Index step, int mode) noexcept nogil
    cdef inline double _hazard_between(self, Index cell, Index step, int mode) noexcept nogil
    cdef inline double _entering(self, Index cell, double time, int mode) noexcept nogil
    cdef inline bint _too_late(self, double time, double hazard) noexcept nogil
    cdef inline double _hazard_at(self, Index cell, int mode) noexcept nogil
    @cython.locals(better=bint)
    cdef inline bint _improve(self, Index cell, double time, Index previous, int mode) noexcept nogil
    cdef inline int _enqueue(self, Entries entries, Index count) except -1 nogil
    @cython.locals(mask=uint32_t)
    cdef inline uint32_t _legal_steps(self, Index cell, int mode) noexcept nogil
    cdef inline bint _is_special(self, Index cell, int mode) noexcept nogil
