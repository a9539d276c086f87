# Compiled because, on a small grid, the calls around a search cost more than the search.

cimport cython
from gridescape.kernels.router cimport Router


@cython.final
cdef class Engine:
    cdef readonly object walkable, neighbors
    cdef object spacing, cost, least_cost, links
    cdef object _links_forward, _links_backward, _flood, _terrain
    cdef bint _has_unit_steps
    cdef list _idle_routers

    @cython.locals(size=Py_ssize_t, axes=int)
    cpdef route(self, Py_ssize_t start, exits, hazard, double depart)
    cdef _faster_flood(self)
    cdef Router _take_router(self)
