# The C vocabulary that every kernel shares. native.pyi describes it to mypy.

from cpython.buffer cimport (
    PyBUF_C_CONTIGUOUS, PyBUF_STRIDES, PyBUF_WRITABLE, PyBuffer_IsContiguous, PyBuffer_Release,
    PyObject_GetBuffer,
)
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, fabs, fmax, fmin
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memchr, memcpy, memmove, memset
from libc.time cimport CLOCKS_PER_SEC, clock

ctypedef Py_ssize_t Index
ctypedef uint64_t Word
ctypedef void* Address
ctypedef uint8_t* Bytes
ctypedef int32_t* Ints
ctypedef int64_t* Longs
ctypedef uint64_t* Words
ctypedef float* Floats
ctypedef double* Doubles

# Named literals: a module variable would be reloaded after every store in a hot loop.
cdef extern from *:
    const Word TOP_ROW "0x0101010101010101ULL"  # bit 0 of each byte
    const Word BOTTOM_ROW "0x8080808080808080ULL"  # bit 7 of each byte
    const bint ON_ARM  # defined by setup.py

cdef extern from * nogil:
    int lowest_bit "__builtin_ctzll"(Word bits)
    int bit_count "__builtin_popcountll"(Word bits)
    int leading_zeros "__builtin_clzll"(Word bits)

cdef struct Place:
    Index floor, row, column


cdef inline void write_place(Longs row, Place place, int axes) noexcept nogil:
    row[0] = place.floor  # overwritten when there are two axes
    row[axes - 2], row[axes - 1] = place.row, place.column


# `min` and `max` as single instructions, which each processor has under a different spelling.
cdef inline double smaller(double a, double b) noexcept nogil:
    return fmin(a, b) if ON_ARM else min(a, b)


cdef inline double larger(double a, double b) noexcept nogil:
    return fmax(a, b) if ON_ARM else max(a, b)
