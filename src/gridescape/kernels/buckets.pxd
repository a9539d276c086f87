cimport cython
from .native cimport *
from .runtime cimport Block

cdef enum:
    LEVELS = 11  # of six bits each, to cover a 64-bit key

cdef struct Entry:
    Word key
    double time
    int32_t cell, step
    uint32_t next

ctypedef Entry* Entries


@cython.final
cdef class BucketQueue:
    cdef double per_width
    cdef Word now
    cdef Word occupied[LEVELS]
    cdef uint32_t heads[LEVELS][64]
    cdef Block memory
    cdef Entries entries
    cdef Index capacity, used, spare

    cdef void reset(self, double width) noexcept nogil
    cdef int push(self, double priority, double time, Index cell, int step) except -1 nogil
    cdef Entries pop(self) noexcept nogil
    @cython.locals(bits=Word)
    cdef inline Word _key(self, double priority) noexcept nogil
    cdef Index _fresh_entry(self) except -1 nogil
    @cython.locals(level=int)
    cdef inline void _file(self, Index index) noexcept nogil
    @cython.locals(level=int, index=Index, first=Index)
    cdef bint _refill(self) noexcept nogil
