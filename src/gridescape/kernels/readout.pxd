cimport cython
from .native cimport *
from .board cimport Board
from .runtime cimport address_of
from .wavefront cimport Wavefront

cpdef write_times(Wavefront wavefront, object field, double step_time)
cdef void _write_row(Ints ticks, Doubles times, Index columns, double step_time) noexcept nogil
cpdef Index count_untaken(Wavefront wavefront)
cpdef Index goal_reached(Wavefront wavefront)
@cython.locals(move=int)
cpdef bytes moves_to(Wavefront wavefront, Index cell, Index tick)
cdef Place _undo(Place place, int move) noexcept nogil
cdef bint _was_at(Wavefront wavefront, Place place, Index tick) noexcept nogil
