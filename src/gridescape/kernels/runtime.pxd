cimport cython
from .native cimport *


@cython.final
cdef class Block:
    cdef Address start
    cdef Index size
    cdef Address reserve(self, Index size) except NULL nogil


@cython.locals(view=Py_buffer)
cdef Address address_of(object source, Index size, bint writable) except? NULL
cdef int check_interrupt() except -1 nogil
