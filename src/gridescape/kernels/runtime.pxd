cimport cython
from .native cimport *


@cython.final
cdef class Block:
    cdef Address start
    cdef Index size
    cdef Address reserve(self, Index size) except NULL nogil


cdef Address address_of(object source, Index size, bint writable) except? NULL
cdef int check_interrupt(Doubles last_check) except -1 nogil
cdef int _raise_if_interrupted() except -1
@cython.locals(last_check=double, piece=Index)
cdef int fill_with_infinity(Doubles times, Index size) except -1 nogil
