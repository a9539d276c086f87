"""Reads times and routes out of a finished wavefront."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .native import INFINITY, Buffer, Bytes, Doubles, Ints, Place, lowest_bit
    from .runtime import address_of
    from .wavefront import Wavefront


def write_times(wavefront: Wavefront, field: Buffer, step_time: float) -> None:
    """Fill a float64 buffer with when the fire took each cell. Needs `keep_ticks`."""
    board = wavefront.board
    size = 8 * board.floors * board.rows * board.columns
    times = cython.cast(Doubles, address_of(field, size, True))
    with cython.nogil:
        for floor in range(board.floors):
            for row in range(board.rows):
                ticks = wavefront.ticks + 64 * board.tile_at(Place(floor, row, 0)) + (row & 7)
                _write_row(ticks, times, board.columns, step_time)
                times += board.columns


def _write_row(ticks: Ints, times: Doubles, columns: int, step_time: float) -> None:
    for column in range(columns):
        mark = ticks[8 * column]
        times[column] = (mark - 1) * step_time + (0.0 if mark else INFINITY)


def count_untaken(wavefront: Wavefront) -> int:
    """How many floor cells nothing reached."""
    count = 0
    for tile in range(wavefront.tile_count):
        cells = wavefront.untaken[tile]
        while cells:
            cells &= cells - 1
            count += 1
    return count


def goal_reached(wavefront: Wavefront) -> int:
    """The cell on which the walker escaped."""
    board, bit = wavefront.board, lowest_bit(wavefront.goal_bits)
    tile = wavefront.goal_tile - board.band
    row = 8 * (tile % board.level // board.band) + bit % 8
    column = 8 * (tile % board.band) + bit // 8
    return (tile // board.level * board.rows + row) * board.columns + column


def moves_to(wavefront: Wavefront, cell: int, tick: int) -> bytes:
    """The moves that bring the walker to a cell at a tick. Needs `keep_trail`.

    Moves 0 to 5 go back and forth along the columns, the rows and the floors. Neighbours on the
    trail are at most one tick apart, so ticks modulo 3 are enough to tell which one came before.
    """
    result = bytearray(tick)
    moves = cython.cast(Bytes, address_of(result, tick, True))
    place, move = wavefront.board.place_of(cell), 0
    with cython.nogil:
        for earlier in range(tick - 1, -1, -1):
            while not _was_at(wavefront, _undo(place, move), earlier):
                move = (move + 1) % 6
            place, moves[earlier] = _undo(place, move), move
    return bytes(result)


def _undo(place: Place, move: int) -> Place:
    return Place(
        place.floor + (move == 4) - (move == 5),
        place.row + (move == 2) - (move == 3),
        place.column + (move == 0) - (move == 1),
    )


def _was_at(wavefront: Wavefront, place: Place, tick: int) -> bool:
    if not wavefront.board.contains(place):
        return False
    trail = wavefront.trail + 2 * wavefront.board.tile_at(place)
    bit = wavefront.board.bit_at(place)
    return (trail[0] & bit != 0) + 2 * (trail[1] & bit != 0) == tick % 3 + 1
