"""What kernels need from the interpreter: memory, callers' buffers and Ctrl-C."""

from __future__ import annotations

from _thread import _local

import cython

if not cython.compiled:
    from .native import (
        CLOCKS_PER_SEC,
        INFINITY,
        Address,
        Buffer,
        Bytes,
        Doubles,
        Py_buffer,
        PyBUF_C_CONTIGUOUS,
        PyBUF_WRITABLE,
        PyBuffer_Release,
        PyErr_CheckSignals,
        PyObject_GetBuffer,
        calloc,
        clock,
        fabs,
        free,
        memset,
        realloc,
    )

# A worker thread, which signals never reach, may set `abandoned` here to a function to be asked.
this_thread = _local()


class Block:
    """Zeroed memory that is freed with its owner. Pages never written are never committed."""

    start: Address
    size: int

    def reserve(self, size: int) -> Address:
        """Hold at least `size` bytes, keeping the contents, and return where they now start."""
        if self.start and size <= self.size:
            return self.start
        start = realloc(self.start, size) if self.start else calloc(size + 1, 1)
        if not start:
            raise MemoryError
        if self.start:
            memset(cython.cast(Bytes, start) + self.size, 0, size - self.size)
        self.start, self.size = start, size
        return start

    def __dealloc__(self) -> None:
        free(self.start)


def address_of(source: Buffer, size: int, writable: bool) -> Address:
    """The start of a contiguous buffer of `size` bytes, valid while the caller keeps `source`."""
    view = cython.declare(Py_buffer)
    flags = PyBUF_C_CONTIGUOUS | (PyBUF_WRITABLE if writable else 0)
    PyObject_GetBuffer(source, cython.address(view), flags)
    start, actual = view.buf, view.len
    PyBuffer_Release(cython.address(view))
    if actual != size:
        raise ValueError(f"expected a buffer of {size} bytes, got {actual}")
    return start


def check_interrupt(last_check: Doubles) -> int:
    """Let Ctrl-C stop work that has released the GIL. `last_check` starts at zero.

    It takes the GIL only ten times a second, since another thread may be slow to give it up.
    """
    now = clock() / cython.cast(cython.double, CLOCKS_PER_SEC)
    if last_check[0] == 0:
        last_check[0] = now
    if fabs(now - last_check[0]) < 0.1:
        return 0
    last_check[0] = now
    with cython.gil:
        return _raise_if_interrupted()


def _raise_if_interrupted() -> int:
    if hasattr(this_thread, "abandoned") and this_thread.abandoned():
        raise KeyboardInterrupt
    return PyErr_CheckSignals()


def fill_with_infinity(times: Doubles, size: int) -> int:
    last_check, piece = 0.0, 1 << 22
    while size > 0:
        for cell in range(min(size, piece)):
            times[cell] = INFINITY
        times, size = times + piece, size - piece
        if size > 0:
            check_interrupt(cython.address(last_check))
    return 0
