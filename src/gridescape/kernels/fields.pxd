cimport cython
from .native cimport *
from .hazard cimport Hazard
from .runtime cimport address_of, check_interrupt, fill_with_infinity
from .search cimport CAPS, ENTRIES_BETWEEN_CHECKS, NO_PRUNING, Search
from .slopes cimport Slopes

cpdef fill_field(
    Search search, field, previous, sources, start_times, double limit, Hazard hazard, bint backward
)
@cython.locals(slopes=Slopes)
cdef _prepare_short_cuts(Search search)
cdef int _seed(Search search, Longs cells, Doubles starts, Index count) except -1 nogil
cdef void _negate(Doubles times, Index size, double tie) noexcept nogil
