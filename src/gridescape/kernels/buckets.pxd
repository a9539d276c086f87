cimport cython
from .native cimport *

cdef enum:
    BATCH = 64
    LEVELS = 11  # of six bits each, to cover a 64-bit key

cdef struct Entry:
    double priority, time
    int32_t cell, step

ctypedef Entry* Entries

cdef struct Batch:
    Index count
    Batch* next
    Entry entries[BATCH]

ctypedef Batch* BatchPointer


@cython.final
cdef class BucketQueue:
    cdef double per_width
    cdef Word now
    cdef Word occupied[LEVELS]
    cdef BatchPointer buckets[LEVELS * 64]
    cdef BatchPointer spare, lent

    cdef void reset(self, double width) noexcept nogil
    cdef int push(self, Entries entries, Index count) except -1 nogil
    cdef BatchPointer pop(self) except? NULL nogil
    @cython.locals(bits=Word)
    cdef inline Word _key(self, double priority) noexcept nogil
    cdef inline Index _bucket(self, Word key, Word now) noexcept nogil
    cdef BatchPointer _extend(self, Index bucket) except NULL nogil
    @cython.locals(level=int)
    cdef int _refill(self) except -1 nogil
    cdef BatchPointer _detach(self, int level) noexcept nogil
    @cython.locals(lowest=double)
    cdef double _lowest_priority(self, BatchPointer batch) noexcept nogil
    cdef inline BatchPointer _recycle(self, BatchPointer batch) noexcept nogil
