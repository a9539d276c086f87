# The C vocabulary that every kernel shares. native.pyi describes it to mypy.

from cpython.buffer cimport (
    PyBUF_C_CONTIGUOUS, PyBUF_STRIDES, PyBUF_WRITABLE, PyBuffer_IsContiguous, PyBuffer_Release,
    PyObject_GetBuffer,
)
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memchr, memcpy, memmove, memset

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

cdef struct Place:
    Index floor, row, column


cdef inline int lowest_bit(Word bits) noexcept nogil:
    # A de Bruijn lookup: portable, and compilers reduce it to one instruction.
    cdef const char* position = (
        b"\x00\x01\x30\x02\x39\x31\x1c\x03\x3d\x3a\x32\x2a\x26\x1d\x11\x04"
        b"\x3e\x37\x3b\x24\x35\x33\x2b\x16\x2d\x27\x21\x1e\x18\x12\x0c\x05"
        b"\x3f\x2f\x38\x1b\x3c\x29\x25\x10\x36\x23\x34\x15\x2c\x20\x17\x0b"
        b"\x2e\x1a\x28\x0f\x22\x14\x1f\x0a\x19\x0e\x13\x09\x0d\x08\x07\x06"
    )
    return position[((bits & -bits) * 0x03F79D71B4CB0A89ULL) >> 58]
