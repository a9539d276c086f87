cimport cython
from ..kernels.native cimport *
from ..kernels.runtime cimport address_of

cdef Index CHUNK


@cython.final
cdef class Source:
    cdef readonly Index line
    cdef object stream
    cdef bytearray buffer
    cdef Bytes text
    cdef Index position, end
    cdef bint ended

    cpdef bint read_more(self) except -1
    @cython.locals(after_return=bint)
    cdef bint skip_blanks(self) noexcept nogil
    cdef Index line_end(self, Index start) noexcept nogil


cdef bint is_line_break(uint8_t byte) noexcept nogil
cdef bint is_blank(uint8_t byte) noexcept nogil
